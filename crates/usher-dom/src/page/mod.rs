//! A document's flat tree as plain data. Nodes are numbered in document order, so a subtree is a range.

mod layout;
mod presence;
mod renewal;
mod snapshot;
mod vocabulary;

use std::{
    cell::{Cell, OnceCell},
    collections::HashMap,
    iter::successors,
    ops::Range,
};

use itertools::Itertools;
use usher_core::ActionError;
use web_sys::{Document, Element};

pub(crate) use self::{
    layout::{Overflow, Placement, Position},
    presence::Presence,
    renewal::Consulted,
    snapshot::Snapshot,
    vocabulary::{Attr, HEADINGS, Tag, vocabulary},
};
use crate::aria::Role;

/// A node's place in document order.
pub(crate) type Id = usize;

/// What the snapshot says of an element. All up to `Unindexed` mean "its style may matter, read it".
#[derive(Clone, Copy)]
pub(crate) enum Flag {
    MayHide,
    MayBePlaced,
    MayHaveCursor,
    MayChangeCase,
    MayGenerateText,
    MayGenerateBox,
    ShowsOnHover,
    MayShift,
    Unindexed,
    Checked,
    Mixed,
    HasHandler,
    Excluded,
    ModalDialog,
    /// A `:hover` rule shows it, or lights it up.
    RevealedOnHover,
    StyledOnHover,
    /// It has a class such as `active`.
    LooksActive,
    HearsDoubleClick,
    HearsContextMenu,
    HearsHover,
    /// It listens for a button going down. The bit before it is for keys.
    HearsPress = 21,
}

const RECORD_LENGTH: usize = 4;

#[derive(Clone)]
struct Entry {
    tag: Tag,
    parent: Option<Id>,
    end: Id,
    /// Its index among its parent's elements.
    position: u32,
    /// The document or shadow root that its ids belong to.
    scope: u32,
    flags: u32,
    first_string: usize,
    attributes: u64,
    presence: Presence,
    role: Cell<Option<Role>>,
    placement: OnceCell<Box<Placement>>,
    /// The last name computation that went through it.
    visit: Cell<u32>,
    /// A rule has read its strings, or reached for the element itself.
    is_consulted: Cell<bool>,
}

/// Where a string's text lies.
#[derive(Clone, Copy)]
struct Span {
    attribute: u8,
    start: usize,
    end: usize,
}

#[derive(Clone)]
pub(crate) struct Page {
    snapshot: Snapshot,
    entries: Vec<Entry>,
    /// Each string is a byte that names its attribute, its text, and a NUL. One more NUL ends a node's strings.
    text: String,
    strings: Vec<Span>,
    /// The elements with each id. Each document or shadow root may have its own.
    ids: HashMap<String, Vec<Id>>,
    /// The labels of each control.
    labels: HashMap<Id, Vec<Id>>,
    visits: Cell<u32>,
    is_renewable: Cell<bool>,
    /// False for a parsed document, which has no styles and no layout.
    pub is_live: bool,
    pub root: Id,
}

impl Page {
    pub fn read(root: &Element, exclude: &str) -> Result<Self, ActionError> {
        Snapshot::take(root, exclude).map(|(snapshot, root)| Self::of(snapshot, root))
    }

    pub fn of(snapshot: Snapshot, root: Id) -> Self {
        let mut page = Self {
            entries: entries(&snapshot.records()),
            text: String::new(),
            strings: Vec::new(),
            ids: HashMap::new(),
            labels: HashMap::new(),
            visits: Cell::new(0),
            is_renewable: Cell::new(true),
            is_live: snapshot.document().default_view().is_some(),
            snapshot,
            root,
        };
        page.read_strings();
        let named = page.having(&[Attr::Id], &[], &[]).into_iter();
        page.ids = named.filter_map(|id| Some((page.attr(id, Attr::Id)?.to_owned(), id))).into_group_map();
        let labels = page.having(&[], &[Tag::Label], &[]).into_iter();
        page.labels = labels.filter_map(|label| Some((page.labelled(label)?, label))).into_group_map();
        page.settle_presence();
        page
    }

    fn read_strings(&mut self) {
        self.text = String::from_utf8(self.snapshot.text()).unwrap_or_default();
        self.strings.clear();
        let (text, mut at) = (self.text.as_bytes(), 0);
        for entry in &mut self.entries {
            entry.first_string = self.strings.len();
            while at < text.len() && text[at] != 0 {
                let (attribute, start) = (text[at] - 1, at + 1);
                while at < text.len() && text[at] != 0 {
                    at += 1;
                }
                entry.attributes |= 1 << attribute;
                self.strings.push(Span { attribute, start, end: at });
                at += 1;
            }
            at += 1;
        }
    }

