//! One value that is split over a row of small boxes, as a code often is.

use super::{Gesture, hint, kind::Kind, secret::names_a_secret};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Id, Page, Tag},
};

const MIN_BOXES: usize = 3;
/// A box of several characters is a part only if it has no name of its own, unlike "Day" and "Month".
const MAX_BOX_LENGTH: usize = 4;

fn length(page: &Page, id: Id) -> Option<usize> {
    page.attr(id, Attr::MaxLength)?
        .parse()
        .ok()
        .filter(|length| page.tag(id) == Tag::Input && (1..=MAX_BOX_LENGTH).contains(length))
}

/// A placeholder such as "XXXX" names nothing.
fn is_blank(name: &str) -> bool {
    name.chars().all(|mark| matches!(mark, 'X' | 'x' | '0') || !mark.is_alphanumeric())
}

/// The boxes that start with `first`, each with how many characters it takes.
pub(crate) fn boxes_from(page: &Page, first: Id) -> Vec<(Id, usize)> {
    let is_a_part = |id: Id| {
        let length = length(page, id)?;
        (length == 1 || id == first || is_blank(&aria::name(page, id, Audience::Agent, false).0))
            .then_some((id, length))
    };
    let within =
        |outer: Id| (first..page.end(outer)).filter(|id| page.tag(*id) == Tag::Input).map_while(is_a_part).collect();
    let is_a_row = |boxes: &Vec<(Id, usize)>| match boxes[..] {
        // Two are one value only with a dash between them.
        [_, (second, _)] => {
            (first..second).filter(|id| page.tag(*id) == Tag::Text).map(|id| page.value(id).trim()).collect::<String>()
                == "-"
        }
        _ => boxes.len() >= MIN_BOXES,
    };
    page.ancestors(first).take(3).map(within).find(is_a_row).unwrap_or_default()
}

/// The first box of each row then stands for all of it.
pub(super) fn merge(page: &Page, controls: &mut Vec<Kind>) {
    let mut boxes = Vec::new();
    controls.retain_mut(|control| {
        let is_a_later_box = boxes.iter().any(|(id, _)| *id == control.id);
        if !is_a_later_box && length(page, control.id).is_some() {
            boxes = boxes_from(page, control.id);
            control.gesture = if boxes.is_empty() { control.gesture } else { Gesture::Boxes };
        }
        !is_a_later_box
    });
}

/// The name of the group, or the text before it. It is empty if that is a secret's, or if nothing says what the code is.
pub(super) fn name(page: &Page, first: Id, own: &str) -> String {
    let group = page.ancestors(first).take(4).find(|outer| page.role(*outer) == Role::Group);
    let name = group.map(|group| aria::name(page, group, Audience::Agent, false).0).filter(|name| !name.is_empty());
    let is_shown =
        |id: &Id| page.tag(*id) == Tag::Text && page.presence(*id).is_shown() && !hint::is_symbol(page.value(*id));
    let before: Vec<&str> =
        (page.root..first).rev().take(40).filter(is_shown).take(3).map(|text| page.value(text)).collect();
    let is_numbered = is_blank(own) || own.contains(|character: char| character.is_ascii_digit());
    let name = name
        .or((!is_numbered).then(|| own.to_owned()))
        .or(before.first().map(|text| aria::tidy(text, Audience::Agent)))
        .unwrap_or_default();
    let speaks_of_one = |text: &str| {
        names_a_secret(text)
            || ["verif", "sent", "factor", "sign in", "log in"].iter().any(|sign| text.to_lowercase().contains(sign))
    };
    if before.into_iter().chain([name.as_str(), own]).any(speaks_of_one) { String::new() } else { name }
}
