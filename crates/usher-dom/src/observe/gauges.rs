//! Numbers that are set by the pointer alone: a slider with no ARIA, a figure between "−" and "+", and a row of stars.

use super::{
    Found, Gesture,
    kind::{self, Kind},
    scope::Scope,
};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Flag, Id, Page, Position, Tag},
    touch::number,
};

const MAX_TRACK_NODES: usize = 12;
/// The most nodes around a gauge in which its label and its figure are looked for.
const MAX_HOLDER_NODES: usize = 40;
const MIN_TRACK_PX: f64 = 60.0;
const STARS: std::ops::RangeInclusive<usize> = 3..=10;

/// The texts that belong to a gauge.
pub(crate) struct Gauge {
    label: Option<Id>,
    /// The element that shows its number.
    pub readout: Option<Id>,
}

/// The one number in a text such as "$1,200" or "Volume: 30 %", with what follows it.
pub(crate) fn figure_in(text: &str) -> Option<(f64, &str)> {
    let digits = text.find(|letter: char| letter.is_ascii_digit())?;
    let end = text.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    let sign = if text[..digits].ends_with(['-', '−']) { -1.0 } else { 1.0 };
    Some((sign * number(&text[digits..end].replace(',', ""))?, text[end..].trim()))
}

impl Gauge {
    /// Those of the smallest element around `widget` that has a label and no other control, or else of the one before it.
    /// Of several figures, two may be its ends.
    pub fn around(page: &Page, widget: Id) -> Self {
        let mut gauge = Self { label: None, readout: None };
        let is_its_own = |outer: &Id| {
            let is_another = |id: Id| {
                !page.contains(widget, id)
                    && !page.contains(id, widget)
                    && (is_a_track(page, id) || (page.role(id).is_widget() && page.presence(id).is_shown()))
                    && !is_a_step(page, id)
            };
            page.descendants(*outer).len() <= MAX_HOLDER_NODES && !page.descendants(*outer).any(is_another)
        };
        let mut holders: Vec<Id> = page.ancestors(widget).take(3).take_while(is_its_own).collect();
        if holders.is_empty() {
            holders.extend(page.element_before(widget).filter(is_its_own));
        }
        for outer in holders {
            let is_shown =
                |id: &Id| page.tag(*id) == Tag::Text && page.presence(*id).is_shown() && !page.presence(*id).ignored;
            let texts = || page.descendants(outer).filter(is_shown);
            let mut figures = texts().filter(|text| figure_in(page.value(*text)).is_some());
            let only_figure = figures.next().filter(|_| figures.next().is_none());
            gauge.readout = gauge.readout.or(only_figure.and_then(|text| page.parent(text)));
            gauge.label = gauge
                .label
                .or_else(|| texts().rfind(|text| *text < widget && !caption_in(page.value(*text)).is_empty()));
        }
        gauge
    }
}

/// "Volume" of "Volume: 30 %".
pub(super) fn caption_in(text: &str) -> &str {
    let before = text.split(|letter: char| letter.is_ascii_digit()).next().unwrap_or_default();
    before.trim_matches(|letter: char| !letter.is_alphabetic() && letter != ')')
}

pub(super) fn text_of(page: &Page, id: Id) -> String {
    let is_its_text = |inner: &Id| page.tag(*inner) == Tag::Text && !page.presence(*inner).ignored;
    page.descendants(id).filter(is_its_text).map(|text| page.value(text).trim()).collect()
}

/// A gauge must not be a way around what the host has said of one of its parts.
fn is_marked(page: &Page, part: Id) -> bool {
    let marks = [Attr::UsherConfirm, Attr::UsherAction, Attr::UsherRisk, Attr::UsherIgnore];
    (part..page.end(part)).any(|id| marks.iter().any(|mark| page.has(id, *mark)))
}

/// A long, thin box with a thumb on it, of which one listens for the pointer.
fn is_a_track(page: &Page, id: Id) -> bool {
    let listens = |part: Id| page.flag(part, Flag::HearsPress);
    let is_a_thumb = |part: Id| page.tag(part) != Tag::Text && page.placement(part).position == Position::Absolute;
    let is_long = || {
        let track = page.rect(id);
        track.width >= MIN_TRACK_PX.max(4.0 * track.height)
    };
    page.tag(id) != Tag::Text
        && page.descendants(id).len() <= MAX_TRACK_NODES
        && (listens(id) || page.elements(id).any(listens))
        && (id..page.end(id)).all(|part| !page.role(part).is_widget())
        && page.descendants(id).any(is_a_thumb)
        && page.is_live
        && caption_in(&text_of(page, id)).is_empty()
        && is_long()
}

fn is_a_step(page: &Page, id: Id) -> bool {
    page.descendants(id).len() <= 3 && matches!(text_of(page, id).as_str(), "+" | "-" | "−" | "–")
}

