//! Chat completions, with an answer that is held to a JSON schema.

use serde_json::{Value, json};
use usher_core::MalformedDecision;

use super::{Answer, HostedSettings, Provider, Question, answer};

/// A hosted model's limit also counts its reasoning.
const MAX_TOKENS: usize = 8_192;
pub(super) const MAX_LOCAL_TOKENS: usize = 768;

pub(super) fn body(settings: &HostedSettings, question: &Question) -> Value {
    let provider = settings.provider;
    let mut schema = answer::schema(question);
    if provider.is_local() {
        // A small model would list choices until it runs out of tokens. Not every hosted API takes this keyword.
        schema["properties"]["choices"]["maxItems"] = json!(usher_core::MAX_CANDIDATES);
    }
    let format = json!({ "name": "decision", "strict": true, "schema": schema });
    let mut body = json!({
        "model": settings.model,
        "messages": [
            { "role": "system", "content": question.instructions.clone() + answer::FORMAT },
            { "role": "user", "content": question.as_text() },
        ],
        "response_format": { "type": "json_schema", "json_schema": format },
    });
    match provider {
        Provider::OpenAi | Provider::Azure => body["max_completion_tokens"] = json!(MAX_TOKENS),
        _ if provider.is_local() => (body["max_tokens"], body["temperature"]) = (json!(MAX_LOCAL_TOKENS), json!(0)),
        _ => body["max_tokens"] = json!(MAX_TOKENS),
    }
    if provider == Provider::OpenRouter {
        // It would otherwise drop the schema in silence.
        body["provider"] = json!({ "require_parameters": true });
    }
    if settings.logprobs.unwrap_or(provider.is_local()) {
        body["logprobs"] = json!(true);
    }
    if let Some(effort) = settings.reasoning_effort.as_deref().or((provider == Provider::Ollama).then_some("none")) {
        body["reasoning_effort"] = json!(effort);
    }
    body
}

pub(super) fn read(question: &Question, reply: &Value) -> Result<Answer, MalformedDecision> {
    let completion = &reply["choices"][0];
    if completion["message"]["refusal"].is_string() || completion["finish_reason"] == "content_filter" {
        return Err(MalformedDecision("the model refused"));
    }
    if completion["finish_reason"] == "length" {
        return Err(MalformedDecision("the model stopped before it had answered"));
    }
    let mut answer = Answer::parse(question, completion["message"]["content"].as_str().unwrap_or_default())?;
    let best = answer.choices.iter().max_by(|a, b| a.probability.total_cmp(&b.probability));
    if let Some(measured) = best.and_then(|best| likelihood_of(&best.option, &completion["logprobs"]["content"])) {
        answer.choices.iter_mut().for_each(|pick| pick.probability = pick.probability.min(measured));
        answer.self_reported = false;
    }
    Ok(answer)
}

/// How likely the model was to write this option where it first did.
fn likelihood_of(option: &str, tokens: &Value) -> Option<f64> {
    let tokens = tokens.as_array()?.iter().map(|token| token["token"].as_str().zip(token["logprob"].as_f64()));
    let tokens: Vec<(&str, f64)> = tokens.collect::<Option<_>>()?;
    let start = tokens.iter().map(|(text, _)| *text).collect::<String>().find(&format!("\"{option}\""))? + 1;
    let (mut at, mut logprob) = (0, 0.0);
    for (text, of_token) in tokens {
        if at < start + option.len() && start < at + text.len() {
            logprob += of_token;
        }
        at += text.len();
    }
    Some(logprob.exp())
}
