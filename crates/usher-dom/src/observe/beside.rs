//! The text that a person takes for the label of a control that has none.

use std::ops::Range;

use super::{Found, hint::is_symbol, kind};
use crate::{
    aria::{self, Audience, Role},
    page::{Id, Page, Tag},
};

const MAX_TOOLS: usize = 40;
/// The most nodes that are searched for a text.
const MAX_NODES_BETWEEN: usize = 40;
/// The most nodes around several fields whose layout is worked out.
const MAX_GROUP_NODES: usize = 400;
/// Boxes whose edges are this near are in line.
const IN_LINE_PX: f64 = 12.0;

fn is_a_field(page: &Page, id: Id) -> bool {
    (kind::takes_value(page, id) || page.is_input(id, "checkbox radio")) && page.presence(id).is_shown()
}

fn is_a_loose_label(page: &Page, id: Id) -> bool {
    page.tag(id) == Tag::Label && page.labelled(id).is_none()
}

fn name_of(page: &Page, label: Id) -> Option<String> {
    let is_shown = page.presence(label).is_shown() && !page.presence(label).ignored;
    is_shown.then(|| aria::name(page, label, Audience::Agent, true).0).filter(|name| !is_symbol(name))
}

/// A `label` that is attached to nothing, or its row's header, beside the only field that it could be for.
pub(super) fn own_label(page: &Page, field: Id) -> Option<String> {
    let is_its_own = |outer: &Id| {
        page.descendants(*outer).len() < 60
            && !page.descendants(*outer).any(|other| other != field && is_a_field(page, other))
    };
    let holder = page.ancestors(field).take(4).take_while(is_its_own).last()?;
    let heads_its_row =
        |id: Id| page.tag(id) == Tag::Th && page.parent(id).is_some_and(|row| page.contains(row, field));
    page.descendants(holder)
        .filter(|id| heads_its_row(*id) || is_a_loose_label(page, *id))
        .find_map(|id| name_of(page, id))
}

/// The widget that `id` is the first thing in, and the loose label or the term just before that.
pub(super) fn caption(page: &Page, id: Id) -> Option<(Id, String)> {
    let (widget, before) = page.lineage(id).take(3).find_map(|widget| Some((widget, page.element_before(widget)?)))?;
    let is_dressed_as_one =
        || page.descendants(before).len() <= 3 && page.classes(before).split(' ').any(|class| class.ends_with("label"));
    (page.tag(before) == Tag::Dt
        || is_a_loose_label(page, before)
        || (page.tag(before) != Tag::Label && is_dressed_as_one()))
    .then(|| name_of(page, before))?
    .map(|name| (widget, name))
}

/// "Condition" of "Condition: Good", where `value` is the element after the colon.
pub(super) fn lead_in(page: &Page, value: Id) -> Option<String> {
    let text = value.checked_sub(1).filter(|text| page.tag(*text) == Tag::Text && page.presence(*text).is_shown())?;
    let is_on_its_line = page.parent(value).is_some_and(|line| page.contains(line, text));
    let name = page.value(text).trim().strip_suffix(':').filter(|_| is_on_its_line && !page.presence(text).ignored)?;
    Some(aria::tidy(name, Audience::Agent))
}

/// The texts around one control.
struct Neighbours<'a> {
    page: &'a Page,
    control: Id,
}

