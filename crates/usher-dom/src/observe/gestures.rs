//! Controls that take more than a click or a plain fill.

use itertools::Itertools;

use super::{
    Found, beside, boxes,
    columns::{column_header, is_a_cell, is_a_table},
    groups::Groups,
    kind::{self, Kind},
    scope::Scope,
};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Flag, Id, Page, Tag},
};

/// The most nodes in a row or a label that a gesture is for. Anything larger listens for its contents.
const MAX_NODES: usize = 60;
/// Parts of the classes that date pickers give a field, or what lies this near around it.
const PICKERS: &str = "datepick flatpickr dateeditor antpicker";
/// A name that shows a card of its record under the pointer.
const CARDS_TRIGGER: &str = "[data-slot*=hover-card],[class*=hover-card i],[class*=hovercard i],[data-hovercard-url]";
const PICKER_DEPTH: usize = 3;
const DATES: &str =
    "date day due deadline birthday born from until start starts end ends expires arrival departure yyyy";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gesture {
    Click,
    DoubleClick,
    /// A double click opens an editor, which takes the value.
    Edit,
    /// The same on one click.
    EditOnClick,
    ContextMenu,
    /// A script shows the row's actions when the pointer arrives.
    Hover,
    /// A slider that is no `input`, and moves by its keys.
    Slide,
    /// These three are [gauges](super::gauges).
    Drag,
    Step,
    Rate,
    /// See [`boxes`].
    Boxes,
    /// See [`date_parts`](super::date_parts()).
    DateParts,
    /// A read-only field that takes its date from a calendar.
    Calendar,
    /// An editor that takes its text only through the clipboard's events.
    Paste,
}

impl Gesture {
    pub fn takes_value(self) -> bool {
        !matches!(self, Self::Click | Self::DoubleClick | Self::ContextMenu | Self::Hover)
    }
}

/// `markup.js` makes it editable content, of which no other has this role.
fn is_monaco(page: &Page, id: Id) -> bool {
    page.attr_is(id, Attr::Role, "code") && !page.element(id).has_attribute("contenteditable")
}

fn is_a_drawn_slider(page: &Page, id: Id) -> bool {
    !kind::takes_value(page, id) && page.has(id, Attr::AriaValueNow)
}

/// Whether a read-only field is dressed as a date picker, or reacts to the pointer and is about a date.
fn opens_a_calendar(page: &Page, id: Id) -> bool {
    if page.tag(id) != Tag::Input || !page.has(id, Attr::ReadOnly) {
        return false;
    }
    let classes: String = page.lineage(id).take(PICKER_DEPTH).map(|one| page.classes(one)).collect();
    let is_a_picker = PICKERS.split(' ').any(|picker| classes.replace(['-', '_'], "").contains(picker));
    let name = aria::name(page, id, Audience::Agent, false).0;
    let said = [name.as_str(), page.attr(id, Attr::Placeholder).unwrap_or_default()].join(" ").to_lowercase();
    let is_about_a_date =
        said.split(|letter: char| !letter.is_alphabetic()).any(|word| DATES.split(' ').any(|date| date == word));
    is_a_picker || (is_about_a_date && (page.flag(id, Flag::HasHandler) || page.has(id, Attr::AriaHasPopup)))
}

fn is_edited_on_a_click(page: &Page, id: Id) -> bool {
    let says_so = page.attr(id, Attr::Title).is_some_and(|title| title.to_lowercase().starts_with("click to edit"));
    let is_editable = |class: &str| {
        (class.rsplit('-').next() == Some("editable") && !class.contains("no"))
            || class.starts_with("editable-cell")
            || class.ends_with("editable-column")
    };
    (page.flag(id, Flag::HasHandler) || page.tag(id) == Tag::A)
        && !page.flag(id, Flag::HearsDoubleClick)
        && page.has_text(id)
        && (says_so || page.classes(id).split(' ').any(is_editable))
}

/// What a double click on it does, as far as the page says.
fn on_double_click(page: &Page, id: Id) -> &'static [Gesture] {
    let element = page.element(id);
    let said = ["title", "class", "aria-description"]
        .map(|name| element.get_attribute(name).unwrap_or_default())
        .concat()
        .to_lowercase();
    match () {
        () if said.contains("edit") || said.contains("rename") => &[Gesture::Edit],
        () if said.contains("open") || page.role(id) == Role::Row => &[Gesture::DoubleClick],
        () if is_a_cell(page, id) || page.tag(id) == Tag::Label || page.role(id) == Role::Heading => &[Gesture::Edit],
        () => &[Gesture::DoubleClick, Gesture::Edit],
    }
}

