//! Everything that a request could be about: controls, what lies behind them, past actions and the view itself.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
};

use usher_core::{Action, Control, DecisionRequest};

use crate::language::{Word, is_route, label_words};

/// The most names behind links that are weighed in one request.
const MAX_BEHIND: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// The control with this index.
    Shown(usize),
    /// Something that lies behind the control with this index.
    Behind(usize),
    /// A control that the run invoked and that is gone.
    Past,
    View,
}

/// A text, as indexes into the screen's vocabulary.
pub(super) struct Text {
    pub words: Vec<usize>,
    /// What the encoder is given.
    pub spoken: String,
}

pub(super) struct Item<'a> {
    pub source: Source,
    pub role: &'a str,
    pub label: &'a str,
    pub name: Rc<Text>,
    /// The innermost name around it.
    pub row: Rc<Text>,
    /// The other names around it.
    pub outer: Vec<Rc<Text>>,
    pub description: Rc<Text>,
    pub control: Option<&'a Control>,
    /// How often the run invoked it, or else a namesake when the history does not say which.
    pub invocations: usize,
    pub was_invoked_last: bool,
    pub is_route: bool,
    /// Which set of namesakes it is in, and its place among them.
    pub twins: usize,
    pub place: usize,
}

impl Item<'_> {
    /// Whether it is on, open or current, if it has such a state.
    pub fn state(&self) -> Option<bool> {
        let control = self.control?;
        control
            .checked
            .or(control.pressed)
            .or(control.current)
            .or(control.selected.filter(|selected| *selected))
            .or(control.expanded)
            .or(control.selected)
    }

    /// Whether a click would turn it off again.
    pub fn is_toggle(&self) -> bool {
        self.control.is_some_and(|control| {
            (control.checked.is_some() && !self.role.ends_with("radio"))
                || control.pressed.is_some()
                || (control.expanded.is_some() && control.selected != Some(true))
        })
    }
}

#[derive(Default)]
pub(super) struct Screen<'a> {
    pub items: Vec<Item<'a>>,
    pub vocabulary: Vec<Word>,
    /// For each word, how well it tells labels apart, from about 0.3 to 1.
    pub rarity: Vec<f32>,
    /// The items of each set of namesakes.
    pub twins: Vec<Vec<usize>>,
    /// The words that stand next to each other in some label.
    pub neighbours: HashSet<(usize, usize)>,
    pub word_ids: HashMap<String, usize>,
    texts: HashMap<&'a str, Rc<Text>>,
}

impl<'a> Screen<'a> {
    pub fn read(request: &'a DecisionRequest) -> Self {
        let mut screen = Self::default();
        let history: Vec<(&str, &str)> = request.history.iter().map(|entry| parse_entry(entry)).collect();
        let has_details = request.steps.len() == history.len();
        let mut is_present = vec![false; history.len()];
        for (index, control) in request
            .controls
            .iter()
            .enumerate()
            .filter(|(_, control)| request.action == Action::Click || control.editable)
        {
            let was_it = |at: &usize| {
                if has_details {
                    request.steps[*at].control.names(control)
                } else {
                    history[*at] == (&control.role, control.label())
                }
            };
            let invoked: Vec<usize> = (0..history.len()).filter(was_it).collect();
            invoked.iter().for_each(|at| is_present[*at] = true);
            let mut item = screen.item(
                Source::Shown(index),
                &control.role,
                control.label(),
                &control.within,
                &control.description,
            );
            (item.control, item.is_route) = (Some(control), is_route(control));
            if control.name.is_empty()
                && control.checked.is_some()
                && control.within.last().is_some_and(|row| row.contains(&control.hint))
            {
                // An unnamed box in a row selects that row.
                (item.label, item.name) = ("Select", screen.text("Select"));
            } else if control.description.is_empty() && !control.name.is_empty() {
                item.description = screen.text(&control.hint);
            }
            (item.invocations, item.was_invoked_last) =
                (invoked.len(), invoked.last().is_some_and(|at| at + 1 == history.len()));
            screen.items.push(item);
        }
        for (at, (role, name)) in history.iter().enumerate().filter(|(at, _)| !is_present[*at]) {
            let within = if has_details { request.steps[at].control.within.as_slice() } else { &[] };
            let item = screen.item(Source::Past, role, name, within, "");
            screen.items.push(Item {
                invocations: 1,
                was_invoked_last: at + 1 == history.len(),
                is_route: matches!(*role, "link" | "tab" | "treeitem"),
                ..item
            });
        }
        let doors = request.controls.iter().enumerate().filter(|(_, door)| request.is_eligible(door));
        for (index, name) in
            doors.flat_map(|(index, door)| door.behind.iter().map(move |name| (index, name))).take(MAX_BEHIND)
        {
            let item = screen.item(Source::Behind(index), "", name, &[], "");
            screen.items.push(item);
        }
        if !request.context.view.is_empty() {
            let item = screen.item(Source::View, "", &request.context.view, &[], "");
            screen.items.push(item);
        }
        screen.find_twins();
        screen
    }

    fn item(
        &mut self,
        source: Source,
        role: &'a str,
        label: &'a str,
        within: &'a [String],
        description: &'a str,
    ) -> Item<'a> {
        let (row, outer) = within.split_last().map_or(("", &[][..]), |(row, outer)| (row.as_str(), outer));
        Item {
            source,
            role,
            label,
            name: self.text(label),
            row: self.text(row),
            outer: outer.iter().rev().take(3).map(|name| self.text(name)).collect(),
            description: self.text(description),
            control: None,
            invocations: 0,
            was_invoked_last: false,
            is_route: false,
            twins: 0,
            place: 0,
        }
    }

    fn text(&mut self, text: &'a str) -> Rc<Text> {
        if let Some(known) = self.texts.get(text) {
            return known.clone();
        }
        let words = label_words(text);
        let spoken = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        let mut intern = |word: Word| {
            *self.word_ids.entry(word.text.clone()).or_insert_with(|| {
                self.vocabulary.push(word);
                self.vocabulary.len() - 1
            })
        };
        let words: Vec<usize> = words.into_iter().map(&mut intern).collect();
        let weighty: Vec<usize> = words.iter().copied().filter(|word| self.vocabulary[*word].weight > 0.0).collect();
        self.neighbours.extend(weighty.windows(2).map(|pair| (pair[0], pair[1])));
        self.texts.entry(text).or_insert(Rc::new(Text { words, spoken })).clone()
    }

    fn find_twins(&mut self) {
        let mut sets: HashMap<(&str, &str, bool), usize> = HashMap::new();
        let mut labels_with = vec![0.0_f32; self.vocabulary.len()];
        for (index, item) in self.items.iter_mut().enumerate() {
            item.twins = *sets.entry((item.role, item.label, item.control.is_some())).or_insert_with(|| {
                item.name.words.iter().for_each(|word| labels_with[*word] += 1.0);
                self.twins.push(Vec::new());
                self.twins.len() - 1
            });
            item.place = self.twins[item.twins].len();
            self.twins[item.twins].push(index);
        }
        self.rarity = labels_with.iter().map(|count| count.max(1.0).powf(-0.35).max(0.3)).collect();
    }
}

/// The role and the name in an entry such as `Invoked link: Settings`.
fn parse_entry(entry: &str) -> (&str, &str) {
    entry.split_once(": ").map_or(("", entry), |(action, name)| (action.rsplit(' ').next().unwrap_or_default(), name))
}