impl Neighbours<'_> {
    /// Those that belong to no control.
    fn texts(&self, nodes: Range<Id>) -> impl DoubleEndedIterator<Item = Id> {
        nodes.filter(|id| self.is_a_text(*id))
    }

    fn is_a_text(&self, text: Id) -> bool {
        let (page, presence) = (self.page, self.page.presence(text));
        let is_taken = |outer: Id| {
            page.role(outer).is_widget() || page.role(outer).holds_value() || page.tag(outer) == Tag::Output
        };
        page.tag(text) == Tag::Text
            && !is_symbol(page.value(text))
            && presence.is_shown()
            && !presence.ignored
            && !presence.editable
            && !page.ancestors(text).take_while(|outer| !page.contains(*outer, self.control)).any(is_taken)
    }

    /// The first of two texts in a block of their own, of which the second is a figure or explains the first.
    fn title_of(&self, text: Id) -> Id {
        let page = self.page;
        let block = page.ancestors(text).take(2).take_while(|outer| !page.contains(*outer, self.control)).last();
        let texts: Vec<Id> =
            block.map(|block| self.texts(page.descendants(block)).take(3).collect()).unwrap_or_default();
        match texts[..] {
            [title, second] if second == text && page.parent(title) != page.parent(text) => {
                let said = page.value(text).trim();
                let is_a_figure =
                    said.trim_start_matches(['$', '€', '£']).starts_with(|first: char| first.is_ascii_digit());
                if is_a_figure || said.len() > page.value(title).trim().len() { title } else { text }
            }
            _ => text,
        }
    }

    /// The smallest element that holds it and another field, and all of the fields in that.
    fn group(&self) -> Option<(Id, Vec<Id>)> {
        let page = self.page;
        let around =
            page.ancestors(self.control).take(5).take_while(|outer| page.descendants(*outer).len() <= MAX_GROUP_NODES);
        let with_fields =
            |outer: Id| (outer, page.descendants(outer).filter(|id| is_a_field(page, *id)).collect::<Vec<_>>());
        around.map(with_fields).find(|(_, fields)| fields.len() > 1)
    }

    /// Whether each field of a group comes before its label, where the group's two ends show that.
    fn labels_follow(&self, group: Id, fields: &[Id]) -> Option<bool> {
        let (page, &[first, second, ..]) = (self.page, fields) else { return None };
        let has_text = |nodes: Range<Id>| self.texts(nodes).next().is_some();
        let wrapper = page.lineage(first).take_while(|outer| *outer != group).last()?;
        let is_in_a_heading = |text: Id| page.ancestors(text).take(2).any(|outer| page.role(outer) == Role::Heading);
        // What precedes wrappers that each start with their field introduces them all.
        let has_its_label_inside = has_text(page.end(first)..page.end(wrapper)) && !has_text(page.end(wrapper)..second);
        let start = if has_its_label_inside && !page.contains(wrapper, second) { wrapper } else { group };
        let leads = self.texts(start..first).any(|text| !is_in_a_heading(text));
        let trails = has_text(page.end(*fields.last()?)..page.end(group));
        (leads != trails).then_some(trails)
    }

    /// The label straight above it, where a line of labels comes before a line of fields.
    fn above(&self, fields: &[Id]) -> Option<Id> {
        let page = self.page;
        let mut lines = fields.chunk_by(|one, next| self.texts(page.end(*one)..*next).next().is_none());
        let line = lines.find(|line| line.contains(&self.control)).filter(|line| line.len() > 1 && page.is_live)?;
        let labels: Vec<Id> =
            self.texts(line[0].saturating_sub(MAX_NODES_BETWEEN)..line[0]).rev().take(line.len()).collect();
        let box_of = |text: Id| page.rect(page.parent(text).unwrap_or(text));
        let own = page.rect(self.control);
        let is_a_line = labels.len() > 1
            && (box_of(labels[0]).y - box_of(labels[1]).y).abs() < IN_LINE_PX
            && box_of(labels[0]).y < own.y - IN_LINE_PX;
        let is_over_it = |text: &Id| box_of(*text).x < own.right() && own.x < box_of(*text).right();
        labels.into_iter().filter(|_| is_a_line).rfind(is_over_it)
    }
}

/// The nearest text that no other control stands between: as its group lays them out, or else after a checkbox and before the rest.
pub(super) fn text_beside(page: &Page, controls: &[Found], index: usize) -> Option<String> {
    let found @ Found { id, .. } = &controls[index];
    let neighbours = Neighbours { page, control: *id };
    let group = is_a_field(page, *id).then(|| neighbours.group()).flatten();
    if let Some(label) = group.as_ref().and_then(|(_, fields)| neighbours.above(fields)) {
        return Some(page.value(label).to_owned());
    }
    let labels_follow = group.and_then(|(group, fields)| neighbours.labels_follow(group, &fields));
    // A help link often stands between a field and its label, and a toolbar between an editor and its.
    let (is_an_editor, most_passed) = if page.is_editing_host(*id) { (true, MAX_TOOLS) } else { (false, 1) };
    let is_passed = |other: &&Found| (found.editable && other.role == Role::Link) || (is_an_editor && !other.editable);
    let previous = controls[..index].iter().rev().take(most_passed + 1).find(|other| !is_passed(other));
    let start = previous.map(|previous| page.end(previous.id)).filter(|end| end <= id).unwrap_or(0);
    let start = start.max(id.saturating_sub(MAX_NODES_BETWEEN * most_passed));
    let end = controls.get(index + 1).map_or(usize::MAX, |next| next.id).min(page.end(*id) + MAX_NODES_BETWEEN);
    let row = page
        .ancestors(*id)
        .find(|outer| matches!(page.role(*outer), Role::Row | Role::ListItem))
        .filter(|row| page.contains(page.root, *row));
    let limit = row.unwrap_or(page.root);
    page.ancestors(*id).take(5).take_while(|outer| !page.contains(*outer, limit) || *outer == limit).find_map(|outer| {
        let before = neighbours.texts(start.max(outer)..*id).next_back().map(|text| neighbours.title_of(text));
        let after = neighbours.texts(page.end(*id)..end.min(page.end(outer))).next();
        // A word in lower case is the field's unit.
        let is_a_label = |text: &Id| {
            let follows_a_readout = before.is_some_and(|before| {
                page.value(before).trim_start_matches([' ', '-', '+']).starts_with(char::is_numeric)
            });
            let comes_after = labels_follow == Some(true) || (found.role == Role::Slider && follows_a_readout);
            comes_after && page.value(*text).trim_start().starts_with(char::is_uppercase)
        };
        let text = match () {
            () if found.editable => after.filter(is_a_label).or(before),
            () if labels_follow.unwrap_or(found.state.checked.is_some()) => after.or(before),
            () => before.or(after),
        };
        text.map(|text| page.value(text).to_owned())
    })
}
