//! What is on and what is off, where a press or a "done" would be a guess.

use usher_core::{
    Control, DecisionRequest, Served,
    consequence::{creates, opens, saves},
};

use super::{Class, Word, grounds::is_among, label_words, speaks_of, words};

/// "Can you please make sure" has it fifth.
const MAX_WORDS_TO_SURE: usize = 5;

/// Whether the part wants this button off, or sure to be on, and the page does not say which it is. A press may then do the opposite.
pub(crate) fn has_an_unknown_state(part: &str, goal: &str, button: &Control) -> bool {
    let (said, label) = (words(part), label_words(button.label()));
    let says = |any_of| said.iter().any(|word| word.is_any(any_of));
    let wants_it_off = says("disable untick uncheck deselect unselect") || (says("turn switch") && says("off"));
    let does_a_deed = label.iter().any(|word| word.is(Class::Verb))
        || [saves, creates, opens].iter().any(|says| says(button.label()));
    let may_be_on = words(goal).iter().take(MAX_WORDS_TO_SURE).any(|word| word.is_any("sure ensure"))
        && speaks_of(goal, button.label(), "")
        && !does_a_deed;
    ((wants_it_off && button.guessed) || may_be_on)
        && button.role == "button"
        && button.pressed.or(button.checked).or(button.expanded).is_none()
        && !label.iter().any(|word| word.is(Class::Off) || word.is(Class::On))
}

/// Whether the goal wants "only" what the run has ticked, and something beside that is still on.
pub(crate) fn leaves_another_on(request: &DecisionRequest) -> bool {
    let said = words(&request.goal);
    let is_the_only = |ticked: &&Served| {
        let follows_only = |pair: &[Word]| pair[0].is_any("only") && is_among(&pair[1], &words(&ticked.control.name));
        ticked.state == Some(true) && !speaks_of("only", &ticked.control.name, "") && said.windows(2).any(follows_only)
    };
    let is_left_on = |ticked: &Served, other: &Control| {
        (&other.role, &other.within) == (&ticked.control.role, &ticked.control.within)
            && !other.disabled
            && other.checked.or(other.pressed) == Some(true)
            && !speaks_of(&request.goal, other.label(), "")
    };
    let mut ticks = request.steps.iter().filter(is_the_only).filter(|ticked| !ticked.control.within.is_empty());
    ticks.any(|ticked| request.controls.iter().any(|other| is_left_on(ticked, other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn making_sure_holds_back_only_a_button_that_may_be_on() {
        let is_unknown = |goal, label| has_an_unknown_state(goal, goal, &Control::new("c1", "button", label));
        assert!(is_unknown("make sure Breakfast is included", "Breakfast"));
        assert!(!is_unknown("make sure my city is Leeds", "OK"));
        assert!(!is_unknown("add a task called Make sure the oven is off", "New task"));
    }

    #[test]
    fn only_wants_off_what_can_be_turned_off() {
        let tick = |name| Control {
            checked: Some(true),
            within: vec!["Cookies".into()],
            ..Control::new(name, "checkbox", name)
        };
        let is_left = |goal: &str, other: Control| {
            let steps = vec![Served { state: Some(true), ..Served::new(goal.to_owned(), (&tick("Analytics")).into()) }];
            leaves_another_on(&DecisionRequest { steps, ..DecisionRequest::new(goal, vec![tick("Analytics"), other]) })
        };
        assert!(is_left("allow only Analytics", tick("Advertising")));
        assert!(!is_left("allow Analytics", tick("Advertising")));
        assert!(!is_left("allow only Analytics", Control { disabled: true, ..tick("Necessary") }));
    }
}
