//! What a page says beside its controls, and what its fields hold. Both are for answers, and stay in the browser.

use usher_core::{Fact, ListedRow, Listing, PageText};

use super::{
    Found, Gauge, Gesture, Observation, boxes_from,
    columns::{Headers, is_a_table},
    figure_in,
    groups::Groups,
    kind,
    privacy::scrub_secrets,
    stars_lit,
};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Flag, Id, Tag},
    touch::numeral,
};

/// The most nodes in a figure with its caption.
const MAX_PAIR_NODES: usize = 14;
const MAX_NODES_TO_HELP: Id = 60;
pub(super) const MIN_SENTENCE_WORDS: usize = 4;

impl Observation {
    /// What a field holds, if a fill could put that back.
    pub fn value(&self, field: &Found) -> Option<String> {
        let (page, id) = (&self.page, field.id);
        let own_text = || page.descendants(id).map(|node| page.value(node)).collect::<String>().trim_ascii().to_owned();
        match field.gesture {
            Gesture::Edit | Gesture::EditOnClick if !kind::takes_value(page, id) => Some(own_text()),
            Gesture::Slide => page.attr(id, Attr::AriaValueNow).map(str::to_owned),
            Gesture::Drag | Gesture::Step => {
                let readout = if field.gesture == Gesture::Step { id } else { Gauge::around(page, id).readout? };
                Some(numeral(figure_in(&page.element(readout).text_content()?)?.0))
            }
            Gesture::Rate => Some(stars_lit(page, id)).filter(|lit| *lit > 0).map(|lit| lit.to_string()),
            Gesture::Boxes => Some(boxes_from(page, id).into_iter().map(|(part, _)| page.value(part)).collect()),
            _ if page.tag(id) == Tag::Select => {
                let mut chosen = page.choices(id).filter(|(option, _)| page.flag(*option, Flag::Checked));
                chosen.next().filter(|_| chosen.next().is_none()).map(|(_, label)| label)
            }
            _ if page.is_editing_host(id) => {
                page.descendants(id).all(|node| matches!(page.tag(node), Tag::Text | Tag::Br)).then(own_text)
            }
            _ => kind::takes_value(page, id).then(|| page.value(id).to_owned()),
        }
    }

    pub fn scrub(&self, text: &mut String) {
        scrub_secrets(&self.secrets, text);
    }

    pub fn options(&self, list: &Found) -> Vec<String> {
        self.page.choices(list.id).map(|(_, label)| label).filter(|label| !label.is_empty()).collect()
    }

    /// The sentence that follows a field or a switch, before any other control or label does.
    pub fn explanation(&self, control: &Found) -> Option<String> {
        if !control.editable && control.state.checked.is_none() {
            return None;
        }
        let (page, groups) = (&self.page, Groups::new(&self.page, &self.scope));
        // A unit's list beside a number has no name of its own.
        let is_apart = |other: &&Found| other.id > control.id && other.role != Role::Link && !other.name.is_empty();
        let next = self.controls.iter().find(is_apart);
        let end = next.map_or(page.all().end, |next| next.id).min(page.end(control.id) + MAX_NODES_TO_HELP);
        let is_prose = |id: &Id| {
            !matches!(page.tag(*id), Tag::Text | Tag::Option | Tag::Select)
                && page.end(*id) <= end
                && self.scope.shows(page, *id)
        };
        let is_a_border =
            |id: &Id| matches!(page.tag(*id), Tag::Label | Tag::Legend) || page.role(*id) == Role::Heading;
        let after = (page.end(control.id)..end).take_while(|id| !is_a_border(id)).filter(is_prose);
        let mut texts =
            after.filter(|id| !page.descendants(*id).any(|inner| is_a_border(&inner))).map(|id| groups.text(id, false));
        let mut text = texts.find(|text| text.split(' ').count() >= MIN_SENTENCE_WORDS && *text != control.name)?;
        scrub_secrets(&self.secrets, &mut text);
        Some(text)
    }

