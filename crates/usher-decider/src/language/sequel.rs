//! The step that a run's last steps plainly call for.

use itertools::Itertools;
use usher_core::{Control, ControlName, DecisionRequest, Fill, Served, consequence::opens};

use super::{
    Class, Mood, Word,
    evidence::{MAX_VALUE_WORDS, essentials},
    grounds::{has_not_renamed, is_among, verb},
    is_route, label_words,
    mentions::before_any_value,
    parts_of, says_its_label, speaks_of, words,
};

/// The text of the row whose menu `opener` opens.
pub(super) fn row_of_a_menu(opener: &ControlName) -> Option<&String> {
    match opener.name.ends_with(" menu") && opener.within.is_empty() {
        true => Some(&opener.name),
        false => opener.within.last().filter(|_| opens(&opener.name) && !opener.name.starts_with("Edit")),
    }
}

/// Whether this part is the run's way through a row's menu to this item, as "move Gas bill to Archive" is by "Move to".
pub(crate) fn picks_its_submenu(part: &str, item: &Control, request: &DecisionRequest) -> bool {
    let [.., menu, submenu] = &request.steps[..] else { return false };
    let (said, deed, label) = (words(part), label_words(&submenu.control.name), label_words(item.label()));
    let ([verb, rest @ ..], [shown_verb, joint], Some(row)) = (&said[..], &deed[..], row_of_a_menu(&menu.control))
    else {
        return false;
    };
    let Some(at) = rest.iter().rposition(|word| word.text == joint.text) else { return false };
    let (name, choice, row) = (&rest[..at], &rest[at + 1..], words(row));
    item.role == "menuitem"
        && verb.text == shown_verb.text
        && choice.iter().map(|word| &word.text).eq(label.iter().map(|word| &word.text))
        && name.iter().any(|word| word.weight > 0.0)
        && name.iter().all(|word| word.is_any("the") || row.iter().any(|shown| shown.text == word.text))
}

/// Whether this is the goal's option, or the next level of a path such as "Europe / Portugal", in the list that the run has opened for it.
pub(crate) fn follows_its_path(part: &str, item: &Control, request: &DecisionRequest) -> bool {
    let Some(opened) = request.steps.iter().rposition(|step| step.control.role == "combobox") else { return false };
    // The ranker may still be weighing the part before the list's.
    let is_for_the_list = |part: &&str| {
        part.rsplit_once(" to ").is_some_and(|(field, _)| speaks_of(field, &request.steps[opened].control.name, ""))
    };
    let of_another_part = || {
        let orders = parts_of(&request.goal).into_iter().filter(|part| part.mood == Mood::Request);
        orders.map(|part| &request.goal[part.span]).filter(is_for_the_list).exactly_one().ok()
    };
    let own = Some(part).filter(is_for_the_list).or_else(of_another_part);
    let Some((_, path)) = own.and_then(|part| part.rsplit_once(" to ")) else { return false };
    let texts = |text: &str| words(text).into_iter().map(|word| word.text).collect_vec();
    let taken = request.steps[opened + 1..].iter().map(|step| step.control.name.as_str()).chain([item.label()]);
    let levels = path.split(" / ").map(texts).collect_vec();
    let is_an_option = item.role.starts_with("menuitem") || matches!(item.role.as_str(), "option" | "treeitem");
    // A list that is drawn with no roles does not say that it is open either.
    let is_drawn_as_one = item.guessed && item.role == "button" && item.pressed.is_none();
    ((is_an_option && is_still_open(&request.steps[opened], request)) || is_drawn_as_one)
        && request.controls.iter().filter(|other| other.label() == item.label()).count() == 1
        && levels.starts_with(&taken.map(texts).collect_vec())
}

/// An open list's backdrop may cover its combobox, which is then none of the controls.
fn is_still_open(opening: &Served, request: &DecisionRequest) -> bool {
    request.controls.iter().filter(|list| opening.control.names(list)).all(|list| list.expanded == Some(true))
}

