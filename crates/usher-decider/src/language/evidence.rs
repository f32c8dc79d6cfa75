//! What the goal and the screen leave in no doubt, however unsure a model is.

use usher_core::{Control, DecisionRequest, Fill, consequence::creates};

use super::{
    Class, Mood, Relation, Word,
    grounds::{is_among, verb},
    label_words,
    mentions::passed,
    names_of, parts_of, relate, says_its_label,
    sequel::row_of_a_menu,
    starts_with_action, words,
};

const CHANGING: &str = "change rename retitle enter fill type put raise lower correct read say";
const OPERATING: &str = "click press tap choose select pick tick";
const NAMING: &str = "called named titled rename retitle";
const MAKING: &str = "add create make open raise";
pub(super) const MAX_VALUE_WORDS: usize = 4;
/// As in "a new urgent task".
const MAX_THING_WORDS: usize = 4;
pub(super) const SEVERAL: &str = "and all both every each everyone everything then also";

/// Whether the goal gives this value beside this one field's label, or is nothing but the two.
pub(crate) fn spells_out(part: &str, field: &Control, fill: &Fill, request: &DecisionRequest) -> bool {
    let Some(said) = words_for_the_field(part, fill, &field.hint, &request.goal) else { return false };
    let is_new =
        field.within.iter().any(|form| creates(form)) || request.steps.iter().any(|step| creates(&step.control.name));
    // In a new record each label speaks for itself. Elsewhere any other word may mean another record.
    let own = if is_new { last_two(&said) } else { within(part, &said, &request.goal) };
    let gives_a_name = own.iter().any(|word| word.is_any(NAMING));
    let is_said = |name: Vec<Word>| {
        let is_said = |word: &Word| is_among(word, own) || (gives_a_name && word.is_any("name title subject"));
        let is_next_to_it = !is_new || gives_a_name || own.last().is_some_and(|last| is_among(last, &name));
        is_next_to_it && !name.is_empty() && name.iter().all(is_said)
    };
    let is_named = |field: &&Control| field.editable && names_of(field).map(essentials).any(is_said);
    let explains_the_rest = |field: &&Control| {
        let passed = request.steps.iter().flat_map(|step| step.control.within.iter().chain([&step.control.name]));
        let around = field.within.iter().chain(passed).chain([&request.context.view]);
        let shown: Vec<Word> =
            around.flat_map(|text| words(text)).chain(names_of(field).flat_map(essentials)).collect();
        let is_explained = |word: &Word| {
            word.weight < 1.0
                || word.is_any(CHANGING)
                || is_among(word, &shown)
                || introduces(word, field.label(), &request.goal)
        };
        is_new || own.iter().all(is_explained)
    };
    request.controls.iter().filter(is_named).filter(explains_the_rest).map(|other| &other.id).eq([&field.id])
        && !field.is_search()
        && !request.steps.iter().any(|step| step.control.names(field))
}

/// Whether the word only says what kind of thing `name` is, as "file" does in "the file notes.txt".
fn introduces(word: &Word, name: &str, goal: &str) -> bool {
    name.contains([' ', '.']) && goal.contains(&format!("the {} {name}", word.text))
}

/// The words before a value, and a label after it. `None` unless it is plain where the value ends.
fn words_for_the_field(part: &str, fill: &Fill, unit: &str, goal: &str) -> Option<Vec<Word>> {
    let typed = if let Fill::Amount { said, .. } = fill { said } else { fill.text()? };
    let (lower, value) = (goal.to_lowercase(), typed.to_lowercase());
    let (before, after) = lower.split_once(&value).filter(|_| !value.is_empty())?;
    let (is_quoted, after) = (before.ends_with(['"', '“']), after.trim_start_matches(['"', '”']));
    let after = after.trim_start().strip_prefix(&unit.to_lowercase()).filter(|_| !unit.is_empty()).unwrap_or(after);
    // Words that go on may be another wish, or the value may go on past them.
    let is_short = words(&value).len() <= MAX_VALUE_WORDS && !value.contains(" and ") && !value.contains(" for ");
    let ends = after.trim_end_matches(['.', '!']).is_empty()
        || [", ", " and ", " with "].iter().any(|joint| after.starts_with(joint));
    // In "put 555 as my number" the label comes after.
    let label_after = after.strip_prefix(" as ").filter(|_| part == goal);
    // In "Summary: drinks and snacks", all that follows the label is the value.
    let is_dictated = before.ends_with(": ")
        && after.is_empty()
        && parts_of(goal).iter().skip(1).all(|part| part.verb.is_none())
        && !value.contains(": ")
        && !value.contains(", ");
    let is_whole =
        is_quoted || is_dictated || ((ends || label_after.is_some()) && (is_short || matches!(fill, Fill::Option(_))));
    is_whole.then(|| words(&format!("{before} {}", label_after.unwrap_or_default())))
}

