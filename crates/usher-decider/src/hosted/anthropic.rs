//! Anthropic's Messages API. It has no logprobs, so the model states its own probability.

use serde::Deserialize;
use serde_json::{Value, json};
use usher_core::MalformedDecision;

use super::{Answer, HostedSettings, Question};

pub(super) const API_VERSION: &str = "2026-10-21";

#[derive(Deserialize)]
struct Stated {
    choice: String,
    probability: f64,
}

pub(super) fn body(settings: &HostedSettings, question: &Question) -> Value {
    let keys: Vec<&str> = question.options.iter().map(|option| option.key.as_str()).collect();
    let schema = json!({
        "type": "object",
        "properties": {
            "choice": { "type": "string", "enum": keys },
            "probability": { "type": "number", "description": "How likely the choice is to be right, from 0 to 1" },
        },
        "required": ["choice", "probability"],
        "additionalProperties": false,
    });
    json!({
        "model": settings.model,
        "max_tokens": 1024,
        "system": question.instructions,
        "messages": [{ "role": "user", "content": question.as_text(|index| keys[index].to_owned()) }],
        "output_config": { "format": { "type": "json_schema", "schema": schema } },
    })
}

pub(super) fn read(question: &Question, reply: &Value) -> Result<Answer, MalformedDecision> {
    match reply["stop_reason"].as_str() {
        Some("end_turn") => {}
        Some("refusal") => return Err(MalformedDecision("the model refused")),
        _ => return Err(MalformedDecision("the model stopped before it had answered")),
    }
    let text = reply["content"]
        .as_array()
        .and_then(|blocks| blocks.iter().find(|block| block["type"] == "text")?["text"].as_str());
    let stated: Stated = text
        .and_then(|text| serde_json::from_str(text).ok())
        .ok_or(MalformedDecision("it is not a choice with a probability"))?;
    if !(0.0..=1.0).contains(&stated.probability) || !question.options.iter().any(|option| option.key == stated.choice)
    {
        return Err(MalformedDecision("its choice is not an option, or its probability is not between 0 and 1"));
    }
    let probabilities =
        question.options.iter().map(|option| if option.key == stated.choice { stated.probability } else { 0.0 });
    Ok(Answer { probabilities: probabilities.collect(), self_reported: true })
}
