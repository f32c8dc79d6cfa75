//! Keeps what should not be stored out of the trace. An input is hidden unless its contract declares it.

use serde_json::{Map, Value};
use usher_link::Secrets;

use crate::input::declares;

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

/// Of the properties that no contract declares, only so many are named in the trace, and only so far.
const MAX_UNDECLARED: usize = 8;
const MAX_NAME_CHARS: usize = 40;

pub(crate) struct Redactor {
    parts: Vec<String>,
}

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
    /// One property never masks text in another, or a requester could hide an amount from an auditor.
    pub fn input(&self, input: &Value, schema: Option<&Value>) -> (Value, Secrets) {
        let (mut shown, mut secrets) = (input.clone(), Secrets::default());
        match &mut shown {
            Value::Object(given) => {
                let (declared, mut undeclared): (Map<_, _>, Map<_, _>) = std::mem::take(given)
                    .into_iter()
                    .partition(|(name, _)| schema.is_some_and(|schema| declares(schema, name)));
                undeclared.values_mut().for_each(|value| secrets.hide(value));
                let shortened = |(name, value): (String, Value)| (name.chars().take(MAX_NAME_CHARS).collect(), value);
                *given = undeclared.into_iter().take(MAX_UNDECLARED).map(shortened).chain(declared).collect();
            }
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

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::json;

    use super::*;

    const MASK: &str = "[redacted]";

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
