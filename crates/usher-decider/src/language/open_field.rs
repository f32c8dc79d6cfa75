//! Finds the field that a goal asks to change without saying to what, as "change my job title" does.

use usher_core::{Control, DecisionRequest};

use super::{
    Class, Relation, Word,
    grounds::{is_among, verb},
    label_words, names_of, relate, says_its_label, untouched_part, words,
};

const CHANGING: &str =
    "change changing changed set update updating edit fill enter give fix correct rename write different";
const CREATING: &str = "add create";
const IDLE: &str = "want need needs like please new in wrong another and also too here";
const NAMES: &str = "name title label what";

/// The one field whose label and place have all of the goal's words, if it gives no value.
pub(crate) fn field_left_open(request: &DecisionRequest) -> Option<&Control> {
    let goal = untouched_part(request).unwrap_or(&request.goal);
    let said = words(goal);
    let creates = verb(&said).is_some_and(|verb| verb.is_any(CREATING));
    let gives_a_value = said.windows(2).any(|pair| pair[0].is_any("to") && pair[1].is_proper(goal));
    // "And my display name", after another field was changed.
    let goes_on = request.referent.as_ref().is_some_and(|it| it.control.editable)
        && !goal.contains('?')
        && said.first().is_some_and(|word| word.is_any("and also"));
    let asks = (creates || goes_on || said.iter().any(|word| word.is_any(CHANGING))) && !gives_a_value;
    asks.then(|| find(request, &said, creates))?
}

/// The field that "show me my job title" asks to have read out.
pub(crate) fn field_to_show(request: &DecisionRequest) -> Option<&Control> {
    let said = words(&request.goal);
    let [show, me, name @ ..] = &said[..] else { return None };
    (show.is_any("show") && me.is_any("me"))
        .then(|| find(request, name, false))?
        .filter(|field| says_its_label(&request.goal, field))
}

/// Whether a look has led to a field called "Name", in a form of which the goal says nothing.
pub(crate) fn names_a_stranger(field: &Control, request: &DecisionRequest) -> bool {
    let said = words(&request.goal);
    let place: Vec<Word> = field.within.iter().chain([&request.context.view]).flat_map(|text| words(text)).collect();
    let is_said = |shown: &Word| shown.weight == 1.0 && !shown.is(Class::Verb) && is_among(shown, &said);
    !request.visited.is_empty()
        && label_words(field.label()).iter().all(|word| word.is_any(NAMES))
        && !place.iter().any(is_said)
}

/// The one field that goes by `name`, for a goal that is known to give no value.
pub(crate) fn field_called<'a>(request: &'a DecisionRequest, name: &str) -> Option<&'a Control> {
    find(request, &words(name), false)
}

fn find<'a>(request: &'a DecisionRequest, said: &[Word], creates: bool) -> Option<&'a Control> {
    let has_entered = request.steps.iter().any(|step| !step.part.is_empty() && !step.value.is_empty())
        || (request.steps.is_empty() && request.history.iter().any(|step| step.starts_with("Filled")));
    if !request.can_fill || !request.value_names.is_empty() || has_entered {
        return None;
    }
    // "Project" in "rename this project" is whatever the screen shows.
    let is_idle = |at: &usize| {
        let is_the_screens = *at > 0 && said[at - 1].is_any("this") && !creates;
        is_the_screens || said[*at].weight == 0.0 || [CHANGING, CREATING, IDLE].iter().any(|any| said[*at].is_any(any))
    };
    let named: Vec<&Word> = (0..said.len()).filter(|at| !is_idle(at)).map(|at| &said[at]).collect();
    let wants_a_name = creates || said.iter().any(|word| word.is_any("rename"));
    let fits = |field: &Control, least: Relation, with_its_place: bool| {
        let label: Vec<Word> = names_of(field).flat_map(label_words).collect();
        let passed = request.steps.iter().flat_map(|step| step.control.within.iter().chain([&step.control.name]));
        let place = field.within.iter().chain(passed).chain([&request.context.view]).filter(|_| with_its_place);
        let place: Vec<Word> = place.flat_map(|text| words(text)).collect();
        let has = |shown: &[Word], word: &Word| shown.iter().any(|other| relate(word, other) >= least);
        let is_meant = match wants_a_name {
            true => label.iter().any(|word| word.is_any(NAMES) || (creates && word.is_any(CREATING))),
            false => named.iter().any(|word| has(&label, word)),
        };
        is_meant && named.iter().all(|word| has(&label, word) || has(&place, word)) && !(creates && named.is_empty())
    };
    let fields = || request.controls.iter().filter(|field| field.editable && !field.disabled && !field.is_search());
    let ways = [(Relation::Same, false), (Relation::Same, true), (Relation::Synonym, true)];
    let fitting = ways
        .map(|(least, with_its_place)| fields().filter(|field| fits(field, least, with_its_place)).collect::<Vec<_>>());
    match fitting.iter().find(|fields| !fields.is_empty())?[..] {
        [only] => Some(only),
        _ => None,
    }
}
