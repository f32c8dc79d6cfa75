//! Ties an approval to what its action would act on, without sending any of that.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::Observation;
use crate::{
    aria::Role,
    page::{Attr, Flag, Id, Page, Tag},
};

/// What a hidden field is called if it changes by itself.
const TOKEN_NAMES: [&str; 3] = ["csrf", "nonce", "token"];

/// Digests what a person sees around each control, with a salt that stays in the tab.
pub(super) struct Sealer<'a> {
    observation: &'a Observation,
    salt: &'a str,
    /// A digest of the values in each form and row. Those that are in neither are under `None`.
    values: HashMap<Option<Id>, DefaultHasher>,
    prose: HashMap<Id, Option<u64>>,
}

fn holds_a_record(page: &Page, id: Id) -> bool {
    page.tag(id) == Tag::Form || matches!(page.role(id), Role::Row | Role::ListItem)
}

fn is_a_section(page: &Page, id: Id) -> bool {
    holds_a_record(page, id)
        || matches!(page.tag(id), Tag::Section | Tag::Article | Tag::Main)
        || matches!(page.role(id), Role::Region | Role::Dialog | Role::AlertDialog | Role::TabPanel)
}

/// A control's own words, and text that changes by itself, say nothing of the record.
fn is_beside_the_point(page: &Page, id: Id) -> bool {
    let role = page.role(id);
    role.is_widget()
        || matches!(role, Role::Time | Role::Timer | Role::ProgressBar | Role::Marquee | Role::Log | Role::Alert)
        || role == Role::Tooltip
}

/// Whether it reads like "12:04:59" or "5 seconds ago".
fn is_a_clock(text: &str) -> bool {
    let shows_seconds = |word: &str| word.split(':').filter(|part| part.parse::<u8>().is_ok()).count() == 3;
    text.ends_with(" ago") || text.split_whitespace().any(shows_seconds)
}

impl<'a> Sealer<'a> {
    pub fn new(observation: &'a Observation, salt: &'a str) -> Self {
        let mut sealer = Self { observation, salt, values: HashMap::new(), prose: HashMap::new() };
        let Observation { page, scope, controls, .. } = observation;
        let is_a_token = |id: Id| {
            let name = page.attr(id, Attr::Name).unwrap_or_default().to_lowercase();
            page.is_input(id, "hidden") && TOKEN_NAMES.iter().any(|token| name.contains(token))
        };
        for field in page.having(&[], &[Tag::Input, Tag::Textarea, Tag::Option], &[]) {
            if scope.holds(page, field) && !page.presence(field).ignored && !is_a_token(field) {
                sealer.note(field, (page.value(field), page.flag(field, Flag::Checked)));
            }
        }
        for found in controls.iter().filter(|found| found.editable || found.role.is_checkable()) {
            let content: Vec<&str> = page.descendants(found.id).map(|node| page.value(node)).collect();
            sealer.note(found.id, (content, found.state.checked, page.attr(found.id, Attr::AriaValueNow)));
        }
        sealer
    }

    fn note(&mut self, field: Id, value: impl Hash) {
        let page = &self.observation.page;
        let row = page.ancestors(field).find(|outer| holds_a_record(page, *outer));
        // A form's fields may be laid out in a table or a list, and are all submitted.
        value.hash(self.values.entry(page.form(field).or(row)).or_default());
    }

    /// Covers every value on the page but those of other forms and rows, and the text of the nearest section with any.
    pub fn seal(&mut self, control: Id) -> u32 {
        let page = &self.observation.page;
        let mut hasher = DefaultHasher::new();
        self.salt.hash(&mut hasher);
        let owners = page.ancestors(control).chain(page.form(control)).map(Some).chain([None]);
        owners.filter_map(|owner| self.values.get(&owner)).for_each(|values| values.finish().hash(&mut hasher));
        let mut sections = page.ancestors(control).filter(|outer| is_a_section(page, *outer)).chain([page.root]);
        sections.find_map(|section| self.prose(section)).hash(&mut hasher);
        hasher.finish() as u32
    }

    fn prose(&mut self, section: Id) -> Option<u64> {
        let page = &self.observation.page;
        *self.prose.entry(section).or_insert_with(|| {
            let mut hasher = None;
            let mut id = section + 1;
            while id < page.end(section) {
                let (text, presence) = (page.value(id).trim(), page.presence(id));
                let is_prose = page.tag(id) == Tag::Text && presence.is_shown() && !presence.ignored;
                if is_prose && !text.is_empty() && !is_a_clock(text) {
                    text.hash(hasher.get_or_insert_with(DefaultHasher::new));
                }
                id = if page.tag(id) != Tag::Text && is_beside_the_point(page, id) { page.end(id) } else { id + 1 };
            }
            hasher.map(|hasher| hasher.finish())
        })
    }

    /// A digest of an address's query and fragment.
    pub fn query(&self, query: &str) -> u32 {
        let mut hasher = DefaultHasher::new();
        (self.salt, query).hash(&mut hasher);
        hasher.finish() as u32
    }
}
