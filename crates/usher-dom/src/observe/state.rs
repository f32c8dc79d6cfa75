//! What state a control is in, by its markup or else by its class.

use usher_core::State;

use super::kind::{is_row, takes_value};
use crate::{
    aria::Role,
    page::{Attr, Flag, Id, Page, Tag},
};

/// The most nodes around a drawn switch in which its twin is looked for.
const MAX_NODES_TO_A_TWIN: usize = 200;

/// What an icon that is filled or hollow may be called.
const MARKS: &str = "bookmark star favourite favorite like pin follow watch";

/// The most nodes beside a button that are looked at for its state.
pub(super) const MAX_PEERS: usize = 24;

pub(super) fn state(page: &Page, id: Id, role: Role) -> State {
    let tristate = |attr| match page.attr(id, attr) {
        Some(value) if value.eq_ignore_ascii_case("true") => Some(true),
        Some(value) if value.eq_ignore_ascii_case("false") => Some(false),
        _ => None,
    };
    let checked = match () {
        () if page.is_input(id, "checkbox radio") => {
            (!page.flag(id, Flag::Mixed)).then(|| page.flag(id, Flag::Checked))
        }
        () if role.is_checkable() && !page.attr_is(id, Attr::AriaChecked, "mixed") => {
            Some(tristate(Attr::AriaChecked) == Some(true))
        }
        () => tristate(Attr::AriaChecked),
    };
    let details = page.parent(id).filter(|parent| page.tag(id) == Tag::Summary && page.tag(*parent) == Tag::Details);
    let popover = page.references(id, Attr::PopoverTarget).next();
    let state = State {
        disabled: page.is_natively_disabled(id)
            || page.presence(id).aria_disabled
            || (page.has(id, Attr::Disabled) && !page.attr_is(id, Attr::Disabled, "false")),
        read_only: (page.has(id, Attr::ReadOnly) && page.tag(id) != Tag::Select && takes_value(page, id))
            || tristate(Attr::AriaReadOnly) == Some(true),
        checked,
        expanded: (details.map(|details| page.has(details, Attr::Open)))
            .or(tristate(Attr::AriaExpanded))
            .or(popover.map(|popover| page.presence(popover).is_shown()))
            .or_else(|| drawn_menu(page, id, role)),
        selected: tristate(Attr::AriaSelected),
        pressed: tristate(Attr::AriaPressed),
        current: (page.said(id, Attr::AriaCurrent).is_some() && !page.attr_is(id, Attr::AriaCurrent, "false"))
            .then_some(true),
    };
    if state == (State { disabled: state.disabled, ..State::default() }) {
        with_class(page, id, role, state)
    } else {
        state
    }
}

/// Whether the menu is open, of a button or a link to nowhere that has one though it does not say so.
fn drawn_menu(page: &Page, id: Id, role: Role) -> Option<bool> {
    let is_a_link = role == Role::Link && page.attr(id, Attr::Href) == Some("#");
    if !is_a_link && role != Role::Button {
        return None;
    }
    let is_a_menu = |list: &Id| {
        matches!(page.tag(*list), Tag::Ul | Tag::Menu)
            && page.descendants(*list).any(|item| page.tag(item) == Tag::A)
            && (is_a_link || page.classes(*list).contains("dropdown"))
    };
    let has_a_caret = || {
        let last = page.descendants(id).rfind(|part| page.tag(*part) == Tag::Text);
        last.map(|text| page.value(text).trim_end()).is_some_and(|text| {
            text.ends_with(['▾', '⌄']) && (text.len() > '▾'.len_utf8() || page.descendants(id).len() > 3)
        })
    };
    let is_open = page.element_after(id).filter(is_a_menu).map(|list| page.presence(list).is_shown());
    is_open.filter(|is_open| !is_open || !is_a_link).or_else(|| has_a_caret().then_some(false))
}

