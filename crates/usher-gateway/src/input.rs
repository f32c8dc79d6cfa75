//! Turns a request's input into what is done to the control.

use serde_json::Value;
use usher_core::{Command, Node};

use crate::error::{GatewayError, Result};

/// Enough for the largest frame.
const MAX_OBJECTS: usize = 50_000;
const MAX_VALUES: usize = 500_000;
const MAX_CHORD_BYTES: usize = 40;
const MAX_DEPTH: usize = 32;
pub(crate) const MAX_BYTES: usize = 64 << 10;

pub(crate) fn check_size(what: &str, value: &Value) -> Result<()> {
    fn is_within(value: &Value, depth: usize) -> bool {
        match value {
            Value::Array(items) => depth > 0 && items.iter().all(|item| is_within(item, depth - 1)),
            Value::Object(properties) => depth > 0 && properties.values().all(|value| is_within(value, depth - 1)),
            _ => true,
        }
    }
    let fits = is_within(value, MAX_DEPTH) && value.to_string().len() <= MAX_BYTES;
    fits.then_some(()).ok_or_else(|| {
        GatewayError::Invalid(format!("{what} is nested more than {MAX_DEPTH} deep, or is over {MAX_BYTES} bytes"))
    })
}

/// A button with a contract is always clicked: its input is for its handler.
pub(crate) fn command(target: &Node, has_contract: bool, input: Option<&Value>) -> Result<Command, &'static str> {
    if has_contract && !target.editable {
        return Ok(Command::Click);
    }
    let text = |value: &Value| match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err("`value`, `text` and `key` must be strings"),
    };
    let command = match input {
        None => Command::Click,
        Some(Value::Object(given)) => match ["value", "text", "key"].map(|name| given.get(name)) {
            [Some(value), None, None] => Command::Fill(text(value)?),
            [None, Some(more), None] => Command::Type(text(more)?),
            [None, None, Some(key)] => Command::Key(text(key)?),
            [None, None, None] if given.is_empty() => Command::Click,
            _ => return Err("the input must have one of `value`, `text` and `key`"),
        },
        Some(bare) => Command::Fill(text(bare)?),
    };
    match command {
        Command::Fill(_) | Command::Type(_) if !target.editable => {
            Err("the control takes no value; give no input to click it")
        }
        Command::Key(chord) if chord.len() > MAX_CHORD_BYTES => Err("`key` is not the name of a key"),
        Command::Click if target.editable && target.state.expanded.is_none() => {
            Err("a field needs an input, such as {\"value\": \"…\"}")
        }
        command => Ok(command),
    }
}

/// The property of an input that gives this command, and its text.
pub(crate) fn property_of(command: &Command) -> Option<(&'static str, &str)> {
    match command {
        Command::Fill(value) => Some(("value", value)),
        Command::Type(text) => Some(("text", text)),
        Command::Key(key) => Some(("key", key)),
        Command::Click | Command::Focus => None,
    }
}

/// Whether a schema speaks of this property. One that is more than a list of properties speaks of all.
pub(crate) fn declares(schema: &Value, name: &str) -> bool {
    let is_open = ["additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref"]
        .iter()
        .any(|keyword| schema.get(keyword).is_some());
    is_open || schema["properties"].get(name).is_some()
}

/// What the page is given of an input: only what its contract declares, or a field's text.
pub(crate) fn for_the_page(input: Option<&Value>, schema: Option<&Value>, target: &Node) -> Option<Value> {
    let mut input = input.filter(|_| schema.is_some() || target.editable)?.clone();
    if let (Value::Object(given), Some(schema)) = (&mut input, schema) {
        given.retain(|name, _| declares(schema, name));
    }
    Some(input)
}

/// Refuses JSON that would take far more memory once parsed than it does as text.
pub(crate) fn check_density(json: &[u8]) -> Result<()> {
    let count = |mark| json.iter().filter(|byte| **byte == mark).count();
    let is_light = count(b'{') <= MAX_OBJECTS && count(b',') + count(b'[') <= MAX_VALUES;
    is_light.then_some(()).ok_or_else(|| {
        GatewayError::Invalid(format!("the JSON has more than {MAX_OBJECTS} objects or {MAX_VALUES} values"))
    })
}
