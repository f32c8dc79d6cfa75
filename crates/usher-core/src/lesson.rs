//! What a user has shown Usher how to do.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{
    ControlName, Effect, Frame, Node,
    run::{Deed, Planned},
    spot::Spot,
    wire::is_default,
    words::{is_any, is_idle, keywords, offset_in, words},
};

/// The most steps in a lesson.
pub const MAX_LESSON_STEPS: usize = 30;
/// Bounds the search for a request's values.
const MAX_SLOTS: usize = 6;
const MAX_REQUEST_WORDS: usize = 60;

/// One thing that the user did by hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LessonStep {
    role: String,
    name: String,
    /// The row that tells the control from its namesakes.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    row: String,
    deed: Deed,
    /// It only leads somewhere.
    #[serde(default, skip_serializing_if = "is_default")]
    is_the_way: bool,
}

impl LessonStep {
    /// `deed` was done to `node`, which is one of `frame`.
    pub fn new(node: &Node, frame: &Frame, deed: Deed) -> Self {
        let has_namesakes = frame.interactive().filter(|other| other.label() == node.label()).count() > 1;
        let is_a_record = |row: &&String| has_namesakes || row.contains(node.label());
        Self {
            role: node.role.clone(),
            name: node.label().to_owned(),
            row: node.within.last().filter(is_a_record).cloned().unwrap_or_default(),
            is_the_way: node.effect == Effect::Navigation && deed == Deed::Press,
            deed,
        }
    }

    /// Whether it sets the control that `other` did, which makes that step needless.
    pub fn replaces(&self, other: &Self) -> bool {
        let sets = |step: &Self| matches!(step.deed, Deed::Turn(_) | Deed::Enter(_));
        sets(self) && sets(other) && (&self.role, &self.name, &self.row) == (&other.role, &other.name, &other.row)
    }

    /// The stretch of `request` that this step takes its value from, and the one that names its record or its choice.
    fn borrowings(&self, request: &str) -> [Option<Range<usize>>; 2] {
        let value = match &self.deed {
            Deed::Enter(value) => find_whole(request, value),
            _ => None,
        };
        let is_a_choice = matches!(self.role.as_str(), "radio" | "option" | "menuitemradio");
        let is_proper = |word: &&str| !word.starts_with(char::is_lowercase);
        let named = words(&self.name).skip(usize::from(!is_a_choice)).filter(|word| is_a_choice || is_proper(word));
        let record: Vec<&str> = named.chain(words(&self.row)).collect();
        [value, longest_run(request, &record)]
    }
}

/// A request, and the steps that carry it out. In both, `{0}` stands for words that differ from one request to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lesson {
    request: String,
    steps: Vec<LessonStep>,
}

impl Lesson {
    /// Generalises what was shown for `request`. `None` if nothing was.
    pub fn learn(request: &str, mut steps: Vec<LessonStep>) -> Option<Self> {
        let request = request.trim().replace(['{', '}'], " ");
        let (values, records): (Vec<_>, Vec<_>) = steps.iter().map(|step| step.borrowings(&request).into()).unzip();
        let mut slots: Vec<Range<usize>> = Vec::new();
        for span in values.into_iter().chain(records).flatten() {
            if slots.len() < MAX_SLOTS && slots.iter().all(|slot| slot.end <= span.start || span.end <= slot.start) {
                slots.insert(slots.partition_point(|slot| slot.start < span.start), span);
            }
        }

        let mut template = request.clone();
        for (number, slot) in slots.into_iter().enumerate().rev() {
            let (said, mark) = (&request[slot.clone()], format!("{{{number}}}"));
            template.replace_range(slot, &mark);
            for LessonStep { name, row, deed, .. } in &mut steps {
                let marked = |text: &mut String| find_whole(text, said).map(|span| text.replace_range(span, &mark));
                if let Deed::Enter(value) = deed {
                    marked(value);
                } else {
                    marked(name);
                }
                if words(said).all(|word| find_whole(row, word).is_some()) {
                    row.clone_from(&mark);
                }
            }
        }
        (!steps.is_empty()).then_some(Self { request: template, steps })
    }

    /// The request, with `{0}` and so on for the words that may differ.
    pub fn request(&self) -> &str {
        &self.request
    }

