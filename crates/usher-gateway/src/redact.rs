//! Keeps what should not be stored out of the trace. An input is hidden unless its contract declares it.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::input::declares;

const MASK: &str = "[redacted]";
/// Shorter texts turn up in messages by chance.
const MIN_SECRET_BYTES: usize = 3;
const MAX_MESSAGE_CHARS: usize = 500;
/// With more secrets or a longer message than these, searching would take too long, so the whole text is hidden.
const MAX_SECRETS: usize = 256;
const MAX_SEARCHED_BYTES: usize = 64 << 10;

/// Matched anywhere in a property's name, whatever its case and punctuation.
const SENSITIVE_PARTS: [&str; 14] = [
    "password",
    "passwd",
    "passphrase",
    "passcode",
    "secret",
    "token",
    "apikey",
    "privatekey",
    "authorization",
    "cookie",
    "credential",
    "cardnumber",
    "accountnumber",
    "socialsecurity",
];
/// Matched as a whole word of the name, since they are also parts of harmless ones.
const SENSITIVE_WORDS: [&str; 8] = ["pin", "otp", "ssn", "cvv", "cvc", "iban", "card", "pwd"];

pub(crate) struct Redactor {
    parts: Vec<String>,
}

/// The texts that were hidden in an input, which are then kept out of outputs and messages too.
#[derive(Default)]
pub(crate) struct Secrets(BTreeSet<String>);

fn squeezed(name: &str) -> String {
    name.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "")
}

impl Redactor {
    pub fn new(more: &[String]) -> Self {
        let more = more.iter().map(|name| squeezed(name)).filter(|name| !name.is_empty());
        Self { parts: SENSITIVE_PARTS.into_iter().map(str::to_owned).chain(more).collect() }
    }

    fn is_sensitive(&self, name: &str) -> bool {
        let mut spaced = String::new();
        for (character, before) in name.chars().zip(" ".chars().chain(name.chars())) {
            spaced.extend((character.is_uppercase() && before.is_lowercase()).then_some(' '));
            spaced.extend(character.to_lowercase());
        }
        let whole = squeezed(name);
        self.parts.iter().any(|part| whole.contains(part))
            || spaced.split(|character: char| !character.is_alphabetic()).any(|word| SENSITIVE_WORDS.contains(&word))
    }

    /// `schema` is the one that the input has been found to satisfy.
    ///
    /// One property never masks text in another, or a requester could hide an amount from its approver.
    pub fn input(&self, input: &Value, schema: Option<&Value>) -> (Value, Secrets) {
        let (mut shown, mut secrets) = (input.clone(), Secrets::default());
        match &mut shown {
            Value::Object(given) => given
                .iter_mut()
                .filter(|(name, _)| !schema.is_some_and(|schema| declares(schema, name)))
                .for_each(|(_, value)| secrets.hide(value)),
            other if schema.is_none() => secrets.hide(other),
            _ => {}
        }
        self.hide_sensitive(&mut shown, &mut secrets);
        (shown, secrets)
    }

    pub fn output(&self, mut output: Value, secrets: &mut Secrets) -> Value {
        self.hide_sensitive(&mut output, secrets);
        secrets.scrub_value(&mut output);
        output
    }

    fn hide_sensitive(&self, value: &mut Value, secrets: &mut Secrets) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_sensitive(item, secrets)),
            Value::Object(properties) => properties.iter_mut().for_each(|(name, value)| {
                if self.is_sensitive(name) { secrets.hide(value) } else { self.hide_sensitive(value, secrets) }
            }),
            _ => {}
        }
    }
}

impl Secrets {
    fn hide(&mut self, value: &mut Value) {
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

    fn scrub_value(&self, value: &mut Value) {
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

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::json;

    use super::*;

    #[test]
    fn only_declared_and_harmless_properties_are_shown() {
        let schema = json!({"properties": {"note": {}, "shipping": {}, "userPIN": {}, "bank": {}}});
        let input = json!({"note": "use 4711", "shipping": "air", "userPIN": 4711, "extra": [1], "bank": {"Sort-Code": "x", "name": "N"}});
        let (shown, _) = Redactor::new(&["sort code".to_owned()]).input(&input, Some(&schema));
        let expected = json!({"note": "use 4711", "shipping": "air", "userPIN": MASK, "extra": MASK, "bank": {"Sort-Code": MASK, "name": "N"}});
        assert_eq!(shown, expected);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_hidden_text_shows_nowhere(secret in "[A-Zé]{3,12}", other in "[A-Z]{3,5}", around in "\\PC{0,20}") {
            let redactor = Redactor::new(&[]);
            let (shown, mut secrets) = redactor.input(&json!({"a": [{"b": secret}], "c": other}), None);
            let echo = format!("{around}{secret}{other}{around}");
            let output = redactor.output(json!({"said": [echo]}), &mut secrets);
            let stored = [shown.to_string(), output["said"][0].as_str().unwrap().to_owned(), secrets.message(&echo)];
            prop_assert!(stored.iter().all(|text| !text.contains(&secret)));
        }
    }
}
