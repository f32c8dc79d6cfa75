//! Widgets that a library draws in place of a native field, which it hides.

use super::Found;
use crate::{
    aria::{self, Audience, Role},
    page::{Id, Page, Tag},
};

/// How deep in its widget a control may lie.
const MAX_DEPTH: usize = 4;

/// The hidden field that stands just before the widget which holds `id`.
fn original(page: &Page, id: Id) -> Option<Id> {
    let before = |widget: Id| {
        let siblings = page.children(page.parent(widget)?).take_while(|sibling| *sibling != widget);
        siblings.filter(|sibling| page.tag(*sibling) != Tag::Text).last()
    };
    let is_hidden_field =
        |field: &Id| matches!(page.tag(*field), Tag::Select | Tag::Textarea) && !page.presence(*field).is_exposed();
    // The first thing in a widget that has something before it is a part, and not the widget.
    page.lineage(id).take(MAX_DEPTH).find_map(before).filter(is_hidden_field)
}

/// Gives a widget the name of the field that it stands for. What it shows is that field's value.
pub(super) fn describe(page: &Page, found: &mut Found) {
    let Some(field) = original(page, found.id) else { return };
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

/// Whether it only shows what the combobox around it holds.
pub(super) fn is_a_drawn_value(page: &Page, found: &Found) -> bool {
    found.role == Role::TextBox
        && !found.editable
        && page.parent(found.id).is_some_and(|parent| page.role(parent) == Role::ComboBox)
}