    pub fn text(&self) -> PageText {
        let (page, groups) = (&self.page, Groups::new(&self.page, &self.scope));
        let read = |id: Id| {
            let mut text = groups.text(id, false);
            scrub_secrets(&self.secrets, &mut text);
            text
        };
        let (mut text, mut heading, mut headers) = (PageText::default(), String::new(), Headers::default());
        let is_shown =
            |id: &Id| page.tag(*id) != Tag::Text && self.scope.holds(page, *id) && self.scope.shows(page, *id);
        for id in page.all().filter(is_shown) {
            let fact = |label: String, value: String| Fact { label, row: heading.clone(), value };
            let known = text.facts.len();
            match page.role(id) {
                Role::Heading => heading = read(id),
                Role::Definition => {
                    let term = (0..id).rev().take(MAX_PAIR_NODES).find(|term| page.role(*term) == Role::Term);
                    text.facts.extend(term.map(|term| fact(read(term), read(id))));
                }
                Role::Cell | Role::GridCell => {
                    let row = || page.parent(id).map(read).unwrap_or_default();
                    let first =
                        page.parent(id).and_then(|row| page.children(row).find(|cell| page.tag(*cell) != Tag::Text));
                    let of_its_row =
                        || first.filter(|cell| page.tag(*cell) == Tag::Th).map(|cell| fact(read(cell), read(id)));
                    let of_its_column = headers.of(page, id).map(|label| Fact { label, row: row(), value: read(id) });
                    text.facts.extend(of_its_column.or_else(of_its_row));
                }
                role if (role == Role::List || is_a_table(page, id))
                    && !page.ancestors(id).any(|outer| page.role(outer) == Role::Navigation) =>
                {
                    let own = aria::name(page, id, Audience::Agent, false).0;
                    let name = if own.is_empty() { heading.clone() } else { own };
                    text.listings.push(Listing { name, rows: self.rows(id, read) });
                }
                _ => text.facts.extend(self.pair(id).map(|(label, value)| fact(label, value))),
            }
            let is_new = |fact: &&Fact| !text.captions.contains(&fact.label) && self.has_a_label_apart(id);
            text.captions.extend(text.facts.get(known).filter(is_new).map(|fact| fact.label.clone()));
        }
        text.facts.retain(|fact| !fact.value.is_empty());
        text
    }

    /// Whether a fact's label is a heading, a term, or an element of its own that ends with a colon. Any other may be a user's text.
    fn has_a_label_apart(&self, fact: Id) -> bool {
        let page = &self.page;
        let ends_a_label = |first: Id| page.descendants(first).any(|text| page.value(text).trim_end().ends_with(':'));
        matches!(page.role(fact), Role::Definition | Role::Cell | Role::GridCell)
            || page.elements(fact).next().is_some_and(ends_a_label)
    }

    fn rows(&self, list: Id, read: impl Fn(Id) -> String) -> Vec<ListedRow> {
        let page = &self.page;
        let is_its_own = |row: Id| {
            page.ancestors(row).find(|outer| page.role(*outer) == Role::List || is_a_table(page, *outer)) == Some(list)
        };
        let is_a_header = |row: Id| page.children(row).any(|cell| page.role(cell) == Role::ColumnHeader);
        let is_a_row = |row: &Id| {
            kind::is_row(page, *row) && self.scope.shows(page, *row) && is_its_own(*row) && !is_a_header(*row)
        };
        let checked = |row: Id| {
            let inside = &self.controls[self.controls.partition_point(|found| found.id < row)..];
            inside.iter().take_while(|found| page.contains(row, found.id)).find_map(|found| found.state.checked)
        };
        page.descendants(list)
            .filter(is_a_row)
            .map(|row| ListedRow { text: read(row), checked: checked(row) })
            .collect()
    }

    /// "Status: Open" in one text, or two texts of which one is a figure or ends with a colon.
    fn pair(&self, id: Id) -> Option<(String, String)> {
        let page = &self.page;
        let inner = Some(page.descendants(id)).filter(|inner| inner.len() <= MAX_PAIR_NODES)?;
        let is_no_text = |role: Role| (role.is_widget() && role != Role::Link) || role == Role::Heading;
        if page.role(id) == Role::Link || inner.clone().chain([id]).any(|part| is_no_text(page.role(part))) {
            return None;
        }
        let shown = inner.filter(|part| page.tag(*part) == Tag::Text && self.scope.shows(page, *part));
        let texts: Vec<String> =
            shown.map(|part| aria::tidy(page.value(part), Audience::Agent)).filter(|text| !text.is_empty()).collect();
        let is_a_figure =
            |text: &str| text.trim_start_matches(['$', '€', '£']).starts_with(|first: char| first.is_ascii_digit());
        let (label, value) = match &texts[..] {
            [both] => both.split_once(": ")?,
            [figure, caption] if is_a_figure(figure) && !is_a_figure(caption) => (caption.as_str(), figure.as_str()),
            [label, value, ..] if label.ends_with(':') && page.tag(id) == Tag::Li => {
                (label.trim_end_matches(':'), value.as_str())
            }
            [label, value] if is_a_figure(value) || label.ends_with(':') || page.role(id) == Role::Row => {
                (label.trim_end_matches(':'), value.as_str())
            }
            _ => return None,
        };
        let (mut label, mut value) = (label.to_owned(), value.to_owned());
        self.scrub(&mut label);
        self.scrub(&mut value);
        Some((label, value))
    }
}
