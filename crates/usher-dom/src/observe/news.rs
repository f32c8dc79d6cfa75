//! What a page says now that it did not say before an action.

use std::collections::HashSet;

use usher_core::{digest, privacy::mask_value};

use super::{
    Alarm, Found, Observation,
    alarms::{is_a_notice, looks_well},
    sounds_right,
    text::MIN_SENTENCE_WORDS,
    tone::is_english,
    typed_value, typed_values,
};
use crate::{
    aria::{self, Audience, Role},
    page::Id,
};

/// An action that brings more texts than these has drawn a view, and not a message.
const MAX_NEW_TEXTS: usize = 6;
/// A notice wraps its text in no more elements than these.
const NOTICE_DEPTH: usize = 3;

/// Where the answer to a press is looked for.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    FormOrNotice,
    /// In the element of this identity, which held the button.
    Inside(u32),
}

/// What a page said before an action.
pub(crate) struct Earlier {
    texts: HashSet<u32>,
    /// What its fields had been given.
    typed: Vec<String>,
    /// The identities of the fields that were marked as invalid.
    invalid: Vec<u32>,
}

impl Earlier {
    pub fn of(observation: &Observation) -> Self {
        let page = &observation.page;
        let typed = typed_values(observation).into_iter().filter(|typed| !typed.is_a_search);
        Self {
            texts: observation.shown_texts().map(|text| digest(0, page.value(text))).collect(),
            typed: typed.map(|typed| typed.value).collect(),
            invalid: observation.invalid_fields().map(|field| page.identity(field.id)).collect(),
        }
    }

    fn new_texts(&self, now: &Observation) -> impl Iterator<Item = Id> {
        now.shown_texts().filter(|text| !self.texts.contains(&digest(0, now.page.value(*text))))
    }

    /// The errors among the few texts that have appeared, which need no markup that says what they are.
    pub fn alarms_since(&self, now: &Observation) -> Vec<Alarm> {
        let mut new: Vec<Id> = self.new_texts(now).take(MAX_NEW_TEXTS + 1).collect();
        let is_a_message = new.len() <= MAX_NEW_TEXTS;
        // A new record repeats what was typed, and may well say "cannot".
        new.retain(|text| is_a_message && !self.typed.iter().any(|typed| now.page.value(*text).contains(typed)));
        new.into_iter().filter_map(|text| now.alarm(now.page.parent(text)?, false)).collect()
    }

    /// The one text that has appeared, or the few that make up one notice.
    fn lone_message(&self, now: &Observation) -> Option<(Id, String)> {
        let (page, new) = (&now.page, self.new_texts(now).take(MAX_NEW_TEXTS + 1).collect::<Vec<Id>>());
        let (first, last) = (*new.first()?, *new.last()?);
        let holds_them = |outer: Id| page.role(outer) == Role::Alert && page.contains(outer, last);
        let is_one =
            first == last || (new.len() <= MAX_NEW_TEXTS && page.ancestors(first).take(NOTICE_DEPTH).any(holds_them));
        let texts: Vec<&str> = new.iter().map(|text| page.value(*text)).collect();
        is_one.then(|| (first, aria::tidy(&texts.join(" "), Audience::Agent)))
    }

    /// That message, if it is a sentence that does not tell of a success, and is more than an echo of what was typed.
    fn lone_sentence(&self, now: &Observation, pressed: &str) -> Option<(Id, String)> {
        let (text, mut said) = self.lone_message(now)?;
        let own = self.typed.iter().fold(said.clone(), |rest, typed| rest.replace(typed, ""));
        let least = if own == said { MIN_SENTENCE_WORDS } else { 2 * MIN_SENTENCE_WORDS };
        now.scrub(&mut said);
        // The field may have been emptied, and then nothing else knows what it held.
        self.typed.iter().for_each(|typed| mask_value(&mut said, typed));
        (own.split_whitespace().count() >= least && !sounds_right(&said, pressed)).then_some((text, said))
    }

    /// Such a sentence in a form which still holds all that was typed.
    pub fn objection(&self, now: &Observation, pressed: &str) -> Option<String> {
        let ((text, said), held) = (self.lone_sentence(now, pressed)?, typed_values(now));
        let is_unmoved = self.typed.iter().all(|typed| held.iter().any(|held| held.value == *typed));
        (is_unmoved && !self.typed.is_empty() && now.page.form(text).is_some()).then_some(said)
    }

    /// Such a sentence as the whole answer to a press, where nothing marks it as good news.
    pub fn unclear_answer(&self, now: &Observation, pressed: &str, place: Place) -> Option<String> {
        let ((text, said), page) = (self.lone_sentence(now, pressed)?, &now.page);
        let holders = || page.ancestors(text).take(NOTICE_DEPTH);
        let is_an_answer = match place {
            Place::FormOrNotice => page.form(text).is_some() || holders().any(|holder| is_a_notice(page, holder)),
            Place::Inside(slot) => holders().any(|holder| page.identity(holder) == slot),
        };
        (is_an_answer && is_english(&said) && !holders().any(|holder| looks_well(page, holder))).then_some(said)
    }

    /// A field that has a value, and has been marked as invalid since.
    pub fn newly_invalid<'a>(&self, now: &'a Observation) -> Option<&'a Found> {
        let page = &now.page;
        now.invalid_fields()
            .find(|field| !self.invalid.contains(&page.identity(field.id)) && !typed_value(page, field.id).is_empty())
    }

    /// Whether a value has moved from its field into the page, as a new record's does.
    pub fn has_been_listed(&self, now: &Observation) -> bool {
        let held = typed_values(now);
        let mut sent = self.typed.iter().filter(|typed| held.iter().all(|held| held.value != **typed));
        sent.any(|typed| self.new_texts(now).any(|text| now.page.value(text).trim() == typed))
    }

    /// Whether this row, which has gone again, was the only place to show something that was typed.
    pub fn has_been_withdrawn(&self, row: &str, now: &Observation) -> bool {
        let is_shown = |typed: &String| now.shown_texts().any(|text| now.page.value(text).contains(typed));
        self.typed.iter().any(|typed| row.contains(typed) && !is_shown(typed))
    }
}
