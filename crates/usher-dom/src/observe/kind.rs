//! Which elements are controls.

use usher_core::MAX_LIST_ENTRIES;

use super::{Gesture, hint::is_symbol, scope::Scope};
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

const MAX_PRESSED_NODES: usize = 3;

/// The most nodes in anything that is guessed to be a control.
const MAX_CARD_NODES: usize = 80;

pub(super) fn candidates(page: &Page, scope: &Scope) -> Vec<Kind> {
    let mut found = Vec::new();
    // Nothing inside a control is guessed to be another.
    let mut guess_from = 0;
    // In a list that looks clickable as a whole, it is the rows that are.
    let mut rows_until = 0;
    let tags = [Tag::A, Tag::Area, Tag::Button, Tag::Input, Tag::Li, Tag::Select, Tag::Summary, Tag::Textarea, Tag::Tr];
    let attributes = [Attr::Role, Attr::TabIndex, Attr::ContentEditable, Attr::AriaSelected];
    for id in
        page.having(&attributes, &tags, &[Flag::HasHandler, Flag::HearsPress, Flag::MayHaveCursor, Flag::StyledOnHover])
    {
        let presence = page.presence(id);
        let is_blocked = presence.inert || !scope.holds(page, id) || !scope.admits(page, id);
        if is_blocked || (presence.editable && !page.is_editing_host(id)) {
            continue;
        }
        if let Some(role) = declared_role(page, id) {
            guess_from = guess_from.max(page.end(id));
            found.push(Kind { id, face: id, role, guessed: false, gesture: Gesture::Click });
        } else if id < guess_from && takes_its_holder_away(page, id) {
            found.push(Kind { id, face: id, role: Role::Button, guessed: true, gesture: Gesture::Click });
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
            let guess =
                |id| Kind { id, face: id, role: guessed_role(page, id), guessed: true, gesture: Gesture::Click };
            if holds_like_items(page, id) {
                guess_from = page.end(id);
                found.extend(page.elements(id).map(guess));
                continue;
            }
            let has_links = || is_row(page, id) && page.descendants(id).any(|inner| page.tag(inner) == Tag::A);
            // What listens for a list may do so for the icons in its rows.
            let is_whole = || id >= rows_until && page.descendants(id).len() <= MAX_FOCUSABLE_NODES && !has_links();
            if !page.has_text(id) || is_whole() {
                guess_from = page.end(id);
            }
            found.push(guess(id));
        }
    }
    found
}

/// "Delete", for a class such as `delete-icon` or `chip__delete`.
pub(super) fn deed_in_its_class(page: &Page, icon: Id) -> Option<&'static str> {
    let classes = page.classes(icon);
    let says = |deed: &&str| {
        classes.split([' ', '-', '_']).any(|word| word.trim_end_matches("icon").eq_ignore_ascii_case(deed))
    };
    ["Delete", "Remove", "Close"].into_iter().find(says)
}

/// An icon with a listener of its own that takes away the chip or the tab which it is in.
pub(super) fn takes_its_holder_away(page: &Page, id: Id) -> bool {
    page.flag(id, Flag::HasHandler)
        && page.descendants(id).len() <= MAX_PRESSED_NODES
        && page.descendants(id).all(|part| is_symbol(page.value(part)) || page.tag(part) != Tag::Text)
        && deed_in_its_class(page, id).is_some()
        && page.parent(id).is_some_and(|chip| {
            page.presence(chip).is_exposed()
                && page.has_text(chip)
                && page.descendants(chip).len() <= MAX_FOCUSABLE_NODES
        })
}

/// A class or an element's name may say that it is a tab, if its neighbour's says the same.
fn guessed_role(page: &Page, id: Id) -> Role {
    let sort = |one: Id| {
        let is_a_tabs =
            |name: &&str| *name == "tab" || ["-tab", "tab-item", "tab-selector"].iter().any(|end| name.ends_with(end));
        format!("{} {}", page.classes(one), page.element(one).local_name())
            .split(' ')
            .find(is_a_tabs)
            .map(str::to_owned)
    };
    let peer = page.element_before(id).or(page.element_after(id)).filter(|_| page.has_text(id));
    if peer.and_then(sort).is_some_and(|theirs| sort(id) == Some(theirs)) { Role::Tab } else { Role::Button }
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

/// Whether it listens for the plain items in it, as a row of tiles does. A card has siblings like it, and parts that differ.
pub(super) fn holds_like_items(page: &Page, id: Id) -> bool {
    let Some(first) = page.elements(id).next().filter(|first| page.element_after(*first).is_some()) else {
        return false;
    };
    let kind_of = |one: Id| (page.tag(one), page.classes(one).split(' ').next().unwrap_or_default().to_owned());
    let is_like_the_first = |item: Id| page.tag(item) == page.tag(first) && page.has_text(item);
    let share_a_class =
        || !kind_of(first).1.is_empty() && page.elements(id).all(|item| kind_of(item) == kind_of(first));
    let is_one_of_several = || {
        let listens = |other: Id| {
            [Flag::HasHandler, Flag::HearsContextMenu, Flag::MayHaveCursor].iter().any(|flag| page.flag(other, *flag))
        };
        [page.element_before(id), page.element_after(id)]
            .into_iter()
            .flatten()
            .any(|other| listens(other) && kind_of(other) == kind_of(id))
    };
    page.role(id) == Role::Generic
        && page.children(id).all(|item| {
            if page.tag(item) == Tag::Text { page.said(item, Attr::Value).is_none() } else { is_like_the_first(item) }
        })
        && (page.elements(id).any(|item| page.flag(item, Flag::LooksActive)) || share_a_class())
        && !is_one_of_several()
        && page.descendants(id).all(|inner| declared_role(page, inner).is_none())
}

fn looks_clickable(page: &Page, id: Id) -> bool {
    let role = page.role(id);
    let is_in_tab_order =
        page.tab_index(id).is_some_and(|index| (index >= 0 && role == Role::Generic) || is_row(page, id));
    // Anything larger listens for that in order to drag, or to keep the focus.
    let takes_a_press = page.flag(id, Flag::HearsPress)
        && role == Role::Generic
        && page.descendants(id).len() <= MAX_PRESSED_NODES
        && page.has_text(id);
    let selects_on_a_press =
        page.flag(id, Flag::HearsPress) && role == Role::List && page.classes(id).contains("selectable");
    let has_handler = page.flag(id, Flag::HasHandler) || takes_a_press || selects_on_a_press;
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
        return if page.has(id, Attr::AriaValueNow) { page.named_stops(id) } else { Vec::new() };
    }
    page.choices(id).map(|(_, label)| label).filter(|label| !label.is_empty()).take(MAX_LIST_ENTRIES).collect()
}
