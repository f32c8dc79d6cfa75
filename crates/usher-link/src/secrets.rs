//! Keeps what was hidden in an input out of what a handler says about it.

use std::collections::BTreeSet;

use serde_json::Value;

const MASK: &str = "[redacted]";
/// Shorter texts turn up in messages by chance.
const MIN_SECRET_BYTES: usize = 3;
const MAX_MESSAGE_CHARS: usize = 500;
/// With more secrets or a longer message than these, searching would take too long, so the whole text is hidden.
const MAX_SECRETS: usize = 256;
const MAX_SEARCHED_BYTES: usize = 64 << 10;

/// The texts that have been hidden.
#[derive(Default)]
pub struct Secrets(BTreeSet<String>);

impl Secrets {
    /// Masks the value, and remembers its texts.
    pub fn hide(&mut self, value: &mut Value) {
        self.collect(&std::mem::replace(value, MASK.into()));
    }

    fn collect(&mut self, value: &Value) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.collect(item)),
            Value::Object(properties) => properties.values().for_each(|value| self.collect(value)),
            Value::String(text) if text.len() >= MIN_SECRET_BYTES && text != MASK => _ = self.0.insert(text.clone()),
            Value::Number(number) => self.collect(&number.to_string().into()),
            _ => {}
        }
    }

    /// Every stretch that some secret covers becomes one mask, so that overlapping secrets leave nothing.
    fn scrub(&self, text: &str) -> String {
        if self.0.len() > MAX_SECRETS || text.len() > MAX_SEARCHED_BYTES {
            return MASK.to_owned();
        }
        let mut is_hidden = vec![false; text.len()];
        for (at, found) in self.0.iter().flat_map(|secret| text.match_indices(secret.as_str())) {
            is_hidden[at..at + found.len()].fill(true);
        }
        let shown = |(at, character): (usize, char)| match (is_hidden[at], at > 0 && is_hidden[at - 1]) {
            (false, _) => &text[at..at + character.len_utf8()],
            (true, false) => MASK,
            (true, true) => "",
        };
        text.char_indices().map(shown).collect()
    }

    /// Masks the secrets wherever the value echoes them.
    pub fn scrub_value(&self, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.scrub_value(item)),
            Value::Object(properties) => properties.values_mut().for_each(|value| self.scrub_value(value)),
            Value::String(text) if text != MASK => *text = self.scrub(text),
            Value::Number(number) if self.0.contains(&number.to_string()) => *value = MASK.into(),
            _ => {}
        }
    }

    /// A reason as it may be stored.
    pub fn message(&self, text: &str) -> String {
        self.scrub(text).chars().take(MAX_MESSAGE_CHARS).collect()
    }
}
