//! Anthropic's Messages API.

use serde_json::{Value, json};
use usher_core::MalformedDecision;

use super::{Answer, HostedSettings, Question, answer};

pub(super) const API_VERSION: &str = "2026-10-21";
/// It also counts the model's thinking, which newer models cannot turn off.
const MAX_TOKENS: usize = 8_192;
/// These models think only when asked, and most of them refuse an effort.
const WITHOUT_EFFORT: [&str; 4] = ["claude-3", "-4-1", "-4-2025", "-4-5"];

pub(super) fn body(settings: &HostedSettings, question: &Question) -> Value {
    let mut body = json!({
        "model": settings.model,
        "max_tokens": MAX_TOKENS,
        "system": question.instructions.clone() + answer::FORMAT,
        "messages": [{ "role": "user", "content": question.as_text() }],
        "output_config": { "format": { "type": "json_schema", "schema": answer::schema(question) } },
    });
    let takes_an_effort = !WITHOUT_EFFORT.iter().any(|older| settings.model.contains(older));
    match settings.reasoning_effort.as_deref().or(takes_an_effort.then_some("low")) {
        Some("none") => body["thinking"] = json!({ "type": "disabled" }),
        Some(effort) => body["output_config"]["effort"] = json!(effort),
        None => {}
    }
    body
}

pub(super) fn read(question: &Question, reply: &Value) -> Result<Answer, MalformedDecision> {
    match reply["stop_reason"].as_str() {
        Some("end_turn") => {}
        Some("refusal") => return Err(MalformedDecision("the model refused")),
        _ => return Err(MalformedDecision("the model stopped before it had answered")),
    }
    let block = reply["content"].as_array().and_then(|blocks| blocks.iter().find(|block| block["type"] == "text"));
    Answer::parse(question, block.and_then(|block| block["text"].as_str()).unwrap_or_default())
}
