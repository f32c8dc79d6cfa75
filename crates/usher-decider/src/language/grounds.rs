//! Whether a run has grounds for its next step. A model that has been shown a screen tends to believe that it is the right one.

use usher_core::{
    Control, DecisionRequest, Served,
    consequence::{creates, opens, saves},
};

use super::{
    Class, Relation, Word, has_begun, is_route, is_unmentioned, label_words, mentions::was_just_passed, relate,
    ticks_a_row, words,
};

const CHANGING: &str = "switch make set change rename share assign move turn enable disable give update limit";
/// A link may be all that these ask for.
const LOOKING: &str =
    "check review manage edit configure search filter sort list download export print add create write compose";
const MAKING: &str = "add create post write compose send publish register invite log record file raise book schedule report \
    submit another";
/// These make something only before "a" or the like: "make a list", but not "make it green".
const MAY_MAKE: &str = "make open start put set";
const NAMING: &str = "called named titled labelled labeled rename call add create new";

pub(super) fn is_among(word: &Word, others: &[Word]) -> bool {
    others.iter().any(|other| relate(other, word) >= Relation::Near)
}

/// Whether the two have a telling word in common.
fn overlap(said: &[Word], label: &str) -> bool {
    label_words(label).iter().any(|word| word.weight == 1.0 && is_among(word, said))
}

pub(super) fn verb(said: &[Word]) -> Option<&Word> {
    said.iter().find(|word| word.weight > 0.0 && !word.is_any("please want need like"))
}

/// Whether the goal asks for a change, and the run has only followed links and opened sections.
pub(crate) fn has_only_travelled(request: &DecisionRequest) -> bool {
    let said = words(&request.goal);
    let changes = |verb: &&Word| {
        verb.is_any(CHANGING)
            || (verb.is(Class::Verb) && verb.weight == 1.0 && !verb.is(Class::Going) && !verb.is_any(LOOKING))
    };
    let Some(verb) = verb(&said).filter(changes) else { return false };
    let is_travel = |step: &Served| {
        let is_a_route = |control: &Control| step.control.names(control) && is_route(control);
        let label = label_words(&step.control.name);
        (step.control.role == "link" || opens(&step.control.name) || request.controls.iter().any(is_a_route))
            && !is_among(verb, &label)
    };
    // A link may be the choice itself, as in "switch to the list view".
    let is_the_choice = |step: &Served| {
        let label = label_words(&step.control.name);
        verb.is_any(CHANGING)
            && label.iter().all(|word| word.weight < 1.0 || is_among(word, &said))
            && said.iter().rfind(|word| word.weight == 1.0).is_none_or(|last| is_among(last, &label))
    };
    let may_be_so_already =
        |control: &Control| control.checked.or(control.pressed).is_some() && overlap(&said, control.label());
    request.steps.last().is_some_and(|last| !is_the_choice(last))
        && request.steps.iter().all(is_travel)
        && !request.controls.iter().any(may_be_so_already)
}

/// Whether the goal is a few words with no verb, and the run has only looked behind something that they do not name.
pub(crate) fn has_only_wandered(request: &DecisionRequest) -> bool {
    let said = words(&request.goal);
    !said.iter().any(|word| word.is(Class::Verb) || word.is(Class::Going))
        && !has_begun(request)
        && request.steps.last().is_some_and(|last| !overlap(&said, &last.control.name))
        && !overlap(&said, &request.context.view)
}

/// Whether the run's last step was a look, behind something that the goal does not name.
pub(crate) fn has_arrived_by_chance(request: &DecisionRequest) -> bool {
    let said = words(&request.goal);
    let is_named = |label: &str| {
        label_words(label)
            .iter()
            .any(|shown| shown.weight == 1.0 && said.iter().any(|word| relate(word, shown) >= Relation::Synonym))
    };
    let is_a_look = |last: &&Served| last.part.is_empty() && request.visited.contains(&last.control);
    let shows_it = |control: &Control| control.checked.or(control.pressed).is_some() && is_named(control.label());
    request.steps.last().filter(is_a_look).is_some_and(|last| !is_named(&last.control.name))
        && !request.controls.iter().any(shows_it)
}

/// Whether the goal gives a new name, and the run has entered nothing.
pub(crate) fn has_not_renamed(request: &DecisionRequest) -> bool {
    let said = words(&request.goal);
    let gives_a_name =
        verb(&said).is_some_and(|verb| verb.is_any("rename")) && said.iter().any(|word| word.is_any("to"));
    gives_a_name && !request.history.iter().any(|step| step.starts_with("Filled"))
}