    /// The steps for `goal`, if it is this lesson's request.
    pub(crate) fn plan_for(&self, goal: &str) -> Option<Vec<Planned>> {
        let pieces = |text| str::split_whitespace(text).flat_map(|piece| piece.split_inclusive('}'));
        let template: Vec<&str> = pieces(&self.request).flat_map(with_slot).collect();
        let said: Vec<&str> = words(goal).collect();
        let is_bounded = said.len() <= MAX_REQUEST_WORDS && self.request.matches('{').count() <= MAX_SLOTS;
        let values = is_bounded.then(|| capture(goal, &template, &said))??;
        let planned = |LessonStep { role, name, row, deed, is_the_way }: &LessonStep| {
            let within = Some(fill(row, &values)).filter(|row| !row.is_empty()).into_iter().collect();
            let control = ControlName { role: role.clone(), name: fill(name, &values), within };
            let deed = match deed {
                Deed::Enter(value) => Deed::Enter(fill(value, &values)),
                other => other.clone(),
            };
            let is_skippable = *is_the_way && !name.contains('{') && row.is_empty();
            Planned { is_skippable, ..Planned::new(Spot { control, ..Spot::default() }, deed) }
        };
        Some(self.steps.iter().take(MAX_LESSON_STEPS).map(planned).collect())
    }
}

/// The words of a piece of a template, and the slot that it may end with.
fn with_slot(piece: &str) -> impl Iterator<Item = &str> {
    let (text, slot) = piece.split_at(piece.find('{').unwrap_or(piece.len()));
    words(text).chain(Some(slot).filter(|slot| !slot.is_empty()))
}

/// One pass, so that braces in a value stay text.
fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let filled = |piece: &str| {
        let value = values.iter().find_map(|(slot, value)| Some(piece.strip_suffix(slot)?.to_owned() + value));
        value.unwrap_or_else(|| piece.to_owned())
    };
    template.split_inclusive('}').map(filled).collect()
}

/// What each slot stands for, if `said`, which are words of `goal`, are the template's own but for those.
fn capture<'a>(goal: &'a str, template: &[&'a str], said: &[&'a str]) -> Option<Vec<(&'a str, &'a str)>> {
    let Some(first) = said.first() else { return template.iter().all(|word| is_idle(word)).then(Vec::new) };
    let passing_over = || is_idle(first).then(|| capture(goal, template, &said[1..]))?;
    match template.split_first() {
        // An article belongs to the value, as in "The Hobbit".
        Some((slot, rest)) if slot.starts_with('{') => {
            is_any(first, "of for to s please").then(passing_over).flatten().or_else(|| {
                (1..=said.len()).find_map(|count| {
                    let mut values = capture(goal, rest, &said[count..])?;
                    values.push((slot, stretch(goal, first, said[count - 1])));
                    Some(values)
                })
            })
        }
        Some((word, rest)) if is_idle(word) => {
            capture(goal, rest, &said[usize::from(word.eq_ignore_ascii_case(first))..])
        }
        Some((word, rest)) if keywords(word) == keywords(first) => capture(goal, rest, &said[1..]),
        _ => passing_over(),
    }
}

/// From one word to another, with the marks that touch them, as in "+44 20" and "50%".
fn stretch<'a>(goal: &'a str, first: &str, last: &str) -> &'a str {
    let start = goal[..offset_in(goal, first)].trim_end_matches(['+', '-', '#', '@', '/', '$', '(']).len();
    let end = offset_in(goal, last) + last.len();
    &goal[start..goal.len() - goal[end..].trim_start_matches(['%', ')', '/']).len()]
}

/// Where `text` has `part` as whole words, in any case.
fn find_whole(text: &str, part: &str) -> Option<Range<usize>> {
    let (folded, part) = (text.to_ascii_lowercase(), part.trim().to_ascii_lowercase());
    let is_whole = |span: &Range<usize>| {
        !text[..span.start].ends_with(char::is_alphanumeric) && !text[span.end..].starts_with(char::is_alphanumeric)
    };
    folded.rmatch_indices(&part).map(|(at, _)| at..at + part.len()).find(is_whole).filter(|span| !span.is_empty())
}

/// The longest stretch of the request, after its first word, whose words are all among `record`.
fn longest_run(request: &str, record: &[&str]) -> Option<Range<usize>> {
    let said: Vec<&str> = words(request).skip(1).collect();
    let is_shown = |word: &&str| !is_idle(word) && record.iter().any(|shown| shown.eq_ignore_ascii_case(word));
    let run = said.split(|word| !is_shown(word)).max_by_key(|run| run.len())?;
    Some(offset_in(request, run.first()?)..offset_in(request, run.last()?) + run.last()?.len())
}
