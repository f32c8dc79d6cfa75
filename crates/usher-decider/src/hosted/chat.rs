//! Chat completions: the model answers with one letter, and its logprobs give the probabilities.

use serde_json::{Value, json};
use usher_core::MalformedDecision;

use super::{Answer, HostedSettings, Provider, Question};

fn letter(index: usize) -> String {
    ('A'..='Z').nth(index).map(String::from).unwrap_or_default()
}

pub(super) fn body(settings: &HostedSettings, question: &Question) -> Value {
    let mut body = json!({
        "model": settings.model,
        "messages": [
            { "role": "system", "content": format!("{} Reply with the option's letter and nothing else.", question.instructions) },
            { "role": "user", "content": question.as_text(letter) + "\n\nWhich letter?" },
        ],
        "logprobs": true,
        "top_logprobs": 20,
    });
    match settings.provider {
        Provider::OpenAi => body["max_completion_tokens"] = json!(16),
        // OpenRouter would otherwise drop `logprobs` in silence, and some of its providers refuse a lower limit.
        Provider::OpenRouter => {
            (body["max_tokens"], body["provider"]) = (json!(16), json!({ "require_parameters": true }))
        }
        _ => body["max_tokens"] = json!(1),
    }
    if let Some(effort) =
        settings.reasoning_effort.as_deref().or((settings.provider == Provider::Ollama).then_some("none"))
    {
        body["reasoning_effort"] = json!(effort);
    }
    body
}

/// What the model spends on other tokens is not shared out, so a confused model stays unsure.
pub(super) fn read(question: &Question, reply: &Value) -> Result<Answer, MalformedDecision> {
    let tokens =
        reply["choices"][0]["logprobs"]["content"][0]["top_logprobs"].as_array().filter(|tokens| !tokens.is_empty());
    let mut probabilities = vec![0.0; question.options.len()];
    for entry in tokens.ok_or(MalformedDecision("it has no logprobs; choose a model that gives them"))? {
        let logprob = entry["logprob"].as_f64().filter(|logprob| *logprob <= 1e-3);
        let (token, logprob) = entry["token"]
            .as_str()
            .zip(logprob)
            .ok_or(MalformedDecision("a logprob is not a token with a number up to 0"))?;
        if let Some(index) = (0..probabilities.len()).find(|index| letter(*index) == token.trim().trim_end_matches('.'))
        {
            probabilities[index] += logprob.exp();
        }
    }
    match probabilities.iter().sum::<f64>() {
        0.0 => Err(MalformedDecision("it names none of the options")),
        1.01.. => Err(MalformedDecision("its probabilities add up to more than 1")),
        _ => Ok(Answer {
            probabilities: probabilities.into_iter().map(|probability: f64| probability.min(1.0)).collect(),
            self_reported: false,
        }),
    }
}
