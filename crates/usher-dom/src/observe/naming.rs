//! Gives a control whose own name says too little what a person goes by, from its label, its neighbours and its column.

use usher_core::consequence::{is_a_tick, is_grave_name};

use super::{
    Found, Gauge, beside, figure_in,
    gauges::{caption_in, text_of},
    hint, kind,
};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Id, Page},
};

/// A placeholder that starts so says what to do, or gives an example, and not what the field is.
const PROMPTS: [&str; 6] = ["select", "choose", "please select", "please choose", "e g", "type here"];
const MAX_CHIP_NODES: usize = 8;

impl Found {
    /// A guess is a hint, and never a name.
    fn go_by(&mut self, guess: String) {
        self.name.clear();
        (self.hint, self.guessed) = (guess, true);
    }
}

pub(super) fn complete(page: &Page, controls: &mut [Found]) {
    for index in 0..controls.len() {
        if let Some(label) = label_over_its_placeholder(page, controls, index) {
            controls[index].go_by(aria::tidy(&label, Audience::Agent));
        } else if hint::is_symbol(&controls[index].name) {
            controls[index].hint = hint::guess(page, controls, index);
            // A glyph that a stylesheet draws says less than its class does.
            let Found { id, name, hint, guessed, .. } = &mut controls[index];
            if *guessed && !hint.is_empty() && !page.has_text(*id) && !page.has(*id, Attr::AriaLabel) {
                name.clear();
            }
            *guessed |= name.is_empty();
            name_a_cross(page, &mut controls[index]);
        } else if controls[index].hint.is_empty() {
            controls[index].hint = hint::drawn_text(page, &controls[index]);
        }
        note_its_unit(page, &mut controls[index]);
        if let [.., one, next] = &mut controls[..=index] {
            name_a_range(page, one, next);
            name_a_verdict(page, one, next);
        }
    }
}

/// The unattached label of a field that has only its placeholder for a name, as "City" is beside "Oslo".
fn label_over_its_placeholder(page: &Page, controls: &[Found], index: usize) -> Option<String> {
    let Found { id, name, .. } = &controls[index];
    page.said(*id, Attr::Placeholder).filter(|placeholder| placeholder.trim() == name)?;
    let said = hint::spaced(name);
    let is_a_prompt = !said.contains(char::is_alphabetic)
        || name.contains('@')
        || PROMPTS.iter().any(|prompt| said == *prompt || (prompt.contains(' ') && said.starts_with(prompt)));
    let is_unlabelled =
        page.labels(*id).next().is_none() && !page.has(*id, Attr::AriaLabel) && !said.contains("search");
    let beside = || beside::text_beside(page, controls, index).filter(|_| is_a_prompt);
    is_unlabelled
        .then(|| beside::own_label(page, *id).or_else(beside))?
        .filter(|label| !said.contains(&hint::spaced(label)))
}

/// A field whose hint is its label has no room there for its unit.
fn note_its_unit(page: &Page, field: &mut Found) {
    if !field.editable || !field.name.is_empty() || !field.description.is_empty() {
        return;
    }
    let of_a_slider = || {
        let readout = Gauge::around(page, field.id).readout?;
        let holds_only_text = |line: &Id| {
            !page.contains(*line, field.id) && !page.descendants(*line).any(|part| page.presence(part).editable)
        };
        let shown = text_of(page, page.lineage(readout).take(2).take_while(holds_only_text).last()?);
        Some(figure_in(&shown)?.1.to_owned())
    };
    let unit = if field.role == Role::Slider { of_a_slider() } else { hint::unit_after(page, field.id) };
    field.description = aria::tidy(
        &unit.filter(|unit| !unit.contains(' ') && *unit != field.hint).unwrap_or_default(),
        Audience::Agent,
    );
}

pub(super) fn is_dressed_as_a_chip(page: &Page, id: Id) -> bool {
    ["chip", "tag", "badge", "pill", "token"].iter().any(|sort| page.classes(id).contains(sort))
}

fn is_a_cross(found: &Found) -> bool {
    matches!(found.name.as_str(), "×" | "✕" | "✖" | "✗")
        || matches!(found.hint.split(' ').next(), Some("x" | "xmark" | "times"))
}

/// The cross of a chip or of a tab takes that away.
fn name_a_cross(page: &Page, cross: &mut Found) {
    let is_a_chip = |chip: &Id| {
        let is_dressed_as_one = || is_a_cross(cross) && is_dressed_as_a_chip(page, *chip);
        page.descendants(*chip).len() <= MAX_CHIP_NODES
            && ((page.role(*chip).is_widget() && kind::takes_its_holder_away(page, cross.id)) || is_dressed_as_one())
            && !page.descendants(*chip).any(|inner| kind::takes_value(page, inner))
            && !page.role(*chip).holds_value()
    };
    let Some(chip) = page.parent(cross.id).filter(is_a_chip) else { return };
    let verb = if page.role(chip) == Role::Tab {
        kind::deed_in_its_class(page, cross.id).unwrap_or("Close")
    } else {
        "Remove"
    };
    let text = aria::name(page, chip, Audience::Agent, true).0;
    cross.go_by(format!("{verb} {}", text.trim_end_matches(|mark: char| !mark.is_alphanumeric())));
}

/// Two sliders on one track are the ends of a range, which share its label.
fn name_a_range(page: &Page, low: &mut Found, high: &mut Found) {
    if low.role != Role::Slider || high.role != Role::Slider || !(high.name.is_empty() || high.name == low.name) {
        return;
    }
    let track = page.ancestors(low.id).take(2).find(|outer| page.contains(*outer, high.id));
    let has_no_label = |track: Id| caption_in(&text_of(page, track)).is_empty();
    let are_level = || (page.rect(low.id).y - page.rect(high.id).y).abs() < 1.0;
    if track.is_some_and(has_no_label) && !low.label().is_empty() && are_level() {
        let label = low.label().to_owned();
        for (thumb, end) in [(low, "Minimum"), (high, "Maximum")] {
            thumb.go_by(format!("{end} {label}"));
        }
    }
}

/// A tick and then a cross, answer a row that says it is waiting. In another they may mean "done" and "delete".
fn name_a_verdict(page: &Page, tick: &mut Found, cross: &mut Found) {
    let is_a_tick = is_a_tick(&tick.name) || tick.hint.split(' ').next() == Some("check");
    let is_an_icon = |found: &Found| {
        found.role == Role::Button
            && hint::is_symbol(&found.name)
            && hint::tooltip(page, found.id).is_none()
            && !is_grave_name(&found.hint)
    };
    if !is_a_tick
        || !is_a_cross(cross)
        || !is_an_icon(tick)
        || !is_an_icon(cross)
        || page.element_after(tick.id) != Some(cross.id)
    {
        return;
    }
    let row = page.ancestors(tick.id).take(4).find(|outer| kind::is_row(page, *outer));
    let waits = |row: &Id| {
        ["pending", "request", "awaiting"].iter().any(|sign| text_of(page, *row).to_lowercase().contains(sign))
    };
    if row.filter(waits).is_some_and(|row| !page.descendants(row).any(|inner| kind::takes_value(page, inner))) {
        for (button, verdict) in [(tick, "Approve"), (cross, "Reject")] {
            button.go_by(verdict.to_owned());
        }
    }
}
