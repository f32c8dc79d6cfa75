//! Where a control is: the names of what encloses it, and the record that it acts on.

use std::rc::Rc;

use usher_core::digest;

use super::{Found, gestures::is_a_plain_row, kind, scope::Scope};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, HEADINGS, Id, Page, Tag},
};

const MAX_LABEL_CHARS: usize = 120;
/// The innermost names are the ones that tell controls apart.
const MAX_NAMES: usize = 6;
/// The most nodes that are read for a row's text.
pub(super) const MAX_ROW_NODES: usize = 400;

/// What an element passes on to the controls inside it.
#[derive(Clone, Default)]
struct Surroundings {
    within: Rc<Vec<String>>,
    record: u32,
    is_in_row: bool,
}

pub(super) struct Groups<'a> {
    pub page: &'a Page,
    pub scope: &'a Scope,
    /// Each heading, with a digest of its text.
    headings: Vec<(Id, u32)>,
    outside: Surroundings,
    /// The elements around the last control, outermost first. Controls come in document order.
    open: Vec<(Id, Surroundings)>,
}

impl<'a> Groups<'a> {
    pub fn new(page: &'a Page, scope: &'a Scope) -> Self {
        Self { page, scope, headings: Vec::new(), outside: Surroundings::default(), open: Vec::new() }
    }

    /// See [`infer_rows`](Self::infer_rows) for the lists.
    pub fn place(mut self, controls: &mut [Found], known_lists: &[u32]) -> Vec<u32> {
        let page = self.page;
        let is_heading = |id: &Id| page.role(*id) == Role::Heading && self.scope.shows(page, *id);
        self.headings = page
            .having(&[Attr::Role], &HEADINGS, &[])
            .into_iter()
            .filter(is_heading)
            .map(|id| (id, digest(0, &self.text(id, true))))
            .collect();
        let title = self
            .headings
            .iter()
            .find(|(id, _)| page.tag(*id) == Tag::H1 && page.contains(page.root, *id))
            .map_or(0, |title| title.1);
        let mut in_rows = Vec::with_capacity(controls.len());
        for found in controls.iter_mut() {
            let id = &found.id;
            let around = self.around(*id);
            found.within = around.within;
            if found.within.last() == Some(&found.name) {
                Rc::make_mut(&mut found.within).pop();
            }
            found.record = self.with_keys(around.record, *id);
            match page.attr(*id, Attr::Href) {
                Some(href) if href.len() > 2 && !href.starts_with("javascript:") => {
                    found.record = digest(found.record, href)
                }
                _ if around.is_in_row => {}
                // A detail view says in its heading which record it shows.
                _ => {
                    let nearest = self.headings[..self.headings.partition_point(|heading| heading.0 < *id)].last();
                    found.record ^= nearest.map_or(0, |heading| heading.1.rotate_left(7) ^ title);
                }
            }
            in_rows.push(around.is_in_row);
        }
        self.infer_rows(controls, &in_rows, known_lists)
    }

    fn with_keys(&self, record: u32, id: Id) -> u32 {
        if !(self.page.has(id, Attr::DataId) || self.page.has(id, Attr::DataKey) || self.page.has(id, Attr::UsherKey)) {
            return record;
        }
        [Attr::DataId, Attr::DataKey, Attr::UsherKey]
            .into_iter()
            .filter_map(|attr| self.page.attr(id, attr))
            .fold(record, digest)
    }

    fn around(&mut self, id: Id) -> Surroundings {
        match self.page.parent(id) {
            Some(parent) if !self.scope.roots.contains(&id) => self.inside(parent),
            _ => self.outside.clone(),
        }
    }

    fn inside(&mut self, id: Id) -> Surroundings {
        while let Some((last, known)) = self.open.last() {
            match () {
                () if *last == id => return known.clone(),
                () if self.page.contains(*last, id) => break,
                () => self.open.truncate(self.open.len() - 1),
            }
        }
        let mut inside = self.around(id);
        let (role, record) = (self.page.role(id), self.with_keys(inside.record, id));
        let is_row = (matches!(role, Role::Row | Role::ListItem | Role::Article) || is_a_plain_row(self.page, id))
            && id != self.page.root
            && !self.lays_out_the_page(id);
        let text =
            if is_row || (role.is_dialog() && !self.holds_fields(id)) { self.text(id, false) } else { String::new() };
        let name = if is_row { self.row_name(id, &text) } else { self.group_name(id, role) };
        // A row may be told apart by nothing but the caption of a button.
        let text = if is_row { text + &self.first_caption(id) } else { text };
        if record != inside.record || !name.is_empty() || !text.is_empty() {
            let own = &mut inside;
            own.record = if text.is_empty() { record } else { digest(record, &text) };
            own.is_in_row |= is_row && !name.is_empty();
            if !name.is_empty() && own.within.last() != Some(&name) {
                let within = Rc::make_mut(&mut own.within);
                if within.len() == MAX_NAMES {
                    within.remove(0);
                }
                within.push(shortened(name));
            }
        }
        self.open.push((id, inside.clone()));
        inside
    }

