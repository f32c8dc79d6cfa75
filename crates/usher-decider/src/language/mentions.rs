//! Whether the record that a request names is on the screen.

use usher_core::{Control, DecisionRequest, Fill};

use super::{Relation, Word, relate, words};

/// Whether `texts` have, between them, every word of `name` that could tell one record from another.
fn have<'a>(texts: impl IntoIterator<Item = &'a String>, name: &str) -> bool {
    let shown: Vec<Word> = texts.into_iter().flat_map(|text| words(text)).collect();
    let is_shown = |said: &Word| shown.iter().any(|word| relate(said, word) >= Relation::Near);
    let said = words(name);
    // In "ticket 131" and "customer Ann", the noun need not be in the row.
    let has_proper = said.iter().any(|word| word.is_proper(name));
    said.iter().filter(|word| word.weight == 1.0 && (!has_proper || word.is_proper(name))).all(is_shown)
}

fn around(control: &Control) -> impl Iterator<Item = &String> {
    [&control.name, &control.hint, &control.description].into_iter().chain(&control.within).chain(&control.options)
}

/// The view's title and the controls that led to it. A search for a name is no sighting of it.
fn passed(request: &DecisionRequest) -> impl Iterator<Item = &String> {
    let steps = request.steps.iter().flat_map(|step| step.control.within.iter().chain([&step.control.name]));
    steps.chain(&request.history).chain([&request.context.view])
}

/// Whether neither this screen nor the way to it shows the record.
pub(crate) fn is_out_of_sight(name: &str, request: &DecisionRequest) -> bool {
    !name.is_empty()
        && !have(passed(request), name)
        && !request.controls.iter().any(|control| have(around(control), name))
}

/// Whether nothing ties an action to the record that the request names.
pub(crate) fn is_unmentioned(name: &str, fill: Option<&Fill>, target: &Control, request: &DecisionRequest) -> bool {
    let entered = request.steps.iter().filter(|step| step.control.role != "searchbox").map(|step| step.value.as_str());
    let is_a_value = entered.chain(fill.and_then(Fill::text)).any(|value| value.contains(name));
    // A button that acts on the ticked rows is in none of them.
    let ticked =
        request.controls.iter().filter(|control| control.checked.or(control.selected) == Some(true)).flat_map(around);
    !name.is_empty() && !is_a_value && !have(around(target).chain(passed(request)).chain(ticked), name)
}

/// Whether `name` is one word of a longer name in the control's row, as "Alice" is of "Alice Moss".
pub(crate) fn is_half_of_its_row(name: &str, target: &Control) -> bool {
    let (said, Some(row)) = (words(name), target.within.last()) else { return false };
    let is_half = |pair: &[Word]| {
        pair.iter().all(|word| word.is_proper(row) && !word.is_number())
            && pair.iter().any(|word| word.text == said[0].text)
    };
    said.len() == 1 && words(row).windows(2).take(2).any(is_half)
}