    pub fn all(&self) -> Range<Id> {
        0..self.entries.len()
    }

    /// The elements that have any of these attributes, tags or flags. Each rule starts from such a short list.
    pub fn having(&self, attributes: &[Attr], tags: &[Tag], flags: &[Flag]) -> Vec<Id> {
        let attributes = attributes.iter().fold(0_u64, |set, attr| set | 1 << *attr as u8);
        let flags = flags.iter().fold(0, |set, flag| set | 1 << *flag as u8);
        let mut is_wanted = [false; 256];
        tags.iter().for_each(|tag| is_wanted[*tag as usize] = true);
        let (mut found, mut id) = (Vec::new(), 0);
        while let Some(entry) = self.entries.get(id) {
            if entry.attributes & attributes != 0 || entry.flags & flags != 0 || is_wanted[entry.tag as usize] {
                found.push(id);
            }
            id += 1;
        }
        found
    }

    #[inline(always)]
    pub fn tag(&self, id: Id) -> Tag {
        self.entries[id].tag
    }

    pub fn parent(&self, id: Id) -> Option<Id> {
        self.entries[id].parent
    }

    /// The first node after the subtree of `id`.
    pub fn end(&self, id: Id) -> Id {
        self.entries[id].end
    }

    pub fn position(&self, id: Id) -> u32 {
        self.entries[id].position
    }

    pub fn descendants(&self, id: Id) -> Range<Id> {
        id + 1..self.end(id)
    }

    /// Whether `inner` is `outer` or lies in it.
    pub fn contains(&self, outer: Id, inner: Id) -> bool {
        outer <= inner && inner < self.end(outer)
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        let inside = move |child: Id| (child < self.end(id)).then_some(child);
        successors(inside(id + 1), move |child| inside(self.end(*child)))
    }

    /// Its children, without the texts.
    pub fn elements(&self, id: Id) -> impl Iterator<Item = Id> {
        self.children(id).filter(|child| self.tag(*child) != Tag::Text)
    }

    pub fn element_before(&self, id: Id) -> Option<Id> {
        let parent = self.parent(id)?;
        let before = |id: &Id| self.lineage(id - 1).take_while(|outer| *outer != parent).last();
        successors(before(&id), before).find(|sibling| self.tag(*sibling) != Tag::Text)
    }

    pub fn element_after(&self, id: Id) -> Option<Id> {
        let end = self.end(self.parent(id)?);
        (self.end(id)..end).find(|next| self.tag(*next) != Tag::Text)
    }

    pub fn child(&self, id: Id, tag: Tag) -> Option<Id> {
        self.children(id).find(|child| self.tag(*child) == tag)
    }