/// The goal's option, where the list that the run has just opened draws only some others and has no search.
pub(crate) fn option_out_of_sight(request: &DecisionRequest) -> Option<&str> {
    let opened = request.steps.last().filter(|last| last.control.role == "combobox")?;
    let (field, rest) = request.goal.split_once(" to ")?;
    let name =
        words(rest).into_iter().take_while(|word| word.is_proper(rest)).last().map(|last| &rest[..last.span.end])?;
    let searches_it = |field: &Control| field.editable && (field.expanded == Some(true) || field.role == "searchbox");
    let options = || {
        request
            .controls
            .iter()
            .filter(|option| option.role == "option" || (option.guessed && option.selected.is_some()))
    };
    let is_missing = options().next().is_some() && !options().any(|option| option.label().contains(name));
    (is_still_open(opened, request)
        && !request.controls.iter().any(searches_it)
        && is_missing
        && speaks_of(field, &opened.control.name, ""))
    .then_some(name)
}

/// The button that bears the goal's verb, where the run has only made a choice: "Book", after the slot for "book 14:30".
pub(crate) fn button_after_a_choice(request: &DecisionRequest) -> Option<&Control> {
    let said = words(&request.goal);
    let verb = verb(&said).filter(|verb| verb.weight == 1.0)?;
    let is_a_choice = |step: &Served| {
        // A seat or a slot that is drawn with no role may show that it is chosen only by its colour.
        let is_chosen = |choice: &Control| {
            choice.pressed.unwrap_or(choice.guessed && choice.role == "button" && says_its_label(&request.goal, choice))
        };
        request.controls.iter().any(|choice| step.control.names(choice) && is_chosen(choice))
            && !is_among(verb, &words(&step.control.name))
    };
    let bears_it = |button: &&Control| {
        let label = essentials(button.label());
        button.role == "button"
            && !button.disabled
            && label.first().is_some_and(|first| first.text == verb.text)
            && label.iter().all(|word| word.weight < 1.0 || is_among(word, &said))
    };
    request.steps.last().filter(|last| is_a_choice(last))?;
    request.controls.iter().filter(bears_it).exactly_one().ok()
}

/// Whether it is that button, and the run has chosen all that the goal names.
pub(crate) fn concludes_the_choice(button: &Control, request: &DecisionRequest) -> bool {
    let shows_the_choice = |last: &Served| {
        request.controls.iter().any(|choice| last.control.names(choice) && choice.pressed == Some(true))
    };
    if button_after_a_choice(request) != Some(button) || !request.steps.last().is_some_and(shows_the_choice) {
        return false;
    }
    let (said, chosen) =
        (words(&request.goal), request.steps.iter().flat_map(|step| words(&step.control.name)).collect::<Vec<_>>());
    let others: Vec<Word> = request.controls.iter().flat_map(|other| label_words(other.label())).collect();
    let is_a_detail = |word: &&Word| word.is_proper(&request.goal) || (word.weight == 1.0 && is_among(word, &others));
    let is_seen_to =
        |word: &Word| chosen.iter().chain(&label_words(button.label())).any(|other| other.text == word.text);
    said.iter().filter(is_a_detail).all(is_seen_to)
}

/// What shows the actions of the one entry that the goal names, where nothing in sight does what the goal asks.
pub(crate) fn menu_of_the_entry(request: &DecisionRequest) -> Option<&Control> {
    let said = words(&request.goal);
    let said = before_any_value(&said);
    // A row's text starts with its name, and goes on with its other columns.
    let words_said = |menu: &Control| {
        let entry = [" menu", " actions"].iter().find_map(|suffix| menu.label().strip_suffix(suffix));
        let entry = words(entry.filter(|_| menu.guessed && menu.expanded == Some(false)).unwrap_or_default());
        let shared_from = |at: usize| said[at..].iter().zip(&entry).take_while(|(a, b)| a.text == b.text).count();
        let (at, count) = (1..said.len()).map(|at| (at, shared_from(at))).max_by_key(|(_, count)| *count)?;
        let has_more_name = said.get(at + count).is_some_and(|next| next.weight == 1.0 && count < entry.len());
        (!has_more_name && entry[..count].iter().any(|word| word.weight == 1.0)).then_some(count)
    };
    let named = request.controls.iter().filter_map(|menu| Some((menu, words_said(menu)?)));
    let (menu, _) = named.max_set_by_key(|(_, count)| *count).into_iter().exactly_one().ok()?;
    let deed = verb(said).filter(|verb| verb.weight == 1.0 && !verb.is(Class::Going))?;
    let mut labels = request
        .controls
        .iter()
        .filter(|other| !is_route(other))
        .map(Control::label)
        .chain(request.steps.iter().map(|step| &*step.control.name));
    (!labels.any(|label| is_among(deed, &label_words(label)))).then_some(menu)
}

