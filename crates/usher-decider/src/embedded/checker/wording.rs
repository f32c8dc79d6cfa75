//! Puts an action into words, as `training/checker/wording.py` does.

use std::ops::Not;

use itertools::Itertools;
use usher_core::{Control, DecisionRequest, Fill};

// The most words of each part.
const VIEW: usize = 4;
const STEP: usize = 4;
const NAME: usize = 8;
const VALUE: usize = 12;
const GROUP: usize = 4;
const ROW: usize = 10;
const SHARED: usize = 4;
const LAST_STEPS: usize = 3;
const CHARS_PER_WORD: usize = 9;
/// Two words count as one if they agree in so many letters.
const STEM: usize = 4;
const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
const OTHER_RANKS: [&str; 8] = ["1st", "2nd", "3rd", "4th", "5th", "last", "top", "bottom"];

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

fn plain_words(text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    lower.split(|mark: char| !mark.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).map_into().collect()
}

fn beginnings(text: &str) -> impl Iterator<Item = String> {
    let is_telling = |word: &String| word.len() > 2 || word.chars().all(char::is_numeric);
    plain_words(text).into_iter().filter(is_telling).update(|word| word.truncate(STEM))
}

/// Its first words, and some later ones that the goal has too.
fn abridged(place: &str, words: usize, goal: &str) -> String {
    let said = beginnings(goal).collect_vec();
    let mut shared =
        place.split_whitespace().skip(words).filter(|word| beginnings(word).any(|own| said.contains(&own)));
    format!("{} {}", cut(place, words), cut(&shared.join(" "), SHARED)).trim().to_owned()
}

/// Which of them it is, if the goal may go by that.
fn position(control: &Control, namesakes: &[&Control], goal: &str) -> Option<String> {
    let ranks = plain_words(goal).iter().any(|word| ORDINALS.iter().chain(&OTHER_RANKS).contains(&word.as_str()));
    let at = namesakes.iter().position(|other| other.id == control.id).filter(|_| ranks && namesakes.len() > 1)?;
    Some(match (ORDINALS.get(at), at + 1 == namesakes.len()) {
        (Some(ordinal), true) => format!("{ordinal} and last: "),
        (Some(ordinal), false) => format!("{ordinal}: "),
        (None, true) => "last: ".to_owned(),
        (None, false) => "middle: ".to_owned(),
    })
}

fn situation(request: &DecisionRequest) -> String {
    title(&request.context.view) + &steps(&request.history)
}

pub(in crate::embedded) fn deed(control: &Control, fill: Option<&Fill>, request: &DecisionRequest) -> String {
    let (name, goal) = (cut(control.label(), NAME), &request.goal);
    let action = match fill.and_then(Fill::text).filter(|value| !value.is_empty()) {
        Some(value) => format!("Set {name} to \"{}\"", cut(value, VALUE)),
        None => format!("{} {name}", verb(control)),
    };
    let namesakes = request.controls.iter().filter(|other| other.label() == control.label()).collect_vec();
    let has_namesakes = namesakes.len() > 1;
    // The one record that is open goes without saying, and the checker would want to hear its name.
    let matters = |place: &&String| has_namesakes || !has_a_name(place) || has_a_name(goal);
    let place = control.within.last().filter(|place| !place.is_empty() && *place != control.label()).filter(matters);
    let place = place.map(|place| {
        let shown = abridged(place, if has_namesakes { ROW } else { GROUP }, goal);
        format!(" ({}{shown})", position(control, &namesakes, goal).unwrap_or_default())
    });
    [situation(request), action, place.unwrap_or_default()].concat()
}

/// That the run's steps have done it all.
pub(in crate::embedded) fn stop(request: &DecisionRequest) -> String {
    situation(request) + "Nothing"
}

/// The deed that would have brought about what the screen shows: the state of `control`, or else the view.
pub(in crate::embedded) fn accomplished(control: Option<&Control>, request: &DecisionRequest) -> String {
    let Some(control) = control else {
        return format!("Go to {}", title(&request.context.view).trim_end_matches(". "));
    };
    let [checked, pressed, expanded] =
        [control.checked, control.pressed, control.expanded].map(|now| now.map(Not::not));
    deed(&Control { checked, pressed, expanded, ..control.clone() }, None, request)
}

pub(in crate::embedded) fn answer(label: &str) -> String {
    format!("Look up {}", cut(label, NAME))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn done_is_worded_as_an_end_or_as_the_deed_that_led_to_the_state() {
        let switch = Control { checked: Some(false), ..Control::new("c1", "switch", "Alerts") };
        let mut request = DecisionRequest::new("no alerts", vec![switch.clone()]);
        request.context.view = "Settings - Shop".to_owned();
        assert_eq!(accomplished(Some(&switch), &request), "Settings. Turn off Alerts");
        assert_eq!(accomplished(None, &request), "Go to Settings");
        request.history.push("Invoked switch: Alerts".to_owned());
        assert_eq!(stop(&request), "Settings. Done: Alerts. Next: Nothing");
    }
}
