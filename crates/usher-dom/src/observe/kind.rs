//! Which elements are controls, and what state they are in.

use usher_core::{MAX_LIST_ENTRIES, State};

use super::{Gesture, scope::Scope};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Flag, Id, Page, Tag},
};

/// An element that is a control, if a person can reach it.
pub(super) struct Kind {
    pub id: Id,
    pub face: Id,
    pub role: Role,
    pub guessed: bool,
    pub gesture: Gesture,
}

/// The most nodes in an element that is taken for a control only because it can be focused.
const MAX_FOCUSABLE_NODES: usize = 12;

/// The most nodes in anything that is guessed to be a control.
const MAX_CARD_NODES: usize = 80;

/// The most nodes beside a button that are looked at for its state.
const MAX_PEERS: usize = 24;

pub(super) fn candidates(page: &Page, scope: &Scope) -> Vec<Kind> {
    let mut found = Vec::new();
    // Nothing inside a control is guessed to be another.
    let mut guess_from = 0;
    // In a list that looks clickable as a whole, it is the rows that are.
    let mut rows_until = 0;
    let tags = [Tag::A, Tag::Area, Tag::Button, Tag::Input, Tag::Li, Tag::Select, Tag::Summary, Tag::Textarea, Tag::Tr];
    let attributes = [Attr::Role, Attr::TabIndex, Attr::ContentEditable, Attr::AriaSelected];
    for id in page.having(&attributes, &tags, &[Flag::HasHandler, Flag::MayHaveCursor, Flag::StyledOnHover]) {
        let presence = page.presence(id);
        let is_blocked = presence.inert || !scope.holds(page, id) || !scope.admits(page, id);
        if is_blocked || (presence.editable && !page.is_editing_host(id)) {
            continue;
        }
        if let Some(role) = declared_role(page, id) {
            guess_from = guess_from.max(page.end(id));
            found.push(Kind { id, face: id, role, guessed: false, gesture: Gesture::Click });
        } else if id >= guess_from
            && id != page.root
            && presence.is_exposed()
            && (looks_clickable(page, id) || (id < rows_until && is_row(page, id)))
        {
            if matches!(page.role(id), Role::List | Role::Table | Role::RowGroup | Role::Tree | Role::Grid)
                || page.descendants(id).len() > MAX_CARD_NODES
            {
                rows_until = page.end(id);
                continue;
            }
            if !page.has_text(id) || page.descendants(id).len() <= MAX_FOCUSABLE_NODES {
                guess_from = page.end(id);
            }
            found.push(Kind { id, face: id, role: Role::Button, guessed: true, gesture: Gesture::Click });
        }
    }
    found
}

pub(super) fn declared_role(page: &Page, id: Id) -> Option<Role> {
    let role = page.role(id);
    match page.tag(id) {
        Tag::Option => None,
        Tag::Select => Some(role),
        _ if role.is_widget() => Some(role),
        Tag::Summary => Some(Role::Button),
        _ if page.is_editing_host(id) => Some(Role::TextBox),
        // A button stays a button when its author gives it the role of a container.
        Tag::Button => Some(Role::Button),
        Tag::A if page.has(id, Attr::Href) => Some(Role::Link),
        _ => (matches!(role, Role::Row | Role::GridCell) && page.has(id, Attr::AriaSelected)).then_some(role),
    }
}

pub(super) fn is_row(page: &Page, id: Id) -> bool {
    matches!(page.role(id), Role::Row | Role::ListItem) && page.has_text(id)
}

