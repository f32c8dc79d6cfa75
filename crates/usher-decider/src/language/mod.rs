//! What can be read from English without a model: words, the parts of a request, and values.

mod amounts;
mod lexicon;
mod mentions;
mod parts;
mod question;
mod talk;
mod units;
mod values;
mod words;

use usher_core::Control;

#[cfg_attr(not(feature = "embedded"), allow(unused_imports))]
pub(crate) use self::{
    lexicon::{Class, Relation, relate},
    mentions::{is_half_of_its_row, is_out_of_sight, is_unmentioned},
    parts::{Joint, Mood, Part, dictation, split},
    question::question,
    talk::talk,
    units::{Unit, unit},
    values::{Value, exact_value, named_value, option_named, quotations, value_for, without_courtesies},
    words::{Word, label_words, words},
};

/// Whether a control only shows something else: a link, a tab, or whatever opens a menu or a section.
pub(crate) fn is_route(control: &Control) -> bool {
    let opens = matches!(control.role.as_str(), "link" | "tab" | "treeitem") || control.expanded.is_some();
    opens && !control.editable && control.checked.is_none() && !usher_core::consequence::is_grave_name(control.label())
}

/// Whether the words ask to add something, which must not erase what is there.
pub(crate) fn adds(text: &str) -> bool {
    let parts = split(text, &|_, _| true, &|_| false);
    parts.first().is_some_and(|part| part.verb.is_some_and(|verb| part.words[verb].is_any("add append leave insert")))
}

/// Whether its label is a verb that does more than show, as on a link called "Archive".
pub(crate) fn starts_with_action(control: &Control) -> bool {
    let leads_to_a_form =
        |word: &Word| word.is_any("add create edit change configure search compose filter sort name list");
    label_words(control.label())
        .first()
        .is_some_and(|word| word.is(Class::Verb) && !word.is(Class::Going) && !leads_to_a_form(word))
}
