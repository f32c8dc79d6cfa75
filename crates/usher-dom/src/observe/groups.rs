//! Where a control is: the names of what encloses it, and the record that it acts on.

use std::rc::Rc;

use usher_core::consequence::is_grave_name;

use super::{Found, kind, scope::Scope};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Id, Index, Page, Tag, digest},
};

const MAX_LABEL_CHARS: usize = 120;
/// The innermost names are the ones that tell controls apart.
const MAX_NAMES: usize = 6;
/// The most nodes that are read for a row's text.
const MAX_ROW_NODES: usize = 400;

/// What an element passes on to the controls inside it.
#[derive(Clone, Default)]
struct Surroundings {
    within: Vec<String>,
    record: u32,
    is_in_row: bool,
}

pub(super) struct Groups<'a> {
    page: &'a Page,
    scope: &'a Scope,
    known: Vec<Option<Rc<Surroundings>>>,
}

impl<'a> Groups<'a> {
    pub fn new(page: &'a Page, scope: &'a Scope) -> Self {
        Self { page, scope, known: vec![None; page.all().len()] }
    }

    pub fn place(mut self, controls: &mut [Found]) {
        let page = self.page;
        let is_heading = |id: &Id| page.tag(*id) != Tag::Text && page.role(*id) == Role::Heading && self.scope.shows(page, *id);
        let headings: Vec<(Id, u32)> = page.all().filter(is_heading).map(|id| (id, digest(0, &self.text(id, true)))).collect();
        let title = headings.iter().find(|(id, _)| page.tag(*id) == Tag::H1 && page.contains(page.root, *id)).map_or(0, |title| title.1);
        let mut in_rows = Vec::with_capacity(controls.len());
        for Found { id, node, .. } in controls.iter_mut() {
            let around = self.around(*id);
            node.within = around.within.iter().filter(|name| **name != node.name || !around.is_in_row).cloned().collect();
            node.record = self.with_keys(around.record, *id);
            match page.attr(*id, Attr::Href) {
                Some(href) if href.len() > 1 => node.record = digest(node.record, href),
                _ if around.is_in_row => {}
                // A detail view says in its heading which record it shows.
                _ => {
                    let nearest = headings[..headings.partition_point(|heading| heading.0 < *id)].last();
                    node.record ^= nearest.map_or(0, |heading| heading.1.rotate_left(7) ^ title);
                }
            }
            in_rows.push(around.is_in_row);
        }
        self.infer_rows(controls, &in_rows);
    }

    fn with_keys(&self, record: u32, id: Id) -> u32 {
        [Attr::DataId, Attr::DataKey, Attr::UsherKey].into_iter().filter_map(|attr| self.page.attr(id, attr)).fold(record, digest)
    }

    fn around(&mut self, id: Id) -> Rc<Surroundings> {
        match self.page.parent(id) {
            Some(parent) if !self.scope.roots.contains(&id) => self.inside(parent),
            _ => Rc::default(),
        }
    }

    fn inside(&mut self, id: Id) -> Rc<Surroundings> {
        if let Some(known) = &self.known[id] {
            return known.clone();
        }
        let mut inside = self.around(id);
        let (role, record) = (self.page.role(id), self.with_keys(inside.record, id));
        let is_row = matches!(role, Role::Row | Role::ListItem | Role::Article) && id != self.page.root;
        let text = if is_row || (role.is_dialog() && !self.holds_fields(id)) { self.text(id, true) } else { String::new() };
        let name = if is_row { self.row_name(id) } else { self.group_name(id, role) };
        if record != inside.record || !name.is_empty() || !text.is_empty() {
            let own = Rc::make_mut(&mut inside);
            own.record = if text.is_empty() { record } else { digest(record, &text) };
            own.is_in_row |= is_row && !name.is_empty();
            if !name.is_empty() && own.within.last() != Some(&name) {
                own.within.push(shortened(name));
                own.within.drain(..own.within.len().saturating_sub(MAX_NAMES));
            }
        }
        self.known[id] = Some(inside.clone());
        inside
    }

    fn holds_fields(&self, id: Id) -> bool {
        self.page.descendants(id).any(|inner| self.page.tag(inner) == Tag::Input || kind::takes_value(self.page, inner))
    }

    fn group_name(&self, id: Id, role: Role) -> String {
        let page = self.page;
        let name = |id| aria::name(page, id, Audience::Agent, false).0;
        if id == page.root && !role.is_dialog() {
            return String::new();
        }
        let is_nameable = matches!(page.tag(id), Tag::Fieldset | Tag::Table | Tag::Iframe) || page.has(id, Attr::AriaLabel) || page.has(id, Attr::AriaLabelledBy);
        let own = if is_nameable && !role.is_widget() && !matches!(role, Role::Cell | Role::GridCell) { name(id) } else { String::new() };
        match page.tag(id) {
            _ if !own.is_empty() => own,
            Tag::Details => page.child(id, Tag::Summary).map(name).unwrap_or_default(),
            _ => self.leading_heading(id, role).map(name).unwrap_or_default(),
        }
    }

