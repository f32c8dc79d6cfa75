//! What can be read from English without a model: words, the parts of a request, and values.

mod amounts;
mod asides;
mod choice;
mod contrast;
mod evidence;
mod grounds;
mod lexicon;
mod mentions;
mod namesakes;
mod open_field;
mod parts;
mod question;
mod records;
mod remainder;
mod sequel;
mod states;
mod steering;
mod stray_values;
mod talk;
mod timing;
mod units;
mod values;
mod words;

use usher_core::Control;

#[cfg_attr(not(feature = "embedded"), allow(unused_imports))]
pub(crate) use self::{
    asides::{only_remarks, only_wish},
    choice::{chosen_by_a_word, chosen_by_name, chosen_by_place, rules_one_out, singles_out},
    contrast::{is_in_an_excepted_list, option_at_the_end, rules_out},
    evidence::{dictates_it, flips_it, is_evidently_done, opens_its_form, opens_its_list, presses_it, spells_out},
    grounds::{
        cannot_delete, cannot_rename, cannot_take_the_number, edits_another, has_arrived_by_chance,
        has_left_its_record, has_not_renamed, has_only_travelled, has_only_wandered, opens_a_strange_form,
        saves_nothing, speaks_of,
    },
    lexicon::{Class, Relation, relate},
    mentions::{
        acts_on_more, bears_the_name, drops_a_value, first_name_in, is_at_an_untouched_form, is_for_the_user_instead,
        is_half_of_its_row, is_out_of_sight, is_unmentioned, leads_to, means_another_option, owner_in, repeats_a_value,
        says_each_word, says_its_label, without_its_owning,
    },
    namesakes::{
        fits_another_row, is_an_unspoken_deed, is_anothers_menu, is_in_any_row, is_in_any_rows_menu,
        move_doors_to_the_named_row, tied_labels, tied_options, tied_rows,
    },
    open_field::{field_called, field_left_open, field_to_show, names_a_stranger},
    parts::{Joint, Mood, Part, dictation, parts_of, split},
    question::{about_a_record, aspect_of, question, spelled_out_question, supposes, takes_yes_or_no},
    records::{joined_name, record_called, record_to_open, stop_before, telling_words},
    remainder::{has_begun, has_made_its_change, keeping, leaves_something_out, part_that_gives, untouched_part},
    sequel::{
        button_after_a_choice, concludes_the_choice, follows_its_path, menu_of_the_entry, option_out_of_sight,
        picks_its_submenu, searches_the_list, takes_the_new_name,
    },
    states::{has_an_unknown_state, leaves_another_on},
    steering::steers,
    stray_values::{
        comes_from_a_reason, crumbs, destination_in, fills_a_stranger, is_more_than_a_number, is_the_records_name,
        passes_over_a_field, past_the_old_name, runs_on, spends_a_value_again, stops_short,
    },
    talk::{evades, in_another_row, one_more, talk, undone_thing, value_in},
    timing::Timing,
    units::{Unit, unit},
    values::{Value, exact_value, named_value, narrowed, option_named, quotations, value_for, without_courtesies},
    words::{Word, label_words, words},
};

const MAX_REMARKS: usize = 3;

/// Whether a control only shows something else: a link, a tab, or whatever opens a menu or a section.
pub(crate) fn is_route(control: &Control) -> bool {
    let opens = matches!(control.role.as_str(), "link" | "tab" | "treeitem") || control.expanded.is_some();
    opens && !control.editable && control.checked.is_none() && !usher_core::consequence::is_grave_name(control.label())
}

/// Whether it only selects its row, which does nothing by itself.
pub(crate) fn ticks_a_row(control: &Control) -> bool {
    control.checked.is_some() && control.label().split(' ').next() == Some("Select")
}

/// What a control is called. A field whose label is a question, such as "When?", goes by the noun in its hint too.
pub(crate) fn names_of(control: &Control) -> impl Iterator<Item = &str> {
    let is_a_question = control.editable && control.name.trim_end_matches([' ', '*']).ends_with('?');
    [control.label()].into_iter().chain(is_a_question.then_some(control.hint.as_str()))
}

/// Whether the words ask to add something, which must not erase what is there.
pub(crate) fn adds(text: &str) -> bool {
    let parts = split(text, &|_, _| true, &|_| false);
    parts.first().is_some_and(|part| part.verb.is_some_and(|verb| part.words[verb].is_any("add append leave insert")))
}

/// Whether some part of the goal asks for something or about something, and does not only forbid or remark.
pub(crate) fn wants_something(goal: &str) -> bool {
    let parts = split(goal, &|_, _| true, &|_| false);
    parts.iter().any(|part| matches!(part.mood, Mood::Request | Mood::Question) && !part.is_remark())
}

/// Whether it forbids what it speaks of, or sets a condition: "never turn that off", "undo it if she complains".
pub(crate) fn holds_back(goal: &str) -> bool {
    let forbids = |part: &Part| part.mood == Mood::Negated && part.verb.is_some() && part.says("on off undo revert");
    let sets_a_condition = |part: &Part| part.verb.is_some() && part.says("if unless") && !part.says("you");
    parts_of(goal).iter().any(|part| forbids(part) || sets_a_condition(part))
}

/// Whether any of it says no, or sets a condition.
pub(crate) fn forbids(goal: &str) -> bool {
    words(goal).iter().any(|word| word.is(Class::Negation) || word.is_any("unless except")) || holds_back(goal)
}

/// The message, and then what is left of it after each opening remark, as "undo that" is of "Too slow. Undo that."
fn past_remarks(message: &str) -> impl Iterator<Item = &str> {
    let orders = |text: &str| {
        let parts = parts_of(text);
        parts.iter().any(|part| part.mood == Mood::Request && part.verb.is_some() && !part.is_remark())
    };
    let pauses = message.match_indices([',', '.', ':', '!', ';']).map(|(at, _)| at + 1);
    let pauses = pauses.filter(|at| message[*at..].starts_with(' ')).take(MAX_REMARKS);
    std::iter::once(message).chain(pauses.take_while(move |at| !orders(&message[..*at])).map(|at| &message[at..]))
}

/// Whether its label is a verb that does more than show, as on a link called "Archive". "Email settings" is a place.
pub(crate) fn starts_with_action(control: &Control) -> bool {
    let leads_to_a_form =
        |word: &Word| word.is_any("add create edit change configure search compose filter sort name list");
    let label = label_words(control.label());
    label.first().is_some_and(|word| word.is(Class::Verb) && !word.is(Class::Going) && !leads_to_a_form(word))
        && !label.last().is_some_and(|word| word.is_any("settings preferences options management"))
}
