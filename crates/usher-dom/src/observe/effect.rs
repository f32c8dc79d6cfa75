//! What operating a control can do.

use usher_core::{
    Effect, Node, Risk,
    consequence::{backs_out, is_a_writing_address, is_grave_in_dialog, is_grave_name},
};

use super::hint;
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Id, Page, Tag},
};

/// A dialog with more text than this is a workspace, not a question.
const MAX_QUESTION_BYTES: usize = 600;
const MAX_QUESTION_NODES: usize = 300;
/// Fewer may be the answers to a quiz.
const MIN_LETTERS: usize = 8;
/// An older pager is a table within a table's row.
const PAGER_DEPTH: usize = 6;

pub(super) fn risk(page: &Page, id: Id) -> Risk {
    page.attr(id, Attr::UsherRisk).and_then(|risk| risk.parse().ok()).unwrap_or_default()
}

/// The host's word on it or on something around it. The nearer mark wins, and of two on one element the graver.
fn marked(page: &Page, id: Id) -> Option<Effect> {
    let says = |outer: Id, attr| page.has(outer, attr) && !page.attr_is(outer, attr, "false");
    let mark = |outer: Id| {
        says(outer, Attr::UsherConfirm)
            .then_some(Effect::Guarded)
            .or(says(outer, Attr::UsherSafe).then_some(Effect::Safe))
    };
    (risk(page, id) >= Risk::External).then_some(Effect::Guarded).or_else(|| page.lineage(id).find_map(mark))
}

pub(super) fn effect(page: &Page, id: Id, node: &Node) -> Effect {
    let unmarked = || match () {
        () if says_it_is_grave(page, id, node) => Effect::Consequential,
        () if only_navigates(page, id, node) => Effect::Navigation,
        () if is_harmless_by_its_place(page, id, node) => Effect::Safe,
        () => Effect::Write,
    };
    match marked(page, id) {
        Some(Effect::Safe) => unmarked().min(Effect::Safe),
        Some(mark) => mark,
        None => unmarked(),
    }
}

fn says_it_is_grave(page: &Page, id: Id, node: &Node) -> bool {
    // A switch called "Send reminders" sends nothing by itself, so its words are left to the model.
    let is_a_setting = node.editable || page.role(id).is_checkable() || page.role(id) == Role::Tab;
    !is_a_setting
        && (is_grave_name(node.label())
            || is_grave_name(&node.hint)
            || answers_a_warning(page, id, node)
            || [Attr::DataMethod, Attr::DataTurboMethod].iter().any(|method| page.attr_is(id, *method, "delete")))
}

fn only_navigates(page: &Page, id: Id, node: &Node) -> bool {
    let role = page.role(id);
    let opens =
        node.state.expanded.is_some() || page.said(id, Attr::AriaHasPopup).is_some_and(|popup| popup != "false");
    let here = || web_sys::window().and_then(|window| window.location().href().ok()).unwrap_or_default();
    let writes = || page.attr(id, Attr::Href).is_some_and(|address| is_a_writing_address(address, here));
    (node.href.is_some() && !writes() && !role.is_checkable() && role != Role::Button && node.state.pressed.is_none())
        || role == Role::Tab
        || (opens && !node.editable && !role.is_checkable())
        || risk(page, id) == Risk::Read
        || (!node.editable
            && node.turns_the_page()
            && (node.label().to_lowercase().contains("older") || follows_a_list(page, id)))
        || (!node.editable && node.label().parse::<u16>().is_ok() && is_in_a_pager(page, id))
        || (is_in_an_index(page, id)
            && matches!(page.attr(id, Attr::Href), Some("#"))
            && !page.has(id, Attr::DataMethod))
}

/// One of the links "A", "B", "C" over a list.
fn is_in_an_index(page: &Page, id: Id) -> bool {
    let is_a_letter = |link: Id| {
        page.tag(link) == Tag::A
            && page.descendants(link).len() == 1
            && matches!(page.value(link + 1).as_bytes(), [b'A'..=b'Z'])
    };
    let is_the_index = |outer: Id| page.descendants(outer).filter(|other| is_a_letter(*other)).count() >= MIN_LETTERS;
    is_a_letter(id) && page.ancestors(id).take(2).any(is_the_index)
}

