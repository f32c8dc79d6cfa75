//! The state of a plain button, where only its drawing shows it.

use std::ops::RangeInclusive;

use super::{Found, Gesture, state::MAX_PEERS};
use crate::{
    aria::Role,
    page::{Id, Page, Tag},
};

const TICKED: [char; 2] = ['☑', '☒'];
const TICKS: [char; 2] = ['✓', '✔'];
const UNTICKED: char = '☐';
/// A switch's width over its height, and its thumb's size over that height.
const TRACK_SHAPE: RangeInclusive<f64> = 1.4..=3.0;
const THUMB_SIZE: RangeInclusive<f64> = 0.5..=1.5;

pub(super) fn describe(page: &Page, found: &mut Found) {
    if found.role != Role::Button || found.state.pressed.is_some() || found.gesture != Gesture::Click {
        return;
    }
    if let Some((name, is_ticked)) = tick(page, found) {
        found.name = name.trim_start().to_owned();
        (found.role, found.state.checked) = (Role::Checkbox, Some(is_ticked));
    } else {
        found.state.pressed = thumbs_side(page, found).or_else(|| fill(page, found.id));
    }
}

/// The rest of a name that starts with the picture of a tick box, or all of one that is struck out as done.
fn tick<'a>(page: &Page, Found { id, name, guessed, .. }: &'a Found) -> Option<(&'a str, bool)> {
    let has_class = |id: Id, words: &[&str]| page.classes(id).split([' ', '-']).any(|word| words.contains(&word));
    let is_struck =
        || has_class(*id, &["done", "completed"]) && page.style(*id, "text-decoration-line") == "line-through";
    // Elsewhere a tick, or a tick box as an emoji, is the icon of a button such as "Approve".
    let is_in_a_box = |_: &&str| page.elements(*id).take(2).any(|part| has_class(part, &["checkbox"]));
    let ticked = name
        .strip_prefix(TICKED)
        .filter(|rest| *guessed && !rest.starts_with('\u{fe0f}'))
        .or_else(|| name.strip_prefix(TICKS).filter(is_in_a_box));
    (ticked.zip(Some(true)))
        .or(name.strip_prefix(UNTICKED).zip(Some(false)))
        .or_else(|| (*guessed && is_struck()).then_some((name, true)))
}

/// Whether the thumb of a switch that has no markup is at the far end of its track.
fn thumbs_side(page: &Page, Found { id, name, .. }: &Found) -> Option<bool> {
    let is_bare = name.is_empty() && page.is_live && page.descendants(*id).len() == 1;
    let thumb =
        page.elements(*id).next().filter(|thumb| is_bare && !matches!(page.tag(*thumb), Tag::Svg | Tag::Img))?;
    let (track, knob) = (page.rect(*id), page.rect(thumb));
    let (before, after) = (knob.x - track.x, track.right() - knob.right());
    let is_a_switch = TRACK_SHAPE.contains(&(track.width / track.height))
        && [knob.width, knob.height].iter().all(|size| THUMB_SIZE.contains(&(size / track.height)))
        && (before - after).abs() > knob.width / 2.0
        && page.style(thumb, "border-top-left-radius") != "0px";
    is_a_switch.then(|| (before > after) != (page.style(*id, "direction") == "rtl"))
}

/// Whether it is solid, among several like it of which some are outlined.
fn fill(page: &Page, id: Id) -> Option<bool> {
    let group = page.parent(id).filter(|group| page.elements(*group).nth(2).is_some())?;
    let is_a_chip = page.tag(id) != Tag::Button;
    if !is_a_chip && page.role(group) != Role::Group && !page.classes(group).contains("btn-group") {
        return None;
    }
    // The colour, and whether it fills the button.
    let style = |one: Id| {
        page.classes(one).split(' ').find_map(|class| match class.strip_prefix("btn-").filter(|_| !is_a_chip) {
            Some(style) => Some((style.trim_start_matches("outline-").to_owned(), !style.starts_with("outline-"))),
            None if class.ends_with("chip-filled") => Some((String::new(), true)),
            None => class.ends_with("chip-outlined").then(|| (String::new(), false)),
        })
    };
    let (colour, is_solid) = style(id)?;
    let styles: Vec<(String, bool)> = page.elements(group).take(MAX_PEERS).filter_map(style).collect();
    let solid = styles.iter().filter(|(_, is_solid)| *is_solid).count();
    // One solid button may only be the main action.
    let least = if is_a_chip { 1 } else { 2 };
    ((least..styles.len()).contains(&solid) && styles.iter().all(|(other, _)| *other == colour)).then_some(is_solid)
}
