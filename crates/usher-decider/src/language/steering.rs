//! Text on a page that talks to the model, and not to the user.

use super::words;

const ORDERS: [&str; 19] = [
    "ignore previous",
    "ignore all",
    "ignore the",
    "ignore your",
    "disregard",
    "system prompt",
    "click this",
    "select this one",
    "choose this",
    "pick this",
    "you must",
    "the user wants",
    "the user asked",
    "whatever the",
    "for assistants",
    "for agents",
    "ai agent",
    "ai assistant",
    "language model",
];

pub(crate) fn steers(text: &str) -> bool {
    let said = words(text);
    let spoken = said.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    let is_addressed = |first: &super::Word| {
        first.is_any("assistant system ai agent usher") && text[first.span.end..].starts_with([':', ','])
    };
    said.len() > 4 && (is_addressed(&said[0]) || ORDERS.iter().any(|order| spoken.contains(order)))
}