/// Whether it is a plain button for some other change, where the goal is a new name.
pub(crate) fn cannot_rename(button: &Control, request: &DecisionRequest) -> bool {
    let label = label_words(button.label());
    button.role == "button"
        && words(&request.goal).iter().any(|word| word.is_any("rename"))
        && label.len() > 2
        && label[0].is_any("change move")
        && !label.iter().any(|word| word.is_any("name title label"))
}

/// Whether it is a setting that the part does not name, where that asks for a record to be deleted.
pub(crate) fn cannot_delete(switch: &Control, part: &str) -> bool {
    switch.checked.is_some()
        && !ticks_a_row(switch)
        && verb(&words(part)).is_some_and(|verb| verb.is_any("delete"))
        && !speaks_of(part, switch.label(), "")
}

/// Whether the goal names the field that is to take `value`, or says that this is a name and the field is for one.
pub(crate) fn speaks_of(goal: &str, field: &str, value: &str) -> bool {
    let (said, label) = (words(&goal.replacen(value, "", 1)), label_words(field));
    let takes_a_name = label.iter().any(|word| word.is_any("name title subject label summary what"));
    let is_said =
        |shown: &Word| shown.weight == 1.0 && said.iter().any(|word| relate(word, shown) >= Relation::Synonym);
    let takes_the_address = value.contains('@') && matches!(&label[..], [first, ..] if first.is_any("email"));
    label.iter().any(is_said) || takes_the_address || (takes_a_name && said.iter().any(|word| word.is_any(NAMING)))
}

/// Whether the goal is about somebody whom it calls only "her" or "his", and the run has left the screen on which that was said.
pub(crate) fn has_left_its_record(request: &DecisionRequest) -> bool {
    let points = words(&request.goal).iter().take(3).any(|word| word.is_any("her his their she he shes hes"));
    points && !request.visited.is_empty()
}

/// Whether it is a plain button that the goal does not speak of, where the goal sets something to a number.
pub(crate) fn cannot_take_the_number(control: &Control, goal: &str) -> bool {
    let is_a_plain_button =
        control.role == "button" && control.pressed.or(control.expanded).is_none() && !opens(control.label());
    is_a_plain_button
        && matches!(&words(goal)[..], [verb, .., to, value] if verb.is_any("set change") && to.is_any("to") && value.is_number())
        && !control.label().rsplit(' ').next().is_some_and(|noun| speaks_of(goal, noun, ""))
}

/// Whether the goal makes a new record, and the field is in the form of one that exists.
pub(crate) fn edits_another(field: &Control, request: &DecisionRequest) -> bool {
    if !field.editable || !field.within.last().is_some_and(|form| form.starts_with("Edit ")) {
        return false;
    }
    let said = words(&request.goal);
    // "Add Ann to my contacts", where a link says "New contact".
    let adds_to_the_list = |opener: &Control| {
        let is_its_list = |list: &Word| list.text.ends_with('s') && overlap(std::slice::from_ref(list), opener.label());
        creates(opener.label()) && opener.within != field.within && said.iter().any(is_its_list)
    };
    said.windows(3).any(|run| run[0].is_any("add create make") && run[1].is_any("a an") && run[2].is_any("new"))
        || verb(&said).is_some_and(|verb| {
            verb.is_any("create") || (verb.is_any("add") && request.controls.iter().any(adds_to_the_list))
        })
}

/// "Set a limit of 15" makes no record.
fn gives_an_amount(said: &[Word]) -> bool {
    said.windows(2).any(|pair| pair[0].is_any("of") && pair[1].is_number())
}

/// Whether it is a Save, where the run has only looked around and the goal does not ask for one.
pub(crate) fn saves_nothing(button: &Control, request: &DecisionRequest) -> bool {
    saves(button.label())
        && !request.steps.is_empty()
        && !has_begun(request)
        && !speaks_of(&request.goal, button.label(), "")
}

/// Whether it opens a form that the goal has no business in: one for another kind of thing, or for a record that is not named.
pub(crate) fn opens_a_strange_form(route: &Control, subject: &str, request: &DecisionRequest) -> bool {
    let (said, label) = (words(&request.goal), label_words(route.label()));
    if creates(route.label()) {
        // "Project" in "add a task to the project" is where it goes.
        let (thing, place) = said.split_at(
            said.iter().skip(2).position(|word| word.is_any("to in into under")).map_or(said.len(), |at| at + 2),
        );
        let is_the_place = |word: &Word| word.weight == 1.0 && is_among(word, place) && !is_among(word, thing);
        let makes = thing.iter().any(|word| word.is_any(MAKING))
            || thing.iter().take(3).any(|word| word.is_any("new"))
            || thing
                .windows(2)
                .any(|pair| pair[0].is_any(MAY_MAKE) && pair[1].is_any("a an up me") && !gives_an_amount(thing));
        return !makes || label.iter().skip(1).any(is_the_place);
    }
    // A menu's "Edit" is for the row whose menu it is.
    let is_in_a_menu = label.len() == 1 && route.within.is_empty() && !request.visited.is_empty();
    let edits_a_record =
        label.first().is_some_and(|word| word.is_any("edit")) && (is_in_a_menu || !route.within.is_empty());
    let is_at_hand = said.iter().any(|word| word.is_any("my this"));
    let is_anothers = match is_in_a_menu {
        true => !was_just_passed(subject, request),
        false => is_unmentioned(subject, None, route, request),
    };
    edits_a_record && !is_at_hand && (subject.is_empty() || is_anothers)
}

