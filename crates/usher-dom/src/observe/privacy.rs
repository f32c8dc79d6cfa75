//! Removes values that the page itself has copied into names, descriptions and hints.

use std::rc::Rc;

use usher_core::{
    consequence::is_grave_name,
    privacy::{MIN_ECHO_BYTES, mask_value},
};

use super::{Found, kind};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Id, Page, Tag},
};

/// Each one is looked for in every text.
const MAX_PARTICULARS: usize = 16;

pub(super) fn scrub(page: &Page, controls: &mut [Found], secrets: &[String]) {
    for index in 0..controls.len() {
        let value = typed_value(page, controls[index].id);
        if value.len() < MIN_ECHO_BYTES {
            continue;
        }
        let (field, is_a_search) = (controls[index].id, controls[index].to_node(page).to_control().is_search());
        for near in index.saturating_sub(1)..controls.len().min(index + 3) {
            let found = &mut controls[near];
            // The first row that a search finds is a record like the others, and masking it would hide a namesake.
            if page
                .ancestors(found.id)
                .find(|outer| kind::is_row(page, *outer))
                .or(found.inferred_row.filter(|_| is_a_search))
                .is_some_and(|row| !page.contains(row, field))
            {
                continue;
            }
            // A suggestion that starts with what was typed is the app's own text, and so is a field's label.
            let is_own_text = match near == index {
                true => {
                    found.name == value
                        && (page.attr(found.id, Attr::Placeholder) == Some(&value)
                            || page.labels(found.id).next().is_some())
                }
                // The name of "Delete" beside "Type Delete to confirm" is what makes it wait for the user.
                false => {
                    found.name.starts_with(&value)
                        && (found.role != Role::Button || found.guessed || is_grave_name(&value))
                }
            };
            if !is_own_text {
                mask_value(&mut found.name, &value);
            }
            mask_value(&mut found.description, &value);
            mask_value(&mut found.hint, &value);
            if found.within.iter().any(|name| name.len() > value.len() && name.contains(&value)) {
                Rc::make_mut(&mut found.within).iter_mut().for_each(|name| mask_value(name, &value));
            }
        }
    }
    for Found { name, description, hint, within, .. } in controls.iter_mut().filter(|_| !secrets.is_empty()) {
        [name, description, hint].into_iter().chain(Rc::make_mut(within)).for_each(|text| scrub_secrets(secrets, text));
    }
}

/// The values that are removed wherever they appear: those of secret fields, and those that are too particular
/// to be anything but an echo, such as an address or a long number.
pub(super) fn secrets(page: &Page, listed: &[Found]) -> Vec<String> {
    let is_filled = |id: &Id| page.value(*id).len() >= MIN_ECHO_BYTES;
    let is_secret = |id: &Id| {
        !listed.iter().skip(listed.partition_point(|found| found.id < *id)).take(1).any(|found| found.id == *id)
            && super::is_secret(page, *id, &aria::name(page, *id, Audience::Agent, false).0)
    };
    let mut particulars = 0..MAX_PARTICULARS;
    let is_particular = |id: &Id| {
        let value = page.value(*id);
        kind::takes_value(page, *id)
            && (value.contains('@') || value.bytes().filter(u8::is_ascii_digit).count() >= 7)
            && !page.is_input(*id, "date datetime-local")
    };
    page.having(&[], &[Tag::Input], &[])
        .into_iter()
        .filter(is_filled)
        .filter(|id| is_secret(id) || (is_particular(id) && particulars.next().is_some()))
        .map(|id| page.value(id).to_owned())
        .collect()
}

pub(super) fn scrub_secrets(secrets: &[String], text: &mut String) {
    for secret in secrets {
        if text.len() >= secret.len() && text.contains(secret.as_str()) {
            *text = text.replace(secret, "…");
        }
    }
}

pub(crate) fn typed_value(page: &Page, id: Id) -> String {
    match page.has(id, Attr::Value) {
        true if kind::takes_value(page, id) => page.value(id).trim_ascii().to_owned(),
        false if page.is_editing_host(id) => {
            page.descendants(id).map(|node| page.value(node)).collect::<String>().trim_ascii().to_owned()
        }
        _ => String::new(),
    }
}
