//! Removes values that the page itself has copied into names, descriptions and hints.

use super::{Found, kind};
use crate::page::{Attr, Id, Page, Tag};

/// A shorter value is more likely a coincidence than an echo.
const MIN_VALUE_BYTES: usize = 3;

pub(super) fn scrub(page: &Page, controls: &mut [Found]) {
    for index in 0..controls.len() {
        let value = typed_value(page, controls[index].id);
        if value.len() < MIN_VALUE_BYTES {
            continue;
        }
        for near in index.saturating_sub(1)..controls.len().min(index + 3) {
            let node = &mut controls[near].node;
            // A suggestion or a result that is exactly what was typed is the app's own text.
            let name = (near == index || node.name != value).then_some(&mut node.name);
            [&mut node.description, &mut node.hint].into_iter().chain(name).for_each(|text| blank_out(text, &value));
        }
    }
    let texts = controls.iter_mut().flat_map(|Found { node, .. }| [&mut node.name, &mut node.description, &mut node.hint].into_iter().chain(&mut node.within));
    scrub_secrets(page, texts);
}

/// A secret field's value is removed wherever it appears.
pub(super) fn scrub_secrets<'a>(page: &Page, texts: impl IntoIterator<Item = &'a mut String>) {
    let is_filled = |id: &Id| page.tag(*id) == Tag::Input && page.value(*id).len() >= MIN_VALUE_BYTES;
    let secrets: Vec<&str> = page.all().filter(|id| is_filled(id) && kind::is_secret(page, *id)).map(|id| page.value(id)).collect();
    if secrets.is_empty() {
        return;
    }
    for text in texts {
        for secret in &secrets {
            *text = text.replace(secret, "…");
        }
    }
}

fn typed_value(page: &Page, id: Id) -> String {
    match page.has(id, Attr::Value) {
        true if kind::takes_value(page, id) => page.value(id).trim_ascii().to_owned(),
        false if page.is_editing_host(id) => page.descendants(id).map(|node| page.value(node)).collect::<String>().trim_ascii().to_owned(),
        _ => String::new(),
    }
}

/// Replaces `value` where it stands as whole words.
fn blank_out(text: &mut String, value: &str) {
    let mut from = 0;
    while let Some(start) = text[from..].find(value).map(|at| from + at) {
        from = start + value.len();
        let mut neighbours = text[..start].chars().next_back().into_iter().chain(text[from..].chars().next());
        if !neighbours.any(|neighbour| neighbour.is_ascii_alphanumeric()) {
            text.replace_range(start..from, "…");
            from = start + '…'.len_utf8();
        }
    }
}