fn is_in_a_pager(page: &Page, id: Id) -> bool {
    let has_only_numbers = |outer: Id| {
        page.descendants(outer)
            .all(|inner| page.tag(inner) != Tag::Text || !page.value(inner).contains(char::is_alphabetic))
    };
    let around = page
        .ancestors(id)
        .take(PAGER_DEPTH)
        .enumerate()
        .take_while(|(depth, outer)| *depth < 3 || has_only_numbers(*outer));
    around.map(|(_, outer)| outer).any(|outer| {
        let said = page.classes(outer) + &page.attr(outer, Attr::AriaLabel).unwrap_or_default().to_lowercase();
        said.contains("pagina") || said.contains("pager")
    })
}

/// "Next" under a list turns its page. Under a form it may save a step of a wizard.
fn follows_a_list(page: &Page, id: Id) -> bool {
    let is_a_row =
        |inner: &Id| matches!(page.role(*inner), Role::Row | Role::ListItem | Role::Article) && page.has_text(*inner);
    let is_to_fill_in = |inner: Id| {
        let is_for_the_list = page.role(inner) == Role::SearchBox
            || page.tag(inner) == Tag::Select
            || page.ancestors(inner).any(|outer| is_a_row(&outer) || page.tag(outer) == Tag::Thead);
        let is_a_search = || aria::name(page, inner, Audience::Agent, false).0.to_lowercase().contains("search");
        (super::kind::takes_value(page, inner) || page.is_input(inner, "radio"))
            && page.presence(inner).is_shown()
            && !is_for_the_list
            && !is_a_search()
    };
    let around = page.ancestors(id).take(6).find(|outer| page.descendants(*outer).filter(is_a_row).nth(2).is_some());
    let submits = page.form(id).is_some() && page.tag(id) != Tag::A && !page.attr_is(id, Attr::Type, "button");
    !submits && around.is_some_and(|outer| !page.descendants(outer).any(is_to_fill_in))
}

/// A search, a dialog's way out, and text that stays a draft until its form's button is pressed.
fn is_harmless_by_its_place(page: &Page, id: Id, node: &Node) -> bool {
    let is_a_draft = || page.role(id) == Role::TextBox && node.submit_effect.is_some();
    let is_a_way_out = || backs_out(node.label()) && page.ancestors(id).any(|outer| page.role(outer).is_dialog());
    if node.editable { node.to_control().is_search() || is_a_draft() } else { is_a_way_out() }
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
    submit_button(page, page.form(field).filter(|_| page.tag(field) == Tag::Input)?)
}

/// The first button that submits a form.
pub(super) fn submit_button(page: &Page, form: Id) -> Option<Id> {
    let submits = |id: &Id| {
        page.is_input(*id, "submit image")
            || (page.tag(*id) == Tag::Button && !page.attr_in(*id, Attr::Type, "button reset"))
    };
    let outside = if page.has(form, Attr::Id) { page.having(&[Attr::Form], &[], &[]) } else { Vec::new() };
    page.descendants(form).chain(outside).filter(submits).find(|button| page.form(*button) == Some(form))
}

/// What Enter can do in a field: whatever its form's default button does, and that button's action or id.
pub(super) fn submission(page: &Page, field: Id) -> Option<(Effect, Option<&str>)> {
    default_button(page, field).map(|button| sending(page, button))
}

/// The same for a form's button.
pub(super) fn sending(page: &Page, button: Id) -> (Effect, Option<&str>) {
    let node = Node { name: aria::name(page, button, Audience::Agent, false).0, ..Node::default() };
    let effect = if page.presence(button).ignored { Effect::Guarded } else { effect(page, button, &node) };
    let names = [Attr::UsherAction, Attr::UsherId, Attr::UsherKey, Attr::Id];
    (effect, names.into_iter().find_map(|attr| page.said(button, attr)))
}
