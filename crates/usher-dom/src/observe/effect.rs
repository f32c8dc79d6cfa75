//! What operating a control can do.

use usher_core::{
    Effect, Node, Risk,
    consequence::{is_grave_in_dialog, is_grave_name},
};

use super::hint;
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Id, Page, Tag},
};

/// A dialog with more text than this is a workspace, not a question.
const MAX_QUESTION_BYTES: usize = 600;
const MAX_QUESTION_NODES: usize = 300;

pub(super) fn risk(page: &Page, id: Id) -> Risk {
    page.attr(id, Attr::UsherRisk).and_then(Risk::from_word).unwrap_or_default()
}

/// Whether the host marked it, or something around it, as needing confirmation.
pub(super) fn is_guarded(page: &Page, id: Id) -> bool {
    matches!(risk(page, id), Risk::External | Risk::Destructive)
        || page
            .lineage(id)
            .any(|outer| page.has(outer, Attr::UsherConfirm) && !page.attr_is(outer, Attr::UsherConfirm, "false"))
}

pub(super) fn effect(page: &Page, id: Id, node: &Node) -> Effect {
    let role = page.role(id);
    // A switch called "Send reminders" sends nothing, and can be switched back.
    let is_a_setting = node.editable || role.is_checkable() || role == Role::Tab;
    let opens =
        node.state.expanded.is_some() || page.said(id, Attr::AriaHasPopup).is_some_and(|popup| popup != "false");
    if is_guarded(page, id) {
        Effect::Guarded
    } else if !is_a_setting
        && (is_grave_name(node.label())
            || is_grave_name(&node.hint)
            || answers_a_warning(page, id, node)
            || [Attr::DataMethod, Attr::DataTurboMethod].iter().any(|method| page.attr_is(id, *method, "delete")))
    {
        Effect::Consequential
    } else if (node.href.is_some() && !role.is_checkable() && role != Role::Button && node.state.pressed.is_none())
        || role == Role::Tab
        || (opens && !node.editable && !role.is_checkable())
        || risk(page, id) == Risk::Read
    {
        Effect::Navigation
    } else {
        Effect::Write
    }
}

fn answers_a_warning(page: &Page, id: Id, node: &Node) -> bool {
    let Some(dialog) = page.ancestors(id).find(|outer| page.role(*outer).is_dialog()) else { return false };
    let mut question = aria::name(page, dialog, Audience::Agent, false).0;
    let is_prose = |text: &Id| {
        page.tag(*text) == Tag::Text
            && page.presence(*text).is_shown()
            && !page.ancestors(*text).take(4).any(|outer| page.role(outer).is_widget() || page.tag(outer) == Tag::Label)
    };
    let prose: Vec<&str> = page
        .descendants(dialog)
        .take(if page.descendants(dialog).len() <= MAX_QUESTION_NODES { usize::MAX } else { 0 })
        .filter(is_prose)
        .map(|text| page.value(text).trim_ascii())
        .collect();
    if prose.iter().map(|text| text.len()).sum::<usize>() <= MAX_QUESTION_BYTES {
        question.extend(prose.into_iter().flat_map(|text| [" ", text]));
    }
    !hint::is_symbol(node.label()) && is_grave_in_dialog(node.label(), &question)
}

/// The path that a link leads to, when following it only shows another page of this app.
pub(super) fn route_of(page: &Page, id: Id, base: &str, origin: &str) -> Option<String> {
    let href = page.attr(id, Attr::Href).filter(|href| !matches!(*href, "" | "#" | "#!"))?;
    if page.has(id, Attr::Download)
        || page.has(id, Attr::DataMethod)
        || page.has(id, Attr::DataTurboMethod)
        || page.attr_is(id, Attr::Target, "_blank")
    {
        return None;
    }
    let url = web_sys::Url::new_with_base(href, base).ok().filter(|url| url.origin() == origin)?;
    Some(url.pathname() + &url.search() + &url.hash())
}

/// The button that Enter presses in a field.
pub(crate) fn default_button(page: &Page, field: Id) -> Option<Id> {
    let form = page.form(field).filter(|_| page.tag(field) == Tag::Input)?;
    let submits = |id: &Id| {
        page.is_input(*id, "submit image")
            || (page.tag(*id) == Tag::Button && !page.attr_in(*id, Attr::Type, "button reset"))
    };
    let outside = if page.has(form, Attr::Id) { page.having(&[Attr::Form], &[], &[]) } else { Vec::new() };
    page.descendants(form).chain(outside).filter(submits).find(|button| page.form(*button) == Some(form))
}

/// What Enter can do in a field: whatever its form's default button does, and that button's action or id.
pub(super) fn submission(page: &Page, field: Id) -> Option<(Effect, Option<&str>)> {
    let button = default_button(page, field)?;
    let node = Node { name: aria::name(page, button, Audience::Agent, false).0, ..Node::default() };
    let effect = if page.presence(button).ignored { Effect::Guarded } else { effect(page, button, &node) };
    Some((
        effect,
        [Attr::UsherAction, Attr::UsherId, Attr::UsherKey, Attr::Id]
            .into_iter()
            .find_map(|attr| page.said(button, attr)),
    ))
}