    /// Older apps put a whole screen into one row of a table.
    fn lays_out_the_page(&self, row: Id) -> bool {
        let page = self.page;
        page.tag(row) == Tag::Tr
            && page.descendants(row).any(|inner| matches!(page.tag(inner), Tag::Table | Tag::H1 | Tag::H2))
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
        if matches!(role, Role::Link | Role::Tab | Role::Option) {
            return self.text(id, false);
        }
        let is_nameable = matches!(page.tag(id), Tag::Fieldset | Tag::Table | Tag::Iframe)
            || page.has(id, Attr::AriaLabel)
            || page.has(id, Attr::AriaLabelledBy);
        let own = if is_nameable && !role.is_widget() && !matches!(role, Role::Cell | Role::GridCell) {
            name(id)
        } else {
            String::new()
        };
        match page.tag(id) {
            _ if !own.is_empty() => own,
            Tag::Details => page.child(id, Tag::Summary).map(name).unwrap_or_default(),
            _ => match self.leading_heading(id, role) {
                Some(heading) => name(heading),
                None => self.cards_header(id).map(|header| self.text(header, false)).unwrap_or_default(),
            },
        }
    }

    /// A card's title, where that is plain text.
    fn cards_header(&self, card: Id) -> Option<Id> {
        let (page, header) = (self.page, self.page.elements(card).next()?);
        let is_called_so = |class: &str| class.ends_with("card-header") || class == "panel-heading";
        (page.descendants(header).len() == 1 && page.classes(header).split(' ').any(is_called_so)).then_some(header)
    }

    fn has_heading_near(&self, id: Id) -> bool {
        self.headings.get(self.headings.partition_point(|heading| heading.0 <= id)).is_some_and(|next| next.0 <= id + 6)
    }

    /// The heading that an unnamed section or card starts with.
    fn leading_heading(&self, id: Id, role: Role) -> Option<Id> {
        let page = self.page;
        let is_heading = |inner: &Id| page.role(*inner) == Role::Heading && self.scope.shows(page, *inner);
        if role.is_dialog() {
            return page.descendants(id).find(is_heading);
        }
        let first = |outer| page.children(outer).find(|child| page.tag(*child) != Tag::Text);
        // The open section of an accordion has its heading inside its button.
        let open = first(id).filter(|button| page.attr_is(*button, Attr::AriaExpanded, "true"));
        if let Some((button, heading)) = open.and_then(|open| Some((open, page.descendants(open).find(is_heading)?))) {
            let is_its_like = |other: Id| page.tag(other) == page.tag(button) && page.has(other, Attr::AriaExpanded);
            return (!page.children(id).skip_while(|child| *child <= button).any(is_its_like)).then_some(heading);
        }
        if !self.has_heading_near(id) {
            return None;
        }
        // A few words may stand over a card's title.
        let is_an_eyebrow = |line: &Id| page.descendants(*line).len() == 1 && !page.role(*line).is_widget();
        let heading = std::iter::successors(first(id), |outer| first(*outer)).take(2).find(is_heading);
        let heading = heading.or_else(|| page.element_after(first(id).filter(is_an_eyebrow)?).filter(is_heading))?;
        // Each of several cards or columns may start with one.
        let is_its_peer = |other: Id| page.tag(other) == page.tag(heading);
        let is_one_of_several = || {
            page.elements(id)
                .filter(|child| {
                    is_its_peer(*child) || first(*child).is_some_and(is_its_peer) && page.parent(heading) != Some(id)
                })
                .nth(1)
                .is_some()
        };
        let has_its_own_section =
            page.parent(heading).is_some_and(|parent| parent != id && page.descendants(parent).len() > 30);
        let is_page_title = page.tag(heading) == Tag::H1;
        (!is_page_title
            && !has_its_own_section
            && page.parent(heading).is_some_and(|parent| page.tag(parent) != Tag::Section || parent == id)
            && !is_one_of_several())
        .then_some(heading)
    }

    fn row_name(&self, id: Id, text: &str) -> String {
        let page = self.page;
        let label = page.attr(id, Attr::AriaLabel);
        let is_generic = label.is_some()
            && page.parent(id).is_some_and(|list| {
                page.children(list).take(8).any(|other| other != id && page.attr(other, Attr::AriaLabel) == label)
            });
        if (label.is_some() && !is_generic) || page.has(id, Attr::AriaLabelledBy) {
            return aria::name(self.page, id, Audience::Agent, false).0;
        }
        text.to_owned()
    }

    fn first_caption(&self, row: Id) -> String {
        let button = self.page.descendants(row).take(MAX_ROW_NODES).find(|id| self.page.tag(*id) == Tag::Button);
        button.map(|button| self.text(button, true)).unwrap_or_default()
    }

    /// The text of a row, without values, clocks, nested lists and, unless `with_buttons`, the captions of its buttons.
    pub fn text(&self, row: Id, with_buttons: bool) -> String {
        let page = self.page;
        let (mut text, mut id) = (String::new(), row + 1);
        let end = page.end(row).min(row + MAX_ROW_NODES);
        while id < end {
            if page.tag(id) == Tag::Text {
                if self.scope.shows(page, id) {
                    text.push_str(page.value(id));
                    text.push(' ');
                }
                id += 1;
                continue;
            }
            let role = page.role(id);
            let is_left_out = role.holds_value()
                || matches!(
                    role,
                    Role::Time
                        | Role::Timer
                        | Role::Status
                        | Role::ProgressBar
                        | Role::Menu
                        | Role::Table
                        | Role::Tooltip
                )
                || (role == Role::List && page.tag(row) == Tag::Li)
                || (role == Role::Button && !with_buttons)
                || page.tag(id) == Tag::Svg
                || page.presence(id).removed;
            id = if is_left_out { page.end(id) } else { id + 1 };
        }
        aria::tidy(&text, Audience::Agent)
    }
}

pub(super) fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(MAX_LABEL_CHARS) {
        text.truncate(end);
    }
    text
}
