//! Whether the record that a request names is on the screen.

use usher_core::{Control, DecisionRequest, Fill};

use super::{Relation, Word, grounds::verb, relate, words};

/// What follows one of these is a value, and no record's name.
const GIVING: &str = "to as called named titled saying is be with at by";
/// With one of these, a request may single out a row by more than its words.
const RANKING: &str = "first second third last top bottom latest newest oldest other both all every each";
const MAX_RIVALS: usize = 200;

/// Whether `texts` have, between them, every word of `name` that could tell one record from another.
fn have<'a>(texts: impl IntoIterator<Item = &'a String>, name: &str) -> bool {
    let shown: Vec<Word> = texts.into_iter().flat_map(|text| words(text)).collect();
    // A word may be mistyped, but "Larsen" is not "Larson".
    let is_shown = |said: &Word| match said.is_proper(name) && !said.is_common() {
        true => shown.iter().any(|word| word.text.trim_end_matches('s') == said.text.trim_end_matches('s')),
        false => shown.iter().any(|word| relate(said, word) >= Relation::Near),
    };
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

/// Whether it is the link that a row begins with, and so the record's name.
fn names_its_row(link: &Control) -> bool {
    link.role == "link"
        && !link.label().is_empty()
        && link.within.last().is_some_and(|row| row.starts_with(link.label()))
}

/// A label without the words of its row: "More for" of "More for Ann".
fn deed_of(control: &Control) -> Vec<Word> {
    let row = words(control.within.last().map_or("", String::as_str));
    let mut label = words(control.label());
    label.retain(|word| word.span.start == 0 || row.iter().all(|shown| shown.text != word.text));
    label
}

/// Whether the goal's words fit a namesake in another row as well as they fit `target`'s.
pub(crate) fn fits_another_row(target: &Control, request: &DecisionRequest) -> bool {
    let is_by_name = names_its_row(target);
    let (said, label) = (words(&request.goal), if is_by_name { Vec::new() } else { deed_of(target) });
    let record = |control: &Control| {
        words(if is_by_name { control.label() } else { control.within.last().map_or("", String::as_str) })
    };
    let hits = |control: &Control| -> Vec<usize> {
        let row = record(control);
        let is_in = |at: usize, shown: &[Word]| shown.iter().any(|word| relate(&said[at], word) >= Relation::Synonym);
        (0..said.len()).filter(|at| said[*at].weight > 0.0 && is_in(*at, &row) && !is_in(*at, &label)).collect()
    };
    let own = hits(target);
    let is_said_whole =
        record(target).iter().all(|word| own.iter().any(|at| relate(&said[*at], word) >= Relation::Synonym));
    let does_the_same = |other: &Control| {
        let is_alike = || deed_of(other).iter().map(|word| &word.text).eq(label.iter().map(|word| &word.text));
        let starts_alike = other.label().split(' ').next() == target.label().split(' ').next();
        other.label() == target.label() || (starts_alike && is_alike())
    };
    let is_a_rival = |other: &&Control| {
        let is_served = request.steps.iter().any(|step| step.control.names(other));
        let is_alike = if is_by_name { names_its_row(other) } else { does_the_same(other) };
        is_alike && other.within.last() != target.within.last() && !other.disabled && !is_served
    };
    !own.is_empty()
        && !is_said_whole
        && !said.iter().any(|word| word.is_any(RANKING))
        && request
            .controls
            .iter()
            .filter(is_a_rival)
            .take(MAX_RIVALS)
            .any(|other| own.iter().all(|at| hits(other).contains(at)))
}

/// The first name or number in the goal that is not given as a value: "Ann Lee" in "move Ann Lee to Sales".
pub(crate) fn first_name_in(goal: &str) -> &str {
    let said = words(goal);
    let said = &said[..said.iter().skip(2).position(|word| word.is_any(GIVING)).map_or(said.len(), |at| at + 2)];
    let creates = said.iter().any(|word| word.is_any("add create new search find"));
    let mut names = said.get(1..).unwrap_or_default().split(|word| !word.is_proper(goal)).filter(|_| !creates);
    names.find_map(|run| goal.get(run.first()?.span.start..run.last()?.span.end)).unwrap_or_default()
}

/// "Pause all" is not for "pause Documents".
pub(crate) fn acts_on_more(target: &Control, goal: &str) -> bool {
    let says_all = |text: &str| words(text).iter().any(|word| word.is_any("all every everything everyone both"));
    let wants_one = || words(goal).iter().any(|word| word.is_any("one single"));
    says_all(target.label()) && !says_all(goal) && (wants_one() || !have(around(target), first_name_in(goal)))
}

/// Whether the run has begun a form, and left out a name or a number that the goal gives for `field`.
pub(crate) fn drops_a_value(field: &Control, fill: Option<&Fill>, request: &DecisionRequest) -> bool {
    let Some(value) = fill.and_then(Fill::text).filter(|value| request.goal.contains(value)) else { return false };
    let entered = request.steps.iter().map(|step| &step.value);
    let is_filling = request.history.last().is_some_and(|step| step.starts_with("Filled"));
    // A step without its value was given a converted one, or the host's.
    let is_known = request.steps.last().is_some_and(|step| !step.value.is_empty());
    is_filling
        && is_known
        && !field.is_search()
        && !request.steps.iter().any(|step| step.control.names(field))
        && words(value).iter().any(|word| word.is_proper(value))
        && !have(entered.chain(passed(request)), value)
}

/// Whether the run has only come to the form in which the goal's change would be made.
pub(crate) fn is_at_an_untouched_form(request: &DecisionRequest) -> bool {
    let is_a_link = |step: &String| step.starts_with("Invoked link");
    let leads_to_a_form = |step: &String| words(step).get(2).is_some_and(|word| word.is_any("edit new add create"));
    let said = words(&request.goal);
    request.history.iter().all(is_a_link)
        && request.history.last().is_some_and(leads_to_a_form)
        && verb(&said).is_some_and(|verb| verb.is_any("rename change set update"))
}

/// Whose field the goal is about: "Ann Lee" in "change the email of the customer Ann Lee".
pub(crate) fn owner_in(goal: &str) -> &str {
    let name = first_name_in(goal);
    let before = words(goal.split_once(name).map_or("", |(before, _)| before));
    let is_an_owner =
        before.iter().rev().take(3).any(|word| word.is_any("of for")) && !words(name).iter().any(Word::is_number);
    if is_an_owner { name } else { "" }
}

/// Whether the goal says the whole of a control's label, before any value that it gives.
pub(crate) fn says_its_label(goal: &str, control: &Control) -> bool {
    let said = words(goal);
    let said = &said
        [..said.iter().skip(2).position(|word| word.is_any("to called named saying")).map_or(said.len(), |at| at + 2)];
    let label = words(control.label());
    !label.is_empty()
        && said.windows(label.len()).any(|run| run.iter().zip(&label).all(|(asked, shown)| asked.stem == shown.stem))
}

/// Whether the goal ends with a new name, which the field that was just given it now goes by.
pub(crate) fn is_renamed(request: &DecisionRequest) -> bool {
    request.steps.last().is_some_and(|step| {
        let bears_it = |field: &Control| field.editable && field.label() == step.value;
        !step.value.is_empty()
            && request.goal.trim_end_matches(['.', '"', '”', ' ']).ends_with(&step.value)
            && request.controls.iter().any(bears_it)
            && !request.controls.iter().any(|control| step.control.names(control))
    })
}

/// The one field that the goal asks to change, if it says nothing else, as in "change my job title".
pub(crate) fn field_left_open(request: &DecisionRequest) -> Option<&Control> {
    let said = words(&request.goal);
    let changes = |word: &Word| word.is_any("change changing set update updating edit fill enter");
    let is_idle =
        |word: &Word| word.weight == 0.0 || changes(word) || word.is_any("want need needs like please new in");
    let named: Vec<&Word> = said.iter().filter(|word| !is_idle(word)).collect();
    let is_named = |field: &&Control| {
        let label = words(field.label());
        field.editable && !field.disabled && named.iter().all(|word| label.iter().any(|shown| shown.stem == word.stem))
    };
    let is_open = request.can_fill
        && request.value_names.is_empty()
        && !request.history.iter().any(|step| step.starts_with("Filled"));
    let mut fields = request.controls.iter().filter(is_named);
    fields.next().filter(|_| is_open && said.iter().any(changes) && !named.is_empty() && fields.next().is_none())
}

/// Whether a value takes in one that the run has given to another field.
pub(crate) fn repeats_a_value(fill: Option<&Fill>, request: &DecisionRequest) -> bool {
    let mut entered =
        request.steps.iter().filter(|step| !step.value.is_empty() && !step.control.role.contains("search"));
    matches!(fill, Some(Fill::Span(text)) if entered.any(|step| text.starts_with(&format!("{} ", step.value))))
}