/// One of several `div`s that each listen for the pointer's arrival.
pub(super) fn is_a_plain_row(page: &Page, id: Id) -> bool {
    let hears_hover = |one: Id| page.flag(one, Flag::HearsHover) && page.tag(one) == Tag::Div;
    hears_hover(id)
        && page.role(id) == Role::Generic
        && page.descendants(id).len() <= MAX_NODES
        && [page.element_after(id), page.element_before(id)].into_iter().flatten().any(hears_hover)
}

fn gestures_of(page: &Page, id: Id) -> Vec<Gesture> {
    let says_so =
        page.attr(id, Attr::Title).is_some_and(|title| title.to_lowercase().replace('-', " ").contains("double click"));
    let is_an_open_cell = page.role(id) == Role::GridCell && page.attr_is(id, Attr::AriaReadOnly, "false");
    let mut gestures = Vec::new();
    if (says_so || is_an_open_cell || page.flag(id, Flag::HearsDoubleClick))
        && !page.descendants(id).any(|inner| kind::takes_value(page, inner))
    {
        gestures.extend(on_double_click(page, id));
    }
    gestures.extend(page.flag(id, Flag::HearsContextMenu).then_some(Gesture::ContextMenu));
    let is_a_hover_row = (page.flag(id, Flag::HearsHover) && kind::is_row(page, id)) || is_a_plain_row(page, id);
    let has_a_card = page.flag(id, Flag::HearsHover)
        && page.tag(id) == Tag::A
        && page.element(id).matches(CARDS_TRIGGER) == Ok(true);
    gestures.extend((is_a_hover_row || has_a_card).then_some(Gesture::Hover));
    gestures
}

/// The gestures on a list's rows and cells that `hearer` listens for.
fn of_its_rows(page: &Page, list: Id, hearer: Id) -> impl Iterator<Item = (Id, Gesture)> {
    page.descendants(list).flat_map(move |inner| {
        let holds_a_control = || page.descendants(inner).any(|part| kind::declared_role(page, part).is_some());
        let is_editable = page.flag(hearer, Flag::HearsDoubleClick)
            && (is_a_cell(page, inner) || page.role(inner) == Role::ListItem)
            && !holds_a_control();
        let is_a_header = || page.elements(inner).all(|cell| page.role(cell) == Role::ColumnHeader);
        let has_a_menu = page.flag(hearer, Flag::HearsContextMenu)
            && kind::is_row(page, inner)
            && !(page.role(inner) == Role::Row && is_a_header());
        // An item may be all button, and narrower than its list.
        let item = || {
            page.children(inner)
                .filter(|part| page.tag(*part) != Tag::Text || page.said(*part, Attr::Value).is_some())
                .exactly_one()
                .ok()
                .filter(|only| page.role(*only) == Role::Button)
                .unwrap_or(inner)
        };
        [is_editable.then_some((inner, Gesture::Edit)), has_a_menu.then(|| (item(), Gesture::ContextMenu))]
            .into_iter()
            .flatten()
    })
}

/// The tables that a wrapper or the document listens for, and the lists that a wrapper has menus for.
/// A framework's root listens for every event, which says nothing.
fn lists_heard_by<'a>(page: &'a Page, scope: &'a Scope, wrapper: Id) -> impl Iterator<Item = Id> {
    let hears_one = page.flag(wrapper, Flag::HearsDoubleClick) != page.flag(wrapper, Flag::HearsContextMenu);

    let inside = page.descendants(wrapper).take(if hears_one { usize::MAX } else { 0 });
    let has_menus = move |list: Id| {
        page.role(list) == Role::List
            && page.flag(wrapper, Flag::HearsContextMenu)
            && !page.ancestors(list).any(|outer| page.role(outer) == Role::Navigation)
            && page.parent(wrapper).is_some()
    };
    inside.filter(move |table| {
        (is_a_table(page, *table) || has_menus(*table)) && scope.holds(page, *table) && scope.admits(page, *table)
    })
}