    /// `id`, then each of its ancestors.
    pub fn lineage(&self, id: Id) -> impl Iterator<Item = Id> {
        successors(Some(id), |id| self.parent(*id))
    }

    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        successors(self.parent(id), |id| self.parent(*id))
    }

    pub fn flag(&self, id: Id, flag: Flag) -> bool {
        self.entries[id].flags >> flag as u32 & 1 == 1
    }

    #[inline(always)]
    pub fn has(&self, id: Id, attr: Attr) -> bool {
        self.entries[id].attributes >> attr as u32 & 1 == 1
    }

    pub fn attr(&self, id: Id, attr: Attr) -> Option<&str> {
        if !self.has(id, attr) {
            return None;
        }
        self.consult(id);
        let mut string = self.entries[id].first_string;
        while self.strings.get(string)?.attribute != attr as u8 {
            string += 1;
        }
        self.text.get(self.strings[string].start..self.strings[string].end)
    }

    /// The attribute, unless it is blank.
    pub fn said(&self, id: Id, attr: Attr) -> Option<&str> {
        self.attr(id, attr).filter(|text| !text.trim_ascii().is_empty())
    }

    pub fn attr_is(&self, id: Id, attr: Attr, keyword: &str) -> bool {
        self.has(id, attr) && self.attr(id, attr).is_some_and(|value| value.eq_ignore_ascii_case(keyword))
    }

    /// Whether the attribute is one of the space-separated `keywords`.
    pub fn attr_in(&self, id: Id, attr: Attr, keywords: &str) -> bool {
        let Some(value) = self.attr(id, attr) else { return false };
        let (value, keywords, mut start) = (value.as_bytes(), keywords.as_bytes(), 0);
        for end in 0..keywords.len() + 1 {
            if end == keywords.len() || keywords[end] == b' ' {
                if end - start == value.len() && keywords[start..end].eq_ignore_ascii_case(value) {
                    return true;
                }
                start = end + 1;
            }
        }
        false
    }

    /// Whether it is an `input` of one of the space-separated `types`.
    pub fn is_input(&self, id: Id, types: &str) -> bool {
        self.tag(id) == Tag::Input && self.attr_in(id, Attr::Type, types)
    }

    /// A text node's text, or a field's value.
    pub fn value(&self, id: Id) -> &str {
        self.attr(id, Attr::Value).unwrap_or_default()
    }

    pub fn has_text(&self, id: Id) -> bool {
        self.descendants(id).any(|node| self.tag(node) == Tag::Text && self.said(node, Attr::Value).is_some())
    }

    /// The elements that an attribute of `id` refers to.
    pub fn references(&self, id: Id, attr: Attr) -> std::vec::IntoIter<Id> {
        let resolve = |names: &str| names.split_ascii_whitespace().filter_map(|name| self.by_id(id, name)).collect();
        self.attr(id, attr).map_or(Vec::new(), resolve).into_iter()
    }

    fn by_id(&self, from: Id, name: &str) -> Option<Id> {
        self.ids.get(name)?.iter().copied().find(|id| self.entries[*id].scope == self.entries[from].scope)
    }

    /// The control of a `label`.
    pub fn labelled(&self, label: Id) -> Option<Id> {
        let is_labelable = |id: &Id| match self.tag(*id) {
            Tag::Input => !self.is_input(*id, "hidden"),
            tag => matches!(tag, Tag::Button | Tag::Meter | Tag::Output | Tag::Progress | Tag::Select | Tag::Textarea),
        };
        match self.attr(label, Attr::For) {
            Some(name) => self.by_id(label, name).filter(is_labelable),
            None => self.descendants(label).find(is_labelable),
        }
    }

    pub fn labels(&self, id: Id) -> impl Iterator<Item = Id> {
        self.labels.get(&id).into_iter().flatten().copied()
    }

    /// The form that a field or a button belongs to.
    pub fn form(&self, id: Id) -> Option<Id> {
        self.references(id, Attr::Form).chain(self.ancestors(id)).find(|form| self.tag(*form) == Tag::Form)
    }

    pub fn document(&self) -> Document {
        self.snapshot.document()
    }

    pub fn element(&self, id: Id) -> Element {
        self.consult(id);
        self.snapshot.node(id)
    }

    /// Its `class` attribute, in lower case.
    pub fn classes(&self, id: Id) -> String {
        self.element(id).get_attribute("class").unwrap_or_default().to_lowercase()
    }

    /// Whether it is a part of Usher's own that floats over the page.
    pub fn is_floating(&self, id: Id) -> bool {
        self.presence(id).ignored && {
            self.ancestors(id).for_each(|outer| self.consult(outer));
            snapshot::is_floating(&self.element(id))
        }
    }

    pub fn hears_keys(&self, id: Id) -> bool {
        snapshot::hears_keys(&self.element(id))
    }

    pub fn find(&self, element: &Element) -> Option<Id> {
        usize::try_from(self.snapshot.index_of(element)).ok()
    }

    /// A number that means this element in every snapshot.
    pub fn identity(&self, id: Id) -> u32 {
        self.consult(id);
        self.snapshot.identity(id)
    }

    pub fn cached_role(&self, id: Id) -> &Cell<Option<Role>> {
        &self.entries[id].role
    }

    /// Begins a traversal in which [`visit`](Self::visit) is true once for each node.
    pub fn begin_visits(&self) {
        self.visits.set(self.visits.get() + 1);
    }

    pub fn visit(&self, id: Id) -> bool {
        self.entries[id].visit.replace(self.visits.get()) != self.visits.get()
    }
}

fn entries(records: &[i32]) -> Vec<Entry> {
    let (records, _) = records.as_chunks::<RECORD_LENGTH>();
    let mut entries: Vec<Entry> = Vec::with_capacity(records.len());
    let mut element_counts = vec![0; records.len()];
    for (id, &[tag, parent, scope, flags]) in records.iter().enumerate() {
        let (tag, parent) = (Tag::ALL[tag as usize], usize::try_from(parent).ok());
        let siblings = &mut element_counts[parent.unwrap_or(id)];
        let position = *siblings;
        *siblings += u32::from(tag != Tag::Text && parent.is_some());
        entries.push(Entry {
            tag,
            parent,
            end: id + 1,
            position,
            scope: scope as u32,
            flags: flags as u32,
            attributes: 0,
            first_string: 0,
            presence: Presence::default(),
            role: Cell::new(None),
            placement: OnceCell::new(),
            visit: Cell::new(0),
            is_consulted: Cell::new(false),
        });
    }
    for id in (0..entries.len()).rev() {
        if let Some(parent) = entries[id].parent {
            entries[parent].end = entries[parent].end.max(entries[id].end);
        }
    }
    entries
}
