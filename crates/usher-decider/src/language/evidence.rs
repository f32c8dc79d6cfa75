//! What the goal and the screen leave in no doubt, however unsure a model is.

use usher_core::{Control, DecisionRequest, Fill, consequence::is_grave_name};

use super::{Relation, Word, grounds::verb, label_words, relate, says_its_label, words};

const CHANGING: &str = "change rename retitle enter fill type put";
const MAX_VALUE_WORDS: usize = 4;
const SEVERAL: &str = "and all both every each everyone everything then also";

fn is_among(word: &Word, others: &[Word]) -> bool {
    others.iter().any(|other| relate(word, other) >= Relation::Near)
}

/// Whether `part` is this one field's label and its value, and says nothing else but where the run is.
pub(crate) fn spells_out(part: &str, field: &Control, fill: &Fill, request: &DecisionRequest) -> bool {
    let value = fill.text().unwrap_or_default().to_lowercase();
    let part = part.to_lowercase();
    let Some(rest) = part.trim_end_matches(['.', '!', '"', '”']).strip_suffix(&value).filter(|_| !value.is_empty())
    else {
        return false;
    };
    let said = words(rest);
    // Words that go on may be another wish.
    let is_one_thing =
        matches!(fill, Fill::Option(_)) || (words(&value).len() <= MAX_VALUE_WORDS && !value.contains(" and "));
    let renames = verb(&said).is_some_and(|verb| verb.is_any("rename retitle"));
    let name_of = |field: &Control| label_words(field.label().split('(').next().unwrap_or_default());
    let is_named = |field: &Control| {
        let is_said =
            |word: &Word| word.weight == 0.0 || is_among(word, &said) || (renames && word.is_any("name title"));
        field.editable && name_of(field).iter().any(|word| word.weight > 0.0) && name_of(field).iter().all(is_said)
    };
    let passed = request.steps.iter().flat_map(|step| step.control.within.iter().chain([&step.control.name]));
    let place = field.within.iter().chain(passed).chain([&request.context.view]);
    let known: Vec<Word> = place.flat_map(|text| words(text)).chain(name_of(field)).collect();
    request.controls.iter().filter(|other| is_named(other)).map(|other| &other.id).eq([&field.id])
        && is_one_thing
        && !field.is_search()
        && !request.steps.iter().any(|step| step.control.names(field))
        && said.iter().all(|word| word.weight < 1.0 || word.is_any(CHANGING) || is_among(word, &known))
}

/// Whether the screen shows that the run's last step has met the goal.
pub(crate) fn is_evidently_done(request: &DecisionRequest) -> bool {
    is_renamed(request) || is_picked(request) || is_removed(request)
}

/// Whether the goal ends with a new name, which the field that was just given it now goes by.
fn is_renamed(request: &DecisionRequest) -> bool {
    request.steps.last().is_some_and(|step| {
        let bears_it = |field: &Control| field.editable && field.label() == step.value;
        !step.value.is_empty()
            && request.goal.trim_end_matches(['.', '"', '”', ' ']).ends_with(&step.value)
            && request.controls.iter().any(bears_it)
            && !request.controls.iter().any(|control| step.control.names(control))
    })
}

/// Whether the run has opened the list that the goal names, and picked the option that the goal ends with.
fn is_picked(request: &DecisionRequest) -> bool {
    let [.., list, option] = &request.steps[..] else { return false };
    let goal = request.goal.trim_end_matches(['.', '!', ' ']).to_lowercase();
    let is_closed = |control: &Control| list.control.names(control) && control.expanded == Some(false);
    list.control.role == "combobox"
        && goal.ends_with(&format!(" to {}", option.control.name.to_lowercase()))
        && request.controls.iter().any(|control| is_closed(control) && says_its_label(&request.goal, control))
        && !request.controls.iter().any(|control| option.control.names(control))
}

/// Whether the goal is to remove one record, whose row has gone from among the others after its button was pressed.
fn is_removed(request: &DecisionRequest) -> bool {
    let Some(pressed) = request.steps.last().map(|step| &step.control) else { return false };
    let (said, Some(row)) = (words(&request.goal), pressed.within.last()) else { return false };
    let (label, record) = (label_words(&pressed.name), words(row));
    let means_it = |verb: &Word| label.iter().any(|word| relate(verb, word) >= Relation::Synonym);
    let is_of_it = |word: &Word| word.weight < 1.0 || means_it(word) || is_among(word, &record);
    let is_in_that_row = |control: &Control| control.within.last().is_some_and(|shown| said_by_both(shown, row, &said));
    is_grave_name(&pressed.name)
        && verb(&said).is_some_and(|verb| verb.is_any("delete remove") && means_it(verb))
        && said.iter().all(|word| is_of_it(word) && !word.is_any(SEVERAL))
        && request.controls.iter().any(|control| control.label() == pressed.name && !control.within.is_empty())
        && !request.controls.iter().any(is_in_that_row)
}

/// Whether `shown` has every word of `row` that the goal says.
fn said_by_both(shown: &str, row: &str, said: &[Word]) -> bool {
    let shown = words(shown);
    words(row).iter().filter(|word| is_among(word, said)).all(|word| shown.iter().any(|other| other.text == word.text))
}
