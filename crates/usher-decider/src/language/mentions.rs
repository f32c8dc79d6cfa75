//! Whether the record that a request names is on the screen.

use usher_core::{
    Control, DecisionRequest, Fill, Served,
    consequence::{is_grave_name, opens},
};

use super::{Class, Relation, Word, grounds::verb, is_route, relate, starts_with_action, unit, words};

/// What follows one of these is a value, and no record's name.
const GIVING: &str = "to as called named titled saying is be with at by";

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
pub(super) fn passed(request: &DecisionRequest) -> impl Iterator<Item = &String> {
    let steps = request.steps.iter().flat_map(|step| step.control.within.iter().chain([&step.control.name]));
    steps.chain(&request.history).chain([&request.context.view])
}

/// The steps that entered a value. One that was given a converted value, or the host's, keeps none.
pub(super) fn fills(request: &DecisionRequest) -> impl Iterator<Item = &Served> {
    request.history.iter().zip(&request.steps).filter(|(line, _)| line.starts_with("Filled")).map(|(_, step)| step)
}

/// Whether the view's title or the very last step shows the record.
pub(super) fn was_just_passed(name: &str, request: &DecisionRequest) -> bool {
    let last = request.steps.last().into_iter().flat_map(|step| step.control.within.iter().chain([&step.control.name]));
    have(last.chain([&request.context.view]), name)
}

/// Whether neither this screen nor the way to it shows the record.
pub(crate) fn is_out_of_sight(name: &str, request: &DecisionRequest) -> bool {
    !name.is_empty()
        && !have(passed(request), name)
        && !request.controls.iter().any(|control| have(around(control), name))
}

/// Whether a control's own label is, or ends with, the record's name.
pub(crate) fn bears_the_name(control: &Control, name: &str) -> bool {
    control.label().ends_with(name) && have([&control.name], name)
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

/// "Ann" of "Ann's".
pub(crate) fn without_its_owning(name: &str) -> &str {
    name.trim_end_matches("'s").trim_end_matches("’s")
}

/// The words before the first that gives a value.
pub(super) fn before_any_value(said: &[Word]) -> &[Word] {
    &said[..said.iter().skip(2).position(|word| word.is_any(GIVING)).map_or(said.len(), |at| at + 2)]
}

/// The first name or number in the goal that is not given as a value: "Ann Lee" in "move Ann Lee to Sales".
pub(crate) fn first_name_in(goal: &str) -> &str {
    let said = words(goal);
    let said = before_any_value(&said);
    let creates = said.iter().any(|word| word.is_any("add create new search find"));
    // "45" in "log 45 minutes" is an amount.
    let is_an_amount = |word: &Word| {
        let next = said.iter().find(|next| next.span.start > word.span.start);
        let units =
            [word.text.trim_start_matches(char::is_numeric)].into_iter().chain(next.map(|next| next.text.as_str()));
        // So is "15" in "set a limit of 15".
        let is_a_size =
            goal[..word.span.start].ends_with(" of ") && said.get(1).is_some_and(|article| article.is_any("a an"));
        word.is_number() && (is_a_size || units.filter_map(unit).next().is_some())
    };
    let rest = said.get(1..).filter(|_| !creates).unwrap_or_default();
    let mut names = rest.split(|word| !word.is_proper(goal) || is_an_amount(word));
    names.find_map(|run| goal.get(run.first()?.span.start..run.last()?.span.end)).unwrap_or_default()
}

/// Whether the goal has a name or a number beside an option's words, which makes it another: "Billing Admin" is not "Admin".
pub(crate) fn means_another_option(list: &Control, fill: Option<&Fill>, request: &DecisionRequest) -> bool {
    let Some(Fill::Option(option)) = fill else { return false };
    let (goal, said, shown) = (&request.goal, words(&request.goal), words(option));
    let is_of_it = |word: &Word| shown.iter().any(|other| relate(word, other) >= Relation::Near);
    let is_strange = |word: &Word| {
        let name = &goal[word.span.clone()];
        word.span.start > 0
            && word.is_proper(goal)
            && !word.is_common()
            && !is_of_it(word)
            && !have([&list.name, &list.hint].into_iter().chain(&list.within).chain(passed(request)), name)
    };
    let lacks_a_word =
        shown.iter().any(|word| word.weight == 1.0 && !said.iter().any(|other| relate(other, word) >= Relation::Near));
    said.windows(2).any(|pair| {
        let is_joined = goal.get(pair[0].span.end..pair[1].span.start) == Some(" ") && !pair[0].is_owner(goal);
        is_joined && is_strange(&pair[0]) && is_of_it(&pair[1]) && (lacks_a_word || pair[1].is_proper(goal))
    })
}

/// Whether it is the one link to that record, and has yet to be followed.
pub(crate) fn leads_to(name: &str, link: &Control, request: &DecisionRequest) -> bool {
    let bears_it = |control: &&Control| {
        let is_an_entry = (control.label() == name || control.label().starts_with(&format!("#{name} ")))
            && !control.editable
            && control.checked.or(control.pressed).is_none();
        let only_opens = (is_route(control) && !starts_with_action(control)) || opens(control.label());
        ((is_an_entry && !is_grave_name(name)) || only_opens) && have([&control.name], name)
            || (opens(control.label()) && have(control.within.last(), name))
    };
    let mut links = request.controls.iter().filter(bears_it);
    !name.is_empty()
        && links.next().is_some_and(|first| first.id == link.id)
        && links.next().is_none()
        && link.current.or(link.selected).or(link.expanded) != Some(true)
        && !have(passed(request), name)
}

/// "Pause all" is not for "pause Documents".
pub(crate) fn acts_on_more(target: &Control, goal: &str) -> bool {
    let says_all = |text: &str| words(text).iter().any(|word| word.is_any("all every everything everyone both"));
    let wants_one = || {
        let said = words(goal);
        said.iter().any(|word| word.is_any("one single"))
            || said.windows(2).any(|pair| pair[0].is(Class::Verb) && pair[1].is_any("a an"))
    };
    says_all(target.label()) && !says_all(goal) && (wants_one() || !have(around(target), first_name_in(goal)))
}

/// "Assign to me" is not for "assign it to Omar".
pub(crate) fn is_for_the_user_instead(target: &Control, part: &str) -> bool {
    let (said, label) = (words(part), words(target.label()));
    let [.., joint, me] = &label[..] else { return false };
    let names_another =
        |pair: &[Word]| pair[0].text == joint.text && pair[1].weight == 1.0 && !pair[1].is_any("myself");
    me.is_any("me myself") && !target.editable && said.windows(2).any(names_another)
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

/// Whether the goal has each word of a control's label, wherever they stand.
pub(crate) fn says_each_word(goal: &str, control: &Control) -> bool {
    let (said, label) = (words(goal), words(control.label()));
    !label.is_empty() && label.iter().all(|shown| said.iter().any(|word| word.stem == shown.stem))
}

/// Whether a value takes in one that the run has given to another field.
pub(crate) fn repeats_a_value(fill: Option<&Fill>, request: &DecisionRequest) -> bool {
    let mut entered =
        request.steps.iter().filter(|step| !step.value.is_empty() && !step.control.role.contains("search"));
    matches!(fill, Some(Fill::Span(text)) if entered.any(|step| text.starts_with(&format!("{} ", step.value))))
}