/// The figure after a "−", if a "+" follows that.
fn stepped(page: &Page, less: Id) -> Option<Id> {
    let figure = page.element_after(less).filter(|figure| page.descendants(*figure).len() <= 3)?;
    let more = page.element_after(figure).filter(|more| is_a_step(page, *more) && text_of(page, *more) == "+")?;
    let is_one = is_a_step(page, less) && text_of(page, less) != "+" && figure_in(&text_of(page, figure)).is_some();
    (is_one && !is_marked(page, less) && !is_marked(page, more)).then_some(figure)
}

/// The row that `star` is the first of.
fn rating(page: &Page, star: Id) -> Option<Id> {
    let row =
        page.parent(star).filter(|row| page.position(star) == 0 && page.descendants(*row).len() <= MAX_HOLDER_NODES)?;
    let is_a_star = |one: Id| match text_of(page, one).as_str() {
        "" => page.classes(one).contains("star") || page.classes(row).contains("rating"),
        glyph => matches!(glyph, "★" | "☆" | "⭐"),
    };
    let is_unnamed = |one: Id| !page.has(one, Attr::AriaLabel) && !kind::is_drawn_by_another(page, one);
    (STARS.contains(&page.elements(row).count())
        && page.elements(row).all(|one| is_a_star(one) && is_unnamed(one))
        && !is_marked(page, row))
    .then_some(row)
}

/// How many of a row's stars are drawn as given.
pub(crate) fn stars_lit(page: &Page, row: Id) -> usize {
    let is_lit = |star: &Id| {
        let has_both_glyphs = text_of(page, row).contains('☆');
        let says_so = |class: &str| ["filled", "full", "lit"].iter().any(|sign| class.ends_with(sign));
        page.flag(*star, Flag::LooksActive)
            || page.classes(*star).split(' ').any(says_so)
            || (has_both_glyphs && text_of(page, *star) == "★")
    };
    page.elements(row).filter(is_lit).count()
}

/// Lists each as a field. A track or a star is no button, since a click on it would set a number that nobody chose.
pub(super) fn add(page: &Page, scope: &Scope, controls: &mut Vec<Kind>) {
    let mut gauges: Vec<(Id, Gesture)> = Vec::new();
    for part in page.having(&[], &[], &[Flag::HearsPress]) {
        let is_new = |track: &Id| gauges.last().is_none_or(|(last, _)| !page.contains(*last, *track));
        let track = page.lineage(part).take(2).find(|id| is_a_track(page, *id)).filter(is_new);
        gauges.extend(track.map(|track| (track, Gesture::Drag)));
    }
    for control in
        controls.iter().filter(|control| control.role == Role::Button && page.descendants(control.id).len() <= 3)
    {
        gauges.extend(stepped(page, control.id).map(|figure| (figure, Gesture::Step)));
        gauges.extend(rating(page, control.id).map(|row| (row, Gesture::Rate)));
    }
    gauges.retain(|(id, _)| scope.holds(page, *id) && scope.admits(page, *id) && !page.presence(*id).inert);
    if gauges.is_empty() {
        return;
    }
    controls.retain(|control| !gauges.iter().any(|(id, _)| page.contains(*id, control.id)));
    for (id, gesture) in gauges {
        let role = if gesture == Gesture::Step { Role::SpinButton } else { Role::Slider };
        if gesture != Gesture::Drag || Gauge::around(page, id).readout.is_some() {
            let at = controls.partition_point(|control| control.id <= id);
            controls.insert(at, Kind { id, face: id, role, guessed: true, gesture });
        }
    }
}

/// Names it by its label, and gives its unit as its hint.
pub(super) fn describe(page: &Page, found: &mut Found) {
    if !matches!(found.gesture, Gesture::Drag | Gesture::Step | Gesture::Rate) {
        return;
    }
    let Gauge { label, readout } = Gauge::around(page, found.id);
    found.name = label.map(|label| aria::tidy(caption_in(page.value(label)), Audience::Agent)).unwrap_or_default();
    let shown = readout.map(|readout| text_of(page, readout)).unwrap_or_default();
    let unit = if found.gesture == Gesture::Rate { "stars" } else { figure_in(&shown).map_or("", |(_, unit)| unit) };
    found.hint = aria::tidy(unit, Audience::Agent);
}

impl Page {
    /// The words under a slider, from its lowest stop to its highest, if it has one for each stop.
    pub fn named_stops(&self, slider: Id) -> Vec<String> {
        let limit = |name: &str| self.element(slider).get_attribute(name)?.parse::<usize>().ok();
        let stops = || limit("aria-valuemax")?.checked_sub(limit("aria-valuemin")?)?.checked_add(1);
        let name = |mark: Id| {
            Some(aria::name(self, mark, Audience::Agent, true).0).filter(|name| name.starts_with(char::is_alphabetic))
        };
        let marks = |holder: Id| self.elements(holder).map(name).collect::<Option<Vec<_>>>();
        let track = self.parent(slider).filter(|_| self.role(slider) == Role::Slider);
        let mut beside = track.into_iter().flat_map(|track| self.elements(track).chain(self.element_after(track)));
        beside
            .find_map(|holder| marks(holder).filter(|marks| marks.len() > 1 && Some(marks.len()) == stops()))
            .unwrap_or_default()
    }
}
