//! A new value for the last turn's field, where the listener alone is not sure of one.

use usher_core::{Candidate, Control, ControlName, DecisionRequest, Fill};

use crate::{
    Message,
    conversation::{MAY_CORRECT, QUESTIONS, VALUES, names_another_field, widened},
    language::{Word, forbids, only_wish, value_in, words},
    leads::control,
};

/// What an action on that field needs, with and without the listener. The second is the most that a doubted action gets.
const LIKELY_AND_HEARD: f64 = 0.15;
const LIKELY_AGAIN: f64 = 0.4;
const RIVAL_SHARE: f64 = 0.3;

/// The last turn's field with the value that the message may be correcting it to.
pub(crate) fn likely_correction(request: &DecisionRequest, message: &Message) -> Option<Candidate> {
    let (last, odds) = (ControlName::from(&request.referent.as_ref()?.control), message.odds_of(&VALUES));
    let field = request.controls.iter().find(|field| last.names(field) && request.is_eligible(field))?;
    let fill = value_in(&request.goal, widened(&request.goal, message.span()?), field)?;
    (odds >= MAY_CORRECT).then(|| Candidate {
        target: field.id.clone(),
        probability: odds.min(1.0).into(),
        fill: Some(fill),
    })
}

/// The value of the likeliest action by far, if that is on the last turn's field. The model of controls does not know which that was.
pub(crate) fn evident_correction(request: &DecisionRequest, message: &Message, choices: &[Candidate]) -> Option<Fill> {
    let (field, best) = (&request.referent.as_ref()?.control, choices.first()?);
    let is_in_any_row = |choice: &Candidate| {
        choice.fill == best.fill && control(request, choice).is_some_and(|other| other.label() == field.label())
    };
    let fill = best.fill.clone().filter(|_| is_in_any_row(best))?;
    let is_in_sight = request.controls.iter().any(|other| ControlName::from(field).names(other));
    let is_heard_too = likely_correction(request, message).is_some_and(|heard| heard.fill == best.fill);
    let is_likely = best.probability > if is_heard_too { LIKELY_AND_HEARD } else { LIKELY_AGAIN };
    let is_heard_well = is_heard_too && message.one_of(&VALUES).is_some();
    let rival = choices.iter().find(|choice| !is_in_any_row(choice)).map_or(0.0, |rival| rival.probability);
    let is_an_order = !forbids(&request.goal) && message.one_of(&QUESTIONS).is_none() && request.history.is_empty();
    (is_in_sight
        && is_likely
        && (is_heard_well || rival <= best.probability * RIVAL_SHARE)
        && is_an_order
        && !names_another_field(request, field)
        && !names_another_row(field, &fill, request)
        && says_no_more(&request.goal, field, &fill))
    .then_some(fill)
}

/// Whether the goal has one wish, which points back with "it" or "her" and has no word but its verb, the value and the field's own.
fn says_no_more(goal: &str, field: &Control, fill: &Fill) -> bool {
    let Some(wish) = only_wish(goal) else { return false };
    let value = if let Fill::Amount { said, .. } = fill { said } else { fill.text().unwrap_or_default() };
    let known = words(&format!("{value} {}", field.label()));
    let is_known = |word: &Word| word.weight < 1.0 || known.iter().any(|other| other.stem == word.stem);
    let Some(pronoun) = wish.words.iter().position(|word| word.is_any("it that her his him")) else { return false };
    wish.words.iter().enumerate().all(|(at, word)| is_known(word) || at + 1 == pronoun)
}

/// "Her" may be whoever the goal has just named, as in "Ann is leaving, so make her Viewer".
fn names_another_row(field: &Control, fill: &Fill, request: &DecisionRequest) -> bool {
    let own = words(&format!("{} {}", field.within.join(" "), fill.text().unwrap_or_default()));
    let mut said = words(&request.goal);
    said.retain(|word| word.weight == 1.0 && own.iter().all(|other| other.text != word.text));
    let rows =
        request.controls.iter().filter(|other| other.label() == field.label()).filter_map(|other| other.within.last());
    rows.flat_map(|row| words(row)).any(|shown| said.iter().any(|word| word.text == shown.text))
}