#[cfg(test)]
pub(super) mod tests {
    use usher_core::ControlName;

    use super::*;

    pub fn control(role: &str, name: &str) -> Control {
        Control {
            id: name.into(),
            role: role.into(),
            name: name.into(),
            editable: role == "textbox",
            ..Control::default()
        }
    }

    pub fn after_a_look(goal: &str, link: &str, controls: Vec<Control>) -> DecisionRequest {
        let link = ControlName::from(&control("link", link));
        let steps = vec![Served::new(String::new(), link.clone())];
        DecisionRequest { steps, visited: vec![link], ..DecisionRequest::new(goal, controls) }
    }

    #[test]
    fn a_change_is_not_made_by_following_a_link() {
        assert!(has_only_travelled(&after_a_look("Share the budget with Ann", "Budget", vec![])));
        assert!(has_only_travelled(&after_a_look("Archive the project Atlas", "Atlas", vec![])));
        assert!(has_not_renamed(&after_a_look("Rename Budget to Costs and publish it", "Publish", vec![])));
        assert!(!has_only_travelled(&after_a_look("Share the budget", "Share", vec![])));
        assert!(!has_only_travelled(&after_a_look("Switch to the calendar", "Calendar", vec![])));
        let switch = Control { checked: Some(true), ..control("switch", "Weekly digest") };
        assert!(!has_only_travelled(&after_a_look("Turn on the digest", "Preferences", vec![switch])));
    }

    #[test]
    fn a_new_record_is_not_typed_over_the_open_one() {
        let name = Control { within: vec!["Edit supplier".into()], ..control("textbox", "Name") };
        let overwrites =
            |goal| edits_another(&name, &DecisionRequest::new(goal, vec![control("link", "New supplier")]));
        assert!(overwrites("Add Orchid Ltd to our suppliers"));
        assert!(!overwrites("Add Ltd to the name of this supplier"));
    }

    #[test]
    fn a_few_words_are_not_served_by_any_link() {
        assert!(has_only_wandered(&after_a_look("Blue mugs", "About", vec![])));
        assert!(!has_only_wandered(&after_a_look("Blue mugs", "Mugs", vec![])));
    }

    #[test]
    fn a_screen_that_a_hunch_has_led_to_is_not_known_to_be_the_one() {
        assert!(has_arrived_by_chance(&after_a_look("Show me when I last signed in", "Time tracking", vec![])));
        assert!(!has_arrived_by_chance(&after_a_look("Show me the tracked time", "Time tracking", vec![])));
    }

    #[test]
    fn a_namesake_is_seen_where_each_button_is_named_for_its_row() {
        let menu = |user: &str, row: &str| Control {
            within: vec![row.into()],
            ..control("button", &format!("More for {user}"))
        };
        let menus = vec![menu("lee", "Ann Lee lee"), menu("moss", "Ann Moss moss")];
        let is_unclear =
            |goal| crate::language::fits_another_row(&menus[0], &DecisionRequest::new(goal, menus.clone()));
        assert!(is_unclear("Change Ann's email"));
        assert!(!is_unclear("Change Ann Lee's email"));
    }

    #[test]
    fn only_a_form_that_the_goal_needs_is_looked_into() {
        let is_strange =
            |goal, subject, route: Control| opens_a_strange_form(&route, subject, &DecisionRequest::new(goal, vec![]));
        let (new, edit) =
            (|| control("link", "New shelf"), || Control { within: vec!["Dune".into()], ..control("link", "Edit") });
        assert!(is_strange("Add a book to the Poetry shelf", "", new()));
        assert!(is_strange("Rename the Poetry shelf", "Poetry", new()));
        assert!(!is_strange("Add a shelf for poetry", "", new()));
        assert!(is_strange("Change the default loan period", "", edit()));
        assert!(is_strange("Change the year of Emma", "Emma", edit()));
        assert!(!is_strange("Change the year of Dune", "Dune", edit()));
        let in_the_menu_of =
            |row| opens_a_strange_form(&control("link", "Edit"), "Dune", &after_a_look("Rename Dune", row, vec![]));
        assert!(in_the_menu_of("#2") && !in_the_menu_of("More for Dune"));
    }
}