/// Whether it looks the goal's value up in the list that the run has just opened, and that does not show it.
pub(crate) fn searches_the_list(field: &Control, fill: &Fill, request: &DecisionRequest) -> bool {
    let (Some(list), Fill::Span(value)) = (request.steps.last(), fill) else { return false };
    let is_open =
        |control: &Control| list.control.names(control) && control.expanded == Some(true) && !control.editable;
    let is_its_search =
        |field: &Control| field.expanded == Some(true) || (field.role == "searchbox" && field.label().is_empty());
    list.control.role == "combobox"
        && [&request.goal, &list.part].iter().any(|said| said.trim_end_matches('.').ends_with(&format!(" to {value}")))
        && request.controls.iter().any(is_open)
        && request.controls.iter().filter(|other| other.editable && is_its_search(other)).eq([field])
        && !request.controls.iter().any(|option| option.label().eq_ignore_ascii_case(value))
}

/// Whether this is the goal's new name, in the one field that there is after the run has pressed "Rename".
pub(crate) fn takes_the_new_name(field: &Control, fill: &Fill, request: &DecisionRequest) -> bool {
    let fields = request.controls.iter().filter(|other| other.editable && !other.is_search());
    let is_plain =
        |name: &str| words(name).len() <= MAX_VALUE_WORDS && words(name).iter().all(|word| word.weight > 0.0);
    let pieces: Vec<&str> = request.goal.trim_end_matches('.').split(" to ").collect();
    has_not_renamed(request)
        && request.steps.last().is_some_and(|last| last.control.name.starts_with("Rename"))
        && fields.map(|other| &other.id).eq([&field.id])
        && matches!(pieces[..], [_, name] if Some(name) == fill.text() && is_plain(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(goal: &str, steps: &[&Control], controls: Vec<Control>) -> DecisionRequest {
        let steps = steps.iter().map(|control| Served::new(goal.to_owned(), (*control).into())).collect();
        DecisionRequest { steps, ..DecisionRequest::new(goal, controls) }
    }

    #[test]
    fn a_submenu_is_for_the_row_and_the_choice_that_are_said() {
        let (menu, submenu) = (Control::new("", "button", "Gas bill menu"), Control::new("", "menuitem", "Move to"));
        let item = Control::new("", "menuitem", "Archive");
        let picks = |goal| picks_its_submenu(goal, &item, &after(goal, &[&menu, &submenu], vec![item.clone()]));
        assert!(picks("move the Gas bill to Archive"));
        for goal in ["move Water bill to Archive", "copy Gas bill to Archive", "move Gas bill to Archive 2020"] {
            assert!(!picks(goal), "{goal}");
        }
    }

    #[test]
    fn a_choice_waits_only_for_the_button_that_has_the_goals_verb() {
        let seat = Control { pressed: Some(true), ..Control::new("", "button", "12A") };
        let waits = |goal| {
            let request = after(goal, &[&seat], vec![seat.clone(), Control::new("", "button", "Reserve")]);
            button_after_a_choice(&request).is_some()
        };
        assert!(waits("reserve seat 12A") && !waits("select seat 12A"));
        let button = Control::new("", "button", "Reserve");
        let concludes =
            |goal| concludes_the_choice(&button, &after(goal, &[&seat], vec![seat.clone(), button.clone()]));
        assert!(concludes("reserve seat 12A") && !concludes("reserve seats 12A and 12B"));
    }
}
