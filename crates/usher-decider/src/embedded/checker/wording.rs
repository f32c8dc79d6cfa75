//! Puts an action into words, as `training/checker/wording.py` does.

use itertools::Itertools;
use usher_core::{Control, DecisionRequest, Fill};

// The most words of each part.
const VIEW: usize = 4;
const STEP: usize = 4;
const NAME: usize = 8;
const VALUE: usize = 12;
const GROUP: usize = 4;
const ROW: usize = 10;
const LAST_STEPS: usize = 3;
const CHARS_PER_WORD: usize = 9;

fn cut(text: &str, words: usize) -> String {
    text.split_whitespace().take(words).join(" ").chars().take(words * CHARS_PER_WORD).collect()
}

/// The view's own title, without the app's.
fn title(view: &str) -> String {
    let end = [" - ", " | ", " · ", " — ", " – "].iter().filter_map(|joint| view.find(joint)).min();
    let title = cut(&view[..end.unwrap_or(view.len())], VIEW);
    if title.is_empty() { title } else { format!("{title}. ") }
}

/// The names of the last controls that the run has operated.
fn steps(history: &[String]) -> String {
    let name = |step: &String| cut(step.split_once(": ").map_or(step, |(_, name)| name), STEP);
    let done = history[history.len().saturating_sub(LAST_STEPS)..].iter().map(name).join(", ");
    if history.is_empty() { done } else { format!("Done: {done}. Next: ") }
}

fn verb(control: &Control) -> &'static str {
    match (control.role.as_str(), control.checked.or(control.pressed), control.expanded) {
        _ if control.editable || !control.options.is_empty() => "Fill in",
        ("radio" | "menuitemradio" | "option", ..) => "Choose",
        (_, Some(true), _) => "Turn off",
        (_, Some(false), _) => "Turn on",
        (.., Some(true)) => "Close",
        (.., Some(false)) => "Open",
        ("link" | "tab" | "treeitem", ..) => "Go to",
        _ => "Press",
    }
}

/// Whether it has a number, or a capital after its first word.
fn has_a_name(text: &str) -> bool {
    text.contains(|mark: char| mark.is_ascii_digit())
        || text.split(' ').skip(1).any(|word| word.starts_with(char::is_uppercase))
}

pub(in crate::embedded) fn deed(control: &Control, fill: Option<&Fill>, request: &DecisionRequest) -> String {
    let name = cut(control.label(), NAME);
    let action = match fill.and_then(Fill::text).filter(|value| !value.is_empty()) {
        Some(value) => format!("Set {name} to \"{}\"", cut(value, VALUE)),
        None => format!("{} {name}", verb(control)),
    };
    let has_namesakes = request.controls.iter().any(|other| other.id != control.id && other.label() == control.label());
    // The one record that is open goes without saying, and the checker would want to hear its name.
    let matters = |place: &&String| has_namesakes || !has_a_name(place) || has_a_name(&request.goal);
    let place = control.within.last().filter(|place| !place.is_empty() && *place != control.label()).filter(matters);
    let place = place.map(|place| format!(" ({})", cut(place, if has_namesakes { ROW } else { GROUP })));
    [title(&request.context.view), steps(&request.history), action, place.unwrap_or_default()].concat()
}

pub(in crate::embedded) fn answer(label: &str) -> String {
    format!("Look up {}", cut(label, NAME))
}