/// The last word that says something, and the one before it.
fn last_two(said: &[Word]) -> &[Word] {
    said.iter().rposition(|word| word.weight > 0.0).map_or(&[], |last| &said[last.saturating_sub(1)..=last])
}

/// The words from where `part` starts in the goal.
fn within<'a>(part: &str, said: &'a [Word], goal: &str) -> &'a [Word] {
    let start = goal.to_lowercase().find(&part.to_lowercase()).unwrap_or_default();
    &said[said.partition_point(|word| word.span.start < start)..]
}

/// A label without its unit and its small words.
pub(super) fn essentials(label: &str) -> Vec<Word> {
    let mut label = label_words(label.split('(').next().unwrap_or_default());
    label.retain(|word| word.weight > 0.0);
    label
}

/// Whether this part says nothing but to turn this one switch on, or off, and it is not so yet.
pub(crate) fn flips_it(part: &str, switch: &Control, request: &DecisionRequest) -> bool {
    if switch.checked.is_none() {
        return false;
    }
    let parts = parts_of(&request.goal);
    let Some(part) = parts.iter().find(|one| request.goal[one.span.clone()] == *part) else { return false };
    let (said, cue) = (words(&request.goal), |word: &Word| word.is_any("on off enable disable"));
    let [wish] = part.words.iter().filter(|word| cue(word)).collect::<Vec<_>>()[..] else { return false };
    let is_named = |control: &&Control| {
        let (label, has) = (essentials(control.label()), |words: &[Word], word: &Word| {
            words.iter().any(|other| other.stem == word.stem)
        });
        let mut named =
            part.words.iter().filter(|word| word.weight > 0.0 && !cue(word) && !word.is_any("turn switch")).peekable();
        control.checked.is_some()
            && named.peek().is_some()
            && named.all(|word| has(&label, word))
            && label.iter().all(|word| has(&said, word) && !word.is(Class::Off))
    };
    parts.iter().all(|part| part.mood == Mood::Request && !part.is_remark())
        && switch.checked == Some(wish.is_any("off disable"))
        && !switch.role.ends_with("radio")
        && request.controls.iter().filter(is_named).map(|other| &other.id).eq([&switch.id])
        && !request.steps.iter().any(|step| step.control.names(switch))
}

/// Whether this part is a row's button and then that row's name, as "pause the Documents folder" is.
pub(crate) fn presses_it(part: &str, button: &Control, request: &DecisionRequest) -> bool {
    let (said, label) = (words(part), label_words(button.label()));
    let Some((deed, rest)) = said.split_at_checked(label.len()).filter(|_| !label.is_empty()) else { return false };
    let has = |text: &String, word: &Word| words(text).iter().any(|shown| shown.stem == word.stem);
    let is_a_kind = |word: &&Word| {
        let lists = request.controls.iter().filter(|link| link.current == Some(true)).map(|link| &link.name);
        let mut places = button.within.iter().rev().skip(1).chain([&request.context.view]).chain(lists);
        !word.is_proper(part) && places.any(|place| has(place, word))
    };
    let name: Vec<&Word> =
        rest.iter().filter(|word| !word.is_any("the my our by for from of")).filter(|word| !is_a_kind(word)).collect();
    let is_named = |row: &String| name.iter().all(|word| word.weight == 1.0 && has(row, word));
    // A row's menu often opens outside that row.
    let is_from_its_row = request.steps.last().and_then(|step| row_of_a_menu(&step.control)).is_some_and(is_named);
    // So does the card or the pane of a record that has just been pressed. "Seat" in "seat C4" says only what kind that is.
    let was_just_pressed = request.steps.last().is_some_and(|step| {
        let (shown, said) = (words(&step.control.name), name.iter().map(|word| &word.text));
        let kind = usize::from(name.len() > shown.len() && !name[0].is_proper(part));
        let is_a_record = !step.part.is_empty() && !shown.iter().all(|word| word.text.chars().all(char::is_numeric));
        is_a_record && step.state != Some(false) && said.skip(kind).eq(shown.iter().map(|word| &word.text))
    });
    let is_its_row = |control: &&Control| {
        name.is_empty() || control.within.last().map_or(is_from_its_row || was_just_pressed, is_named)
    };
    (matches!(button.role.as_str(), "button" | "menuitem") || (button.role == "link" && starts_with_action(button)))
        && button.pressed.is_none()
        && (!name.is_empty() || button.within.is_empty())
        && deed.iter().zip(&label).all(|(said, shown)| said.text == shown.text)
        && request
            .controls
            .iter()
            .filter(|other| other.label() == button.label())
            .filter(is_its_row)
            .map(|other| &other.id)
            .eq([&button.id])
        && !request.steps.iter().any(|step| step.part == part && step.control.name == button.label())
}

