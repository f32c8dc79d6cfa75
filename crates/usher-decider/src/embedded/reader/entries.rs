//! Everything that could be in the reader's sequence after the goal.

use std::cmp::Reverse;

use usher_core::{Action, Control, DecisionRequest};

use super::shared_words::{Overlap, words_of};

const MAX_HISTORY: usize = 8;
/// The most entries that are embedded. On a larger screen, shared words choose them.
const MAX_ENTRIES: usize = 320;
const ROLES: &str =
    "button link checkbox switch radio tab menuitem option treeitem textbox searchbox spinbutton slider combobox";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Past,
    View,
    Control,
    Option,
    Behind,
}

/// What is compared with the request.
pub(super) struct Item<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub row: &'a str,
    pub note: &'a str,
    pub is_on: Option<bool>,
    pub is_used: bool,
}

/// What pointing at an entry means. Each index is a control's.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Evidence,
    Control { index: usize, is_field: bool },
    Option(usize),
    Behind(usize),
}

pub(super) struct Entry<'a> {
    pub item: Item<'a>,
    /// What it is, its state, and a note.
    pub tags: [&'static str; 3],
    pub choice: Option<Choice>,
    /// Only for a control.
    pub within: Option<&'a [String]>,
    /// For an option or a name behind a link, the place of its control.
    pub parent: Option<usize>,
}

impl<'a> Item<'a> {
    fn new(kind: Kind, name: &'a str, row: &'a str) -> Self {
        Self { kind, name, row, note: "", is_on: None, is_used: false }
    }

    pub fn is_choice(&self) -> bool {
        !matches!(self.kind, Kind::Past | Kind::View)
    }
}

fn role(name: &str) -> &'static str {
    match name {
        "menuitemcheckbox" => "checkbox",
        "menuitemradio" => "radio",
        "listbox" => "combobox",
        _ => ROLES.split(' ').find(|role| *role == name).unwrap_or("button"),
    }
}

fn on_or_off(state: Option<bool>) -> Option<&'static str> {
    state.map(|is_on| if is_on { "on" } else { "off" })
}

fn state(control: &Control) -> &'static str {
    (control.disabled.then_some("disabled"))
        .or(on_or_off(control.checked.or(control.pressed)))
        .or(control.selected.map(|is_selected| if is_selected { "here" } else { "elsewhere" }))
        .or(control.expanded.map(|is_open| if is_open { "open" } else { "closed" }))
        .or(control.current.filter(|is_current| *is_current).map(|_| "here"))
        .unwrap_or_default()
}

/// Each action of the run, with the row that it was in if the caller says.
fn past(request: &DecisionRequest) -> impl Iterator<Item = (Entry<'_>, &[String])> {
    let has_details = request.steps.len() == request.history.len();
    request.history.iter().enumerate().map(move |(at, line)| {
        let (action, name) = line.split_once(": ").unwrap_or(("", line));
        let step = request.steps.get(at).filter(|_| has_details);
        let within = step.map_or(&[][..], |step| &step.control.within);
        let is_on = step.and_then(|step| step.state);
        let row = within.last().map_or("", String::as_str);
        let item = Item { note: step.map_or("", |step| &step.value), is_on, ..Item::new(Kind::Past, name, row) };
        let verb = if action.starts_with("Filled") { "filled" } else { "invoked" };
        let tags = [verb, on_or_off(is_on).unwrap_or_default(), role(action.rsplit(' ').next().unwrap_or_default())];
        (Entry { item, tags, choice: Some(Choice::Evidence), within: None, parent: None }, within)
    })
}

pub(super) fn of<'a>(request: &'a DecisionRequest, favourites: &[usize]) -> Vec<Entry<'a>> {
    let used: Vec<(&str, &[String])> = past(request).map(|(entry, within)| (entry.item.name, within)).collect();
    let mut entries: Vec<Entry<'_>> =
        past(request).skip(used.len().saturating_sub(MAX_HISTORY)).map(|(entry, _)| entry).collect();
    let view = Item::new(Kind::View, &request.context.view, "");
    entries.push(Entry {
        item: view,
        tags: ["view", "", ""],
        choice: Some(Choice::Evidence),
        within: None,
        parent: None,
    });
    let may_click = request.action == Action::Click;
    for (index, control) in request.controls.iter().enumerate().filter(|(_, control)| may_click || control.editable) {
        let (name, within) = (control.label(), &control.within[..]);
        let other = |text: &&String| !text.is_empty() && *text != name;
        let item = Item {
            note: [&control.hint, &control.description].into_iter().find(other).map_or("", String::as_str),
            is_on: control.checked.or(control.pressed).filter(|_| !control.disabled),
            is_used: used.iter().any(|(past, row)| *past == name && (row.is_empty() || *row == within)),
            ..Item::new(Kind::Control, name, within.last().filter(other).map_or("", String::as_str))
        };
        let choice = Choice::Control { index, is_field: control.editable && control.options.is_empty() };
        let (tags, parent) =
            ([role(&control.role), state(control), if item.is_used { "used" } else { "" }], entries.len());
        entries.push(Entry {
            item,
            tags,
            choice: (!control.disabled).then_some(choice),
            within: Some(within),
            parent: None,
        });
        let options = control.options.iter().map(|text| (Kind::Option, "choice", Choice::Option(index), text));
        let behind = control.behind.iter().map(|text| (Kind::Behind, "behind", Choice::Behind(index), text));
        for (kind, tag, choice, text) in options.chain(behind).filter(|_| may_click && !control.disabled) {
            let item = Item::new(kind, text, name);
            entries.push(Entry { item, tags: [tag, "", ""], choice: Some(choice), within: None, parent: Some(parent) });
        }
    }
    if entries.len() > MAX_ENTRIES { cut(entries, &request.goal, favourites) } else { entries }
}

/// Keeps the favourites, then what shares words with the goal, then controls before what they hold.
fn cut<'a>(entries: Vec<Entry<'a>>, goal: &str, favourites: &[usize]) -> Vec<Entry<'a>> {
    let overlap = Overlap::new(words_of(goal), entries.iter().flat_map(|entry| [entry.item.name, entry.item.row]));
    let claim = |Entry { item, choice, parent, .. }: &Entry<'_>| {
        let is_favourite = matches!(choice, Some(Choice::Control { index, .. }) if favourites.contains(index));
        let shared = 2 * overlap.hits(item.name).count_ones() + overlap.hits(item.row).count_ones();
        (!item.is_choice() || is_favourite, shared, parent.is_none())
    };
    let mut ranked: Vec<usize> = (0..entries.len()).collect();
    ranked.sort_by_cached_key(|at| Reverse(claim(&entries[*at])));
    let mut kept: Vec<usize> =
        ranked[..MAX_ENTRIES].iter().flat_map(|at| entries[*at].parent.into_iter().chain([*at])).collect();
    kept.sort_unstable();
    kept.dedup();
    let place = |at: usize| kept.binary_search(&at).ok();
    let is_kept =
        |(at, entry): (usize, Entry<'a>)| place(at).map(|_| Entry { parent: entry.parent.and_then(place), ..entry });
    entries.into_iter().enumerate().filter_map(is_kept).collect()
}