/// A class such as `active` marks the current link, or the buttons of a row of them that are on.
fn with_class(page: &Page, id: Id, role: Role, state: State) -> State {
    let (is_active, parent) = (|id: Id| page.flag(id, Flag::LooksActive), page.parent(id));
    match role {
        Role::Link
            if is_active(id)
                || parent.is_some_and(|item| {
                    page.tag(item) == Tag::Li && is_active(item) && page.child(item, Tag::A) == Some(id)
                }) =>
        {
            State { current: Some(true), ..state }
        }
        Role::Button if is_active(id) && page.tag(id) == Tag::Li => State { current: Some(true), ..state },
        Role::Tab => State { selected: is_active(id).then_some(true), ..state },
        Role::Button if let Some(is_on) = shown_by_its_icon(page, id) => State { pressed: Some(is_on), ..state },
        Role::Button if !page.has_text(id) && !is_active(id) && has_a_twin_that_is_on(page, id) => {
            State { pressed: Some(false), ..state }
        }
        Role::Button if !page.has(id, Attr::AriaHasPopup) && !is_row(page, id) => {
            let mut peers = parent.into_iter().flat_map(|parent| page.children(parent)).take(MAX_PEERS);
            let is_among_toggles = is_active(id) || peers.any(|peer| is_active(peer) && page.tag(peer) == page.tag(id));
            State { pressed: is_among_toggles.then(|| is_active(id)), ..state }
        }
        _ => state,
    }
}

fn near(page: &Page, id: Id) -> impl Iterator<Item = Id> {
    let around = page.ancestors(id).take(4).take_while(|outer| page.descendants(*outer).len() <= MAX_NODES_TO_A_TWIN);
    around.last().into_iter().flat_map(|outer| page.descendants(outer))
}

/// Whether its tick is drawn, or its star is filled, where that of another like it is not the same.
fn shown_by_its_icon(page: &Page, id: Id) -> Option<bool> {
    let icon = |one: Id| page.descendants(one).take(2).find(|part| page.tag(*part) == Tag::Svg);
    let own = icon(id)?;
    if page.has_text(id) {
        // It is the first thing in a row that has no role, and in a box of its own.
        let is_ticked = |one: Id| {
            icon(one)
                .filter(|tick| *tick == one + 2)
                .map(|tick| page.presence(tick).is_shown() && !page.presence(tick).awaits_hover)
        };
        let is_on = is_ticked(id).filter(|_| page.tag(id) != Tag::Button)?;
        let mut peers = page.elements(page.parent(id)?).take(MAX_PEERS);
        return peers.any(|peer| is_ticked(peer) == Some(!is_on)).then_some(is_on);
    }
    let deed = deed(page, id).filter(|deed| MARKS.split(' ').any(|mark| mark.eq_ignore_ascii_case(deed)))?;
    let is_filled = |icon: Id| page.style(icon, "fill") != "none";
    let mut twins = near(page, id).filter(|other| self::deed(page, *other) == Some(deed)).filter_map(icon);
    twins.any(|other| is_filled(other) != is_filled(own)).then(|| is_filled(own))
}

/// The first word of an icon button's name.
fn deed(page: &Page, id: Id) -> Option<&str> {
    page.said(id, Attr::AriaLabel).or(page.said(id, Attr::Title))?.split(' ').next()
}

/// Whether something near it is drawn and named alike, and has its classes and one more, which says that it is on.
fn has_a_twin_that_is_on(page: &Page, id: Id) -> bool {
    let drawing = |one: Id| page.elements(one).next().map(|icon| (page.tag(icon), page.classes(icon)));
    let is_its_twin = |other: Id| {
        let (own, others) = (page.classes(id), page.classes(other));
        !own.trim().is_empty()
            && own.split_whitespace().all(|class| others.split(' ').any(|shared| shared == class))
            && !page.has_text(other)
            && deed(page, other) == deed(page, id)
            && drawing(other) == drawing(id)
    };
    near(page, id)
        .any(|other| page.flag(other, Flag::LooksActive) && page.tag(other) == page.tag(id) && is_its_twin(other))
}
