//! Widgets that a library draws in place of a native field.

use super::{Found, beside};
use crate::{
    aria::{self, Audience, Role},
    page::{Flag, Id, Page, Tag},
};

/// How deep in its widget a control may lie.
const MAX_DEPTH: usize = 4;

/// The hidden field that stands just before the widget which holds `id`.
fn original(page: &Page, id: Id) -> Option<Id> {
    let is_hidden_field =
        |field: &Id| matches!(page.tag(*field), Tag::Select | Tag::Textarea) && !page.presence(*field).is_exposed();
    // The first thing in a widget that has something before it is a part, and not the widget.
    page.lineage(id).take(MAX_DEPTH).find_map(|widget| page.element_before(widget)).filter(is_hidden_field)
}

/// Gives a widget the name of the field that it stands for. What it shows is that field's value.
pub(super) fn describe(page: &Page, found: &mut Found) {
    let Some(field) = original(page, found.id) else { return describe_a_dropdown(page, found) };
    let name = aria::name(page, field, Audience::Agent, false).0;
    let is_its_kind = found.editable == (page.tag(field) == Tag::Textarea);
    if name.is_empty() || !is_its_kind {
        return;
    }
    found.name = name;
    if page.tag(field) == Tag::Select {
        (found.role, found.state.expanded) = (Role::ComboBox, found.state.expanded.or(Some(false)));
    }
}

/// The list and the name of a select that has no field behind it: a `value` that follows a label, with plain items after it.
fn dropdown(page: &Page, value: Id) -> Option<(Id, String)> {
    let has_items = |list: Id| page.elements(list).filter(|item| page.has_text(*item)).nth(1).is_some();
    let is_a_list = |list: &Id| {
        // One of several cards is followed by its like.
        let build = |one: Id| (page.element(one).local_name(), page.classes(one));
        let is_another_card = build(*list) == build(value) || page.flag(*list, Flag::HasHandler);
        std::iter::once(*list).chain(page.elements(*list)).any(has_items) && !is_another_card
    };
    let (widget, name) = beside::caption(page, value)?;
    page.element_after(value)
        .filter(|_| widget != value && page.tag(widget) != Tag::Dd)
        .filter(is_a_list)
        .zip(Some(name))
}

fn describe_a_dropdown(page: &Page, found: &mut Found) {
    let follows_a_value = |list: Id| page.element_before(list).is_some_and(|value| dropdown(page, value).is_some());
    // A wrapper that takes the focus starts with the value.
    let mut firsts =
        std::iter::successors(Some(found.id), |outer| page.elements(*outer).next()).take(3).filter(|_| found.guessed);
    if let Some((value, (list, name))) = firsts.find_map(|value| Some((value, dropdown(page, value)?))) {
        found.face = value;
        (found.name, found.role, found.state.expanded) = (name, Role::ComboBox, Some(page.presence(list).is_shown()));
    } else if found.guessed && page.ancestors(found.id).take(2).any(follows_a_value) {
        found.role = Role::Option;
    }
}

/// A read-only field in a wrapper that is called a select shows that select's choice, and opens it.
pub(super) fn describe_a_picker(page: &Page, found: &mut Found) {
    let is_a_select = |outer: Id| {
        page.flag(outer, Flag::HasHandler)
            && page.classes(outer).split(' ').any(|class| class == "select" || class.ends_with("-select"))
    };
    if found.role == Role::TextBox && found.state.read_only && page.lineage(found.id).take(MAX_DEPTH).any(is_a_select) {
        (found.role, found.state.expanded, found.state.read_only) = (Role::ComboBox, Some(false), false);
    }
}

/// Whether it only shows what the combobox around it holds.
pub(super) fn is_a_drawn_value(page: &Page, found: &Found) -> bool {
    found.role == Role::TextBox
        && !found.editable
        && page.parent(found.id).is_some_and(|parent| page.role(parent) == Role::ComboBox)
}