/// Adds them to `controls`, which stay in document order.
pub(super) fn add(page: &Page, scope: &Scope, controls: &mut Vec<Kind>) {
    for control in controls.iter_mut() {
        control.gesture = match control.role {
            Role::Slider | Role::SpinButton if is_a_drawn_slider(page, control.id) => Gesture::Slide,
            Role::TextBox | Role::ComboBox if opens_a_calendar(page, control.id) => Gesture::Calendar,
            Role::TextBox if page.has(control.id, Attr::ReadOnly) && page.flag(control.id, Flag::HearsDoubleClick) => {
                Gesture::Edit
            }
            Role::Button | Role::Link
                if (control.guessed || page.attr_is(control.id, Attr::Href, "#"))
                    && is_edited_on_a_click(page, control.id) =>
            {
                control.role = Role::TextBox;
                Gesture::EditOnClick
            }
            Role::TextBox if is_monaco(page, control.id) => Gesture::Paste,
            _ => Gesture::Click,
        };
    }
    let flags = [Flag::HearsDoubleClick, Flag::HearsContextMenu, Flag::HearsHover];
    let mut wanted: Vec<(Id, Gesture)> = Vec::new();
    for id in page.having(&[Attr::Title, Attr::AriaReadOnly], &[], &flags) {
        let tables: Vec<Id> = lists_heard_by(page, scope, id).collect();
        wanted.extend(tables.iter().flat_map(|table| of_its_rows(page, *table, id)));
        let presence = page.presence(id);
        if id == page.root || !scope.holds(page, id) || !scope.admits(page, id) || presence.inert || presence.editable {
            continue;
        }
        // A list or a table hears for its rows, or for its cells.
        let is_a_list = matches!(page.role(id), Role::List | Role::Table | Role::RowGroup | Role::Grid | Role::Tree);
        if !is_a_list && page.flag(id, Flag::HearsContextMenu) && kind::holds_like_items(page, id) {
            wanted.extend(page.elements(id).map(|item| (item, Gesture::ContextMenu)));
        } else if !is_a_list
            && page.descendants(id).len() <= MAX_NODES
            && tables.is_empty()
            && (page.has_text(id) || is_a_cell(page, id))
        {
            wanted.extend(gestures_of(page, id).into_iter().map(|gesture| (id, gesture)));
        }
        wanted.extend(is_a_list.then(|| of_its_rows(page, id, id)).into_iter().flatten());
    }
    wanted.retain(|(id, _)| scope.holds(page, *id) && !page.presence(*id).inert && !page.presence(*id).editable);
    if wanted.is_empty() {
        return;
    }
    wanted.sort_unstable();
    wanted.dedup();
    // What was taken for a button only because it can be focused does nothing on one click.
    let needs_two = |id: Id| {
        [Gesture::DoubleClick, Gesture::Edit].iter().any(|gesture| wanted.binary_search(&(id, *gesture)).is_ok())
    };
    controls.retain(|control| !control.guessed || page.flag(control.id, Flag::HasHandler) || !needs_two(control.id));
    let kind = |(id, gesture)| {
        let role = if gesture == Gesture::Edit { Role::TextBox } else { Role::Button };
        Kind { id, face: id, role, guessed: true, gesture }
    };
    *controls = std::mem::take(controls)
        .into_iter()
        .merge_by(wanted.into_iter().map(kind), |one, other| one.id <= other.id)
        .collect();
}

/// Names a control by what a person goes by. A row's name leaves out the captions of the buttons in it.
pub(super) fn describe(page: &Page, groups: &Groups<'_>, found: &mut Found) {
    let (id, holds_controls) =
        (found.id, || page.descendants(found.id).any(|inner| kind::declared_role(page, inner).is_some()));
    let is_named_by_its_text = !page.has(id, Attr::AriaLabel) && !page.has(id, Attr::AriaLabelledBy);
    if found.guessed && is_named_by_its_text && holds_controls() {
        let own = groups.text(id, false);
        found.name = if own.is_empty() && found.gesture == Gesture::ContextMenu { groups.text(id, true) } else { own };
    }
    match found.gesture {
        Gesture::Boxes => found.name = boxes::name(page, id, &found.name),
        Gesture::Edit if is_a_cell(page, id) => found.name = column_header(page, id).unwrap_or(found.name.clone()),
        Gesture::Edit if page.ancestors(id).take(2).any(|outer| page.tag(outer) == Tag::Dd) => {
            found.name = beside::caption(page, id).map_or(found.name.clone(), |(_, term)| term);
        }
        Gesture::Edit => found.name = beside::lead_in(page, id).unwrap_or(found.name.clone()),
        Gesture::EditOnClick => {
            let column = || column_header(page, page.lineage(id).take(3).find(|cell| is_a_cell(page, *cell))?);
            found.name = beside::caption(page, id)
                .map(|(_, caption)| caption)
                .or_else(column)
                .or_else(|| beside::lead_in(page, id))
                .unwrap_or(found.name.clone());
        }
        Gesture::DoubleClick if page.flag(id, Flag::HasHandler) || page.role(id).is_widget() => {
            found.name.insert_str(0, "Open ")
        }
        Gesture::ContextMenu | Gesture::Hover => {
            found.name.push_str(if found.gesture == Gesture::Hover { " actions" } else { " menu" });
            found.state = usher_core::State { expanded: Some(false), ..Default::default() };
        }
        _ => {}
    }
}