    /// The heading that an unnamed section or card starts with.
    fn leading_heading(&self, id: Id, role: Role) -> Option<Id> {
        let page = self.page;
        let is_heading = |inner: &Id| page.role(*inner) == Role::Heading && self.scope.shows(page, *inner);
        if role.is_dialog() {
            return page.descendants(id).find(is_heading);
        }
        let first = |outer| page.children(outer).find(|child| page.tag(*child) != Tag::Text);
        let heading = std::iter::successors(first(id), |outer| first(*outer)).take(2).find(is_heading)?;
        let is_one_of_several = || page.children(id).filter(|child| page.tag(*child) == page.tag(heading)).nth(1).is_some();
        let has_its_own_section = page.parent(heading).is_some_and(|parent| parent != id && page.descendants(parent).len() > 30);
        let is_page_title = page.tag(heading) == Tag::H1;
        (!is_page_title && !has_its_own_section && page.parent(heading).is_some_and(|parent| page.tag(parent) != Tag::Section || parent == id) && !is_one_of_several()).then_some(heading)
    }

    fn row_name(&self, id: Id) -> String {
        if self.page.has(id, Attr::AriaLabel) || self.page.has(id, Attr::AriaLabelledBy) {
            return aria::name(self.page, id, Audience::Agent, false).0;
        }
        self.text(id, false)
    }

    /// The text of a row, without values, clocks, nested lists and, unless `with_buttons`, the captions of its buttons.
    fn text(&self, row: Id, with_buttons: bool) -> String {
        let page = self.page;
        let (mut text, mut id) = (String::new(), row + 1);
        let end = page.end(row).min(row + MAX_ROW_NODES);
        while id < end {
            if page.tag(id) == Tag::Text {
                if self.scope.shows(page, id) {
                    text.extend([page.value(id), " "]);
                }
                id += 1;
                continue;
            }
            let role = page.role(id);
            let is_left_out = role.holds_value()
                || matches!(role, Role::Time | Role::Timer | Role::Status | Role::ProgressBar | Role::Menu | Role::Table | Role::Tooltip)
                || (role == Role::List && page.tag(row) == Tag::Li)
                || (role == Role::Button && !with_buttons)
                || page.tag(id) == Tag::Svg
                || page.presence(id).removed;
            id = if is_left_out { page.end(id) } else { id + 1 };
        }
        aria::tidy(&text, Audience::Agent)
    }

    /// Rows made of plain `div`s give themselves away by repeating a control.
    fn infer_rows(&self, controls: &mut [Found], in_rows: &[bool]) {
        let page = self.page;
        let key = |found: &Found| found.node.within.iter().fold(digest(digest(0, &found.node.role), found.node.label()), |key, name| digest(key, name));
        let twins: Index = controls.iter().enumerate().map(|(index, found)| (key(found), index)).collect();
        let mut is_placed = in_rows.to_vec();
        for group in twins.groups() {
            for (place, &index) in group.iter().enumerate() {
                let neighbours = [place.checked_sub(1), Some(place + 1)].map(|place| Some(controls[*group.get(place?)?].id));
                let is_alone = |outer: &Id| !neighbours.iter().flatten().any(|twin| page.contains(*outer, *twin)) && !self.scope.roots.contains(outer);
                let row = page.ancestors(controls[index].id).take_while(is_alone).filter(|row| page.descendants(*row).len() < MAX_ROW_NODES).last();
                let node = &mut controls[index].node;
                if let Some(text) = row.map(|row| self.text(row, false)).filter(|text| !text.is_empty() && *text != node.name) {
                    node.record = digest(node.record, &text);
                    node.within.push(shortened(text));
                    is_placed[index] = true;
                }
            }
        }
        // A lone "Delete" acts on whatever the text beside it names.
        for (Found { id, node, .. }, _) in controls.iter_mut().zip(is_placed).filter(|(found, placed)| !placed && !found.node.editable) {
            let mut near = page.ancestors(*id).take_while(|outer| !self.scope.roots.contains(outer) && page.descendants(*outer).len() < 40);
            if let Some(text) = near.find_map(|outer| Some(self.text(outer, false)).filter(|text| !text.is_empty()))
                && node.role == "button"
                && is_grave_name(node.label())
            {
                node.record = digest(node.record, &text);
            }
        }
    }
}

fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(MAX_LABEL_CHARS) {
        text.truncate(end);
    }
    text
}
