//! The page's text, for an outside agent or a language model that the host lets read it.

use itertools::Itertools;
use usher_core::{MAX_LIST_ENTRIES, MAX_TEXT_CHARS, privacy::mask_value};

use super::{Observation, privacy::scrub_secrets, typed::typed_values};
use crate::{
    aria::Role,
    page::{Id, Page, Tag},
};

const INLINE: [Tag; 10] =
    [Tag::A, Tag::Code, Tag::Del, Tag::Em, Tag::Ins, Tag::Mark, Tag::Strong, Tag::Sub, Tag::Sup, Tag::Time];

/// The element whose line a text is on. A table's row is one line.
fn line_of(page: &Page, text: Id) -> Option<Id> {
    let row = page.ancestors(text).find(|outer| page.role(*outer) == Role::Row);
    let is_named = |outer: &Id| page.tag(*outer) != Tag::Other && !INLINE.contains(&page.tag(*outer));
    let is_a_line = |outer: &Id| matches!(page.tag(*outer), Tag::P | Tag::Li | Tag::Dd | Tag::Label | Tag::Button);
    row.or_else(|| page.ancestors(text).find(is_named).filter(is_a_line))
        .or_else(|| page.ancestors(text).find(|outer| !INLINE.contains(&page.tag(*outer))))
}

impl Observation {
    /// What fields hold is left out, and masked where the page repeats it.
    pub fn prose(&self) -> Vec<String> {
        let (page, typed) = (&self.page, typed_values(self));
        let is_a_value =
            |outer: Id| page.role(outer).holds_value() || page.is_editing_host(outer) || page.tag(outer) == Tag::Output;
        let is_readable = |id: &Id| {
            page.tag(*id) == Tag::Text
                && self.scope.holds(page, *id)
                && self.scope.shows(page, *id)
                && !page.ancestors(*id).any(is_a_value)
        };
        let lines = page.all().filter(is_readable).chunk_by(|text| line_of(page, *text));
        let line = |(_, texts)| {
            let mut line = Iterator::flat_map(texts, |text| page.value(text).split_whitespace()).join(" ");
            scrub_secrets(&self.secrets, &mut line);
            typed.iter().filter(|typed| !typed.is_a_search).for_each(|typed| mask_value(&mut line, &typed.value));
            line.chars().take(MAX_TEXT_CHARS).collect::<String>()
        };
        lines.into_iter().map(line).filter(|line| !line.is_empty()).take(MAX_LIST_ENTRIES).collect()
    }
}