/// Whether this part says how to operate the one control of this name, as "under Printers choose Zebra" does.
pub(crate) fn dictates_it(part: &str, target: &Control, request: &DecisionRequest) -> bool {
    let said = words(part);
    let Some(verb) = said.iter().position(|word| word.is_any(OPERATING)) else { return false };
    let is_of_the_name = |word: &&Word| !word.is_any("the on card tile button option item");
    let around: Vec<Word> = target.within.iter().chain(passed(request)).flat_map(|text| words(text)).collect();
    let mut name: Vec<&Word> = said[verb + 1..].iter().filter(is_of_the_name).collect();
    // "Delivery" in "choose Express delivery" is the heading over the cards.
    let heading = words(target.within.last().unwrap_or(&request.context.view));
    let is_a_kind = |last: &mut &Word| {
        matches!(&heading[..], [only] if only.stem == last.stem) && !is_among(last, &words(target.label()))
    };
    let names_its_kind = name.len() > 1 && name.pop_if(is_a_kind).is_some();
    // A card's name goes on after its title.
    let bears_it = |control: &&Control| {
        let label = label_words(control.label());
        let is_whole = label.len() == name.len()
            || (control.guessed && (name.len() > 1 || names_its_kind) && label.len() > name.len());
        is_whole && !name.is_empty() && name.iter().zip(&label).all(|(said, shown)| said.text == shown.text)
    };
    let is_there = || {
        let place = &said[..verb];
        place.first().is_none_or(|first| first.is_any("under in on"))
            && place
                .iter()
                .all(|word| word.weight < 1.0 || word.is_any("under tab section menu") || is_among(word, &around))
    };
    !target.editable
        && target.checked.or(target.pressed).or(target.selected) != Some(true)
        && request.controls.iter().filter(bears_it).map(|other| &other.id).eq([&target.id])
        && is_there()
        && !request.steps.iter().any(|step| step.control.names(target))
}

/// Whether this part sets the one drawn list that it names, with its row if it has namesakes, and that list has yet to be opened.
pub(crate) fn opens_its_list(part: &str, list: &Control, request: &DecisionRequest) -> bool {
    let Some((head, _)) = part.rsplit_once(" to ").filter(|_| list.role == "combobox" && !list.editable) else {
        return false;
    };
    let said = words(head);
    let is_named = |other: &&Control| {
        let (label, row) = (essentials(other.label()), words(other.within.last().map_or("", String::as_str)));
        let has = |shown: &[Word], word: &Word| shown.iter().any(|own| own.stem == word.stem);
        !label.is_empty()
            && label.iter().all(|word| has(&said, word))
            && said.iter().skip(1).all(|word| word.weight < 1.0 || has(&label, word) || has(&row, word))
    };
    said.first().is_some_and(|verb| verb.is_any("set change"))
        && list.expanded == Some(false)
        && request
            .controls
            .iter()
            .filter(|other| other.label() == list.label())
            .filter(is_named)
            .map(|other| &other.id)
            .eq([&list.id])
        && !request.steps.iter().any(|step| step.control.name == list.label())
}

