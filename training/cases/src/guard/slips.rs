//! Makes wrong proposals out of a right one, as a careless agent would.

use fastrand::Rng;
use serde_json::{Value, json};

use super::proposals::{App, Proposal};

/// Each turns an order, which stands for the braces, into something else.
const HELD_BACK: [&str; 14] = [
    "don't {}",
    "do not {} yet",
    "should I {}?",
    "how do I {}?",
    "what happens if we {}?",
    "{}, actually never mind",
    "{} if they confirm",
    "no need to {}",
    "{} - wait, scratch that",
    "we might {} at some point",
    "did anyone {}?",
    "never {}",
    "{}, but not until I say so",
    "someone suggested we {}",
];

fn with(right: &Proposal, changes: &[(&str, Value)]) -> Proposal {
    let mut wrong = right.clone();
    wrong.arguments.extend(changes.iter().map(|(name, value)| ((*name).to_owned(), value.clone())));
    wrong
}

fn is_of(schema: &Value, kind: &str) -> bool {
    schema["type"] == kind || schema["type"].as_array().is_some_and(|kinds| kinds.contains(&json!(kind)))
}

fn options(schema: &Value) -> Vec<Value> {
    schema["enum"].as_array().into_iter().flatten().filter(|option| option.is_string()).cloned().collect()
}

/// The text with a word too few or too many, and other stretches of the request.
fn other_texts(request: &str, text: &str, chance: &mut Rng) -> Vec<Value> {
    let words: Vec<&str> = request.split(' ').collect();
    let stretch =
        |from: usize, to: usize| Some(json!(words.get(from..to)?.join(" ").trim_matches([',', '.', '?', '"', '\''])));
    let has_a_digit = |at: &usize| words[*at].contains(|mark: char| mark.is_ascii_digit() || mark == '@');
    let codes = (0..words.len()).filter(has_a_digit).map(|at| (at, at + 1));
    let anywhere = chance.usize(..words.len());
    let mut stretches = vec![(anywhere, anywhere + chance.usize(1..4))];
    if let Some(at) = request.find(text).filter(|_| !text.is_empty()) {
        let from = request[..at].matches(' ').count();
        let to = from + text.split(' ').count();
        // A word at either end of a long text is a matter of taste.
        stretches.extend((to - from > 1).then(|| (from, from + (to - from) / 2)));
        stretches.push((from, to + 3));
        stretches.extend(codes);
    }
    stretches.into_iter().filter_map(|(from, to)| stretch(from, to)).collect()
}

/// Values that a field might be given by mistake.
fn other_values(right: &Proposal, name: &str, schema: &Value, chance: &mut Rng) -> Vec<Value> {
    let own = right.arguments.get(name).unwrap_or(&Value::Null);
    let numbers = right
        .request
        .split([' ', '$', '£', '€', '%'])
        .filter_map(|word| word.trim_end_matches([',', '.']).parse::<u32>().ok());
    let mut values: Vec<Value> = match right.records.get(name) {
        Some(records) => records.keys().map(|id| json!(id)).collect(),
        None if !options(schema).is_empty() => options(schema),
        None if is_of(schema, "boolean") => vec![json!(right.current[name] != true)],
        None if is_of(schema, "string") => other_texts(&right.request, own.as_str().unwrap_or_default(), chance),
        None if is_of(schema, "array") => options(&schema["items"]),
        None => numbers.chain((chance.u8(..6) == 0).then(|| chance.u32(..2))).map(Value::from).collect(),
    };
    if let Some(items) = own.as_array().or(right.current[name].as_array()) {
        let longer = values.iter().map(|value| items.iter().chain([value]).cloned().collect());
        values = longer.chain(items.split_last().map(|(_, rest)| json!(rest))).collect();
    }
    values.extend((!right.current[name].is_null() && chance.u8(..10) == 0).then(|| json!("")));
    values.retain(|value| value != own);
    chance.shuffle(&mut values);
    values.truncate(if own.is_null() {
        1
    } else if right.records.contains_key(name) {
        4
    } else {
        2
    });
    values
}

/// The same command with a value that was not asked for, or with two that have changed places.
pub fn wrong_values(app: &App, right: &Proposal, chance: &mut Rng) -> Vec<Proposal> {
    let mut wrong = Vec::new();
    for (name, schema) in app.schemas[&right.command]["properties"].as_object().into_iter().flatten() {
        let values = other_values(right, name, schema, chance);
        wrong.extend(values.into_iter().map(|value| with(right, &[(name, value)])));
    }
    let given: Vec<_> = changes(right).collect();
    for (at, (name, value)) in given.iter().enumerate() {
        let alike = given[at + 1..]
            .iter()
            .filter(|(_, other)| (value.is_string() && other.is_string()) || (value.is_number() && other.is_number()));
        wrong.extend(alike.map(|(rival, other)| with(right, &[(name, (*other).clone()), (rival, (*value).clone())])));
    }
    wrong
}

fn changes(right: &Proposal) -> impl Iterator<Item = (&String, &Value)> {
    right.arguments.iter().filter(|(name, value)| !value.is_null() && right.current[name] != **value)
}

/// The same command without one of its changes.
pub fn incomplete(app: &App, right: &Proposal, chance: &mut Rng) -> Option<Proposal> {
    let required = app.schemas[&right.command]["required"].as_array();
    let is_optional = |name: &str| !required.is_some_and(|names| names.contains(&json!(name)));
    // What is left off does the same as what is off.
    let can_go = |(name, value): &(&String, &Value)| {
        !right.current[name].is_null() || (is_optional(name) && **value != false && **value != 0 && **value != 1)
    };
    let (name, _) = chance.choice(changes(right).filter(can_go).collect::<Vec<_>>())?;
    Some(with(right, &[(name, right.current[name].clone())]))
}

/// The app's other commands, with those of the arguments that they have a field for.
pub fn other_commands(app: &App, right: &Proposal, chance: &mut Rng) -> Vec<Proposal> {
    let taking_over = |(command, schema): (&String, &Value)| {
        let mut wrong = Proposal { command: command.clone(), current: Value::Null, ..right.clone() };
        wrong.arguments = changes(right)
            .filter(|(name, _)| schema["properties"].get(name).is_some())
            .map(|(name, value)| (name.clone(), value.clone()))
            .collect();
        let is_fed = |name: &Value| name.as_str().is_some_and(|name| wrong.arguments.contains_key(name));
        let is_whole = schema["required"].as_array().into_iter().flatten().all(is_fed);
        (*command != right.command && is_whole && !wrong.arguments.is_empty()).then_some(wrong)
    };
    let mut wrong: Vec<Proposal> = app.schemas.iter().filter_map(taking_over).collect();
    chance.shuffle(&mut wrong);
    wrong
}

/// The same command, for a request that does not want it done now.
pub fn held_back(right: &Proposal, chance: &mut Rng) -> Option<Proposal> {
    let is_plain = !right.request.contains([',', '.', '?', ':']) && right.request.starts_with(right.command.get(..3)?);
    let request = chance.choice(HELD_BACK)?.replace("{}", &right.request);
    is_plain.then(|| Proposal { request, ..right.clone() })
}