fn looks_clickable(page: &Page, id: Id) -> bool {
    let role = page.role(id);
    let is_in_tab_order =
        page.tab_index(id).is_some_and(|index| (index >= 0 && role == Role::Generic) || is_row(page, id));
    let has_handler = page.flag(id, Flag::HasHandler);
    // A table's rows light up whether or not they can be clicked.
    let lights_up =
        page.flag(id, Flag::StyledOnHover) && matches!(role, Role::Generic | Role::ListItem) && page.has_text(id);
    if !(is_in_tab_order || has_handler || lights_up || page.flag(id, Flag::MayHaveCursor)) {
        return false;
    }
    let is_pointer = |id| page.is_live && page.style(id, "cursor") == "pointer";
    let starts_pointer = is_pointer(id) && !page.parent(id).is_some_and(is_pointer);
    let is_container = role.is_dialog() || matches!(role, Role::TabList | Role::TabPanel | Role::Main);
    let is_label =
        page.lineage(id).any(|outer| page.tag(outer) == Tag::Label && (page.labelled(outer).is_some() || !has_handler));
    if !(is_in_tab_order || has_handler || starts_pointer || lights_up)
        || is_container
        || is_label
        || page.tag(id) == Tag::Body
    {
        return false;
    }
    let inner: Vec<Id> = page
        .descendants(id)
        .filter(|inner| declared_role(page, *inner).is_some() && page.presence(*inner).is_shown())
        .collect();
    if inner.is_empty() {
        return starts_pointer || has_handler || is_row(page, id) || page.descendants(id).len() <= MAX_FOCUSABLE_NODES;
    }
    // Around other controls, a handler is usually there for them. A card that looks clickable has text of its own.
    let is_own_text = |node: Id| {
        page.tag(node) == Tag::Text
            && page.said(node, Attr::Value).is_some()
            && !inner.iter().any(|control| page.contains(*control, node))
    };
    (starts_pointer || (is_row(page, id) && (has_handler || is_in_tab_order)))
        && !matches!(role, Role::Heading | Role::Menu | Role::ListBox)
        && page.descendants(id).any(is_own_text)
}

pub(super) fn takes_value(page: &Page, id: Id) -> bool {
    match page.tag(id) {
        Tag::Input => !page.is_input(id, "button checkbox file hidden image radio reset submit"),
        Tag::Select | Tag::Textarea => true,
        _ => page.is_editing_host(id),
    }
}

/// Whether authors commonly hide this native input and draw something in its place.
pub(super) fn is_drawn_by_another(page: &Page, id: Id) -> bool {
    page.is_input(id, "checkbox radio file")
}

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
            .or_else(|| (role == Role::Link && hides_a_menu(page, id)).then_some(false)),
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

/// A link to nowhere that is followed by a hidden list of links is a menu's button, though it does not say so.
fn hides_a_menu(page: &Page, link: Id) -> bool {
    let is_a_menu = |list: Id| {
        matches!(page.tag(list), Tag::Ul | Tag::Menu)
            && !page.presence(list).is_shown()
            && page.descendants(list).any(|item| page.tag(item) == Tag::A)
    };
    let next = || page.children(page.parent(link)?).find(|next| *next > link && page.tag(*next) != Tag::Text);
    page.attr(link, Attr::Href) == Some("#") && next().is_some_and(is_a_menu)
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
        Role::Button if !page.has(id, Attr::AriaHasPopup) && !is_row(page, id) => {
            let mut peers = parent.into_iter().flat_map(|parent| page.children(parent)).take(MAX_PEERS);
            let is_among_toggles = is_active(id) || peers.any(|peer| is_active(peer) && page.tag(peer) == page.tag(id));
            State { pressed: is_among_toggles.then(|| is_active(id)), ..state }
        }
        _ => state,
    }
}

impl Page {
    /// The options of a `select` that a person can choose, each with its label.
    pub fn choices(&self, select: Id) -> impl Iterator<Item = (Id, String)> {
        let is_open = move |option: &Id| {
            let mut holders = self.lineage(*option).take_while(move |holder| *holder != select);
            self.tag(*option) == Tag::Option
                && !holders.any(|holder| self.has(holder, Attr::Disabled) || self.has(holder, Attr::Hidden))
        };
        self.descendants(select).filter(is_open).map(|option| {
            let text: String = self.descendants(option).map(|node| self.value(node)).collect();
            (option, aria::tidy(self.said(option, Attr::Label).unwrap_or(&text), Audience::Agent))
        })
    }
}

pub(super) fn options(page: &Page, id: Id) -> Vec<String> {
    if page.tag(id) != Tag::Select {
        return Vec::new();
    }
    page.choices(id).map(|(_, label)| label).filter(|label| !label.is_empty()).take(MAX_LIST_ENTRIES).collect()
}