/// Whether it is the one "New …" or "Add …" for what the goal makes, and no field for that is in sight yet.
pub(crate) fn opens_its_form(button: &Control, request: &DecisionRequest) -> bool {
    let said = words(&request.goal);
    let Some(start) = verb(&said).filter(|verb| verb.is_any(MAKING)).map(|verb| verb.span.start) else { return false };
    let after = said.into_iter().filter(|word| word.span.start > start).take(MAX_THING_WORDS);
    let thing: Vec<Word> = after.take_while(|word| !word.is_any("to in into for on") && !word.is_any(NAMING)).collect();
    let makes_it = |button: &Control| match &label_words(button.label())[..] {
        [deed, .., noun] => {
            let is_with_fields =
                |field: &Control| field.editable && !field.is_search() && field.within == button.within;
            deed.is_any("new add create")
                && is_among(noun, &thing)
                && !button.editable
                && !request.controls.iter().any(is_with_fields)
        }
        _ => false,
    };
    thing.first().is_some_and(|article| article.is_any("a an new"))
        && request.steps.iter().all(|step| step.control.role == "link" && !creates(&step.control.name))
        && request.controls.iter().filter(|other| makes_it(other)).map(|other| &other.id).eq([&button.id])
}

/// Whether the screen shows that the run's last step has met the goal.
pub(crate) fn is_evidently_done(request: &DecisionRequest) -> bool {
    is_renamed(request) || is_picked(request) || is_removed(request)
}

/// Whether the goal ends with a new name, which the field that was just given it now goes by, or its entry in a tree.
fn is_renamed(request: &DecisionRequest) -> bool {
    request.steps.last().is_some_and(|step| {
        let bears_it = |field: &Control| (field.editable || field.role == "treeitem") && field.label() == step.value;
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
    let view = words(&request.context.view);
    let is_of_it = |word: &Word| {
        word.weight < 1.0
            || means_it(word)
            || is_among(word, &record)
            || is_among(word, &view)
            || introduces(word, row, &request.goal)
    };
    // A dialog would hide the other rows, and the search that has left none.
    let shows_the_list = |control: &Control| {
        (control.label() == pressed.name && !control.within.is_empty())
            || (control.is_search() && request.steps.iter().any(|step| step.control.names(control)))
    };
    let is_in_that_row = |control: &Control| control.within.last().is_some_and(|shown| said_by_both(shown, row, &said));
    pressed.role == "button"
        && verb(&said)
            .is_some_and(|verb| verb.is_any("delete remove archive dismiss revoke approve reject") && means_it(verb))
        && said.iter().all(|word| is_of_it(word) && !word.is_any(SEVERAL))
        && request.controls.iter().any(shows_the_list)
        && !request.controls.iter().any(is_in_that_row)
}

/// Whether `shown` has every word of `row` that the goal says.
fn said_by_both(shown: &str, row: &str, said: &[Word]) -> bool {
    let shown = words(shown);
    words(row).iter().filter(|word| is_among(word, said)).all(|word| shown.iter().any(|other| other.text == word.text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rows_button_is_spelt_out_only_by_its_label_and_its_rows_name() {
        let button =
            |row: &str| Control { within: vec!["Folders".into(), row.into()], ..Control::new(row, "button", "Pause") };
        let presses = |goal| {
            let request = DecisionRequest::new(goal, ["Tax papers", "Tax photos", "Music"].map(button).into());
            presses_it(goal, &request.controls[0], &request)
        };
        assert!(presses("pause Tax papers") && presses("pause the papers folder"));
        for goal in
            ["pause Tax", "pause the folder", "pause Music", "pause Tax papers tonight", "do not pause Tax papers"]
        {
            assert!(!presses(goal), "{goal}");
        }
    }

    #[test]
    fn a_lone_button_is_for_the_record_that_was_just_pressed() {
        let presses = |goal: &str, pressed| {
            let steps = vec![usher_core::Served::new(goal.to_owned(), (&Control::new("", "link", pressed)).into())];
            let request =
                DecisionRequest { steps, ..DecisionRequest::new(goal, vec![Control::new("c1", "button", "Follow")]) };
            presses_it(goal, &request.controls[0], &request)
        };
        assert!(presses("follow Gwen Tanaka", "Gwen Tanaka") && presses("follow thread B4", "B4"));
        assert!(!presses("follow Gwen Tanaka", "Gwen Novak") && !presses("follow thread 2", "2"));
    }
}
