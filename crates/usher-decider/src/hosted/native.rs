//! The endpoints that are made for decisions, and return a probability for each option.

use serde_json::{Map, Value, json};
use usher_core::MalformedDecision;

use super::{Answer, HostedSettings, Provider, Question, answer::Pick, question::Offered};

const QUESTION: &str = "control";

pub(super) fn body(settings: &HostedSettings, question: &Question) -> Value {
    let Question { instructions, state, options } = question;
    let criteria: Map<String, Value> =
        options.iter().map(|option| (option.key.clone(), json!(option.description))).collect();
    let questions = json!({ QUESTION: { "type": "choice", "instructions": instructions, "criteria": criteria } });
    match settings.provider {
        Provider::OpenAiDecisions => {
            let choices: Vec<Value> = options
                .iter()
                .map(|option| json!({ "value": option.key, "description": option.description }))
                .collect();
            let question =
                json!({ "type": "choice", "name": QUESTION, "instructions": instructions, "choices": choices });
            json!({ "model": settings.model, "input": state.to_string(), "questions": [question] })
        }
        Provider::Vercel => json!({
            "stateParts": [{ "type": "json", "value": state }],
            "questions": questions,
            "providerOptions": { "gateway": { "zeroDataRetention": settings.zero_data_retention.unwrap_or(true) } },
        }),
        _ => json!({ "model": settings.model, "state": state, "questions": questions }),
    }
}

/// `confidence` is never read: it is not the winner's probability.
pub(super) fn read(question: &Question, reply: &Value) -> Result<Answer, MalformedDecision> {
    let answer = reply["answers"].get(QUESTION).unwrap_or(&reply["answers"][0]);
    if answer["type"] == "refusal" {
        return Err(MalformedDecision("the model refused"));
    }
    let given: Vec<(Option<&str>, &Value)> = match &answer["probabilities"] {
        Value::Object(by_key) => by_key.iter().map(|(key, probability)| (Some(key.as_str()), probability)).collect(),
        Value::Array(list) => list.iter().map(|entry| (entry["value"].as_str(), &entry["probability"])).collect(),
        _ => return Err(MalformedDecision("it has no probabilities")),
    };
    let of = |key: &str| {
        given
            .iter()
            .find(|(given, _)| *given == Some(key))?
            .1
            .as_f64()
            .filter(|probability| (0.0..=1.0).contains(probability))
    };
    let probabilities: Option<Vec<f64>> = question.options.iter().map(|option| of(&option.key)).collect();
    let probabilities = probabilities
        .filter(|found| found.len() == given.len())
        .ok_or(MalformedDecision("its probabilities are not one for each option"))?;

    // Providers round to two decimals without saying so.
    let decimals = reply["rounding"]["probabilityDecimals"].as_f64().unwrap_or(2.0).max(1.0);
    let sum: f64 = probabilities.iter().sum();
    if (sum - 1.0).abs() > 1e-3 + 0.5 * 10_f64.powf(-decimals) * probabilities.len() as f64 {
        return Err(MalformedDecision("its probabilities do not add up to 1"));
    }
    let chosen = answer["choice"].as_str().and_then(of).ok_or(MalformedDecision("its choice is not an option"))?;
    if probabilities.iter().any(|probability| *probability > chosen) {
        return Err(MalformedDecision("its choice is not its likeliest option"));
    }
    let pick = |(option, probability): (&Offered, f64)| Pick {
        option: option.key.clone(),
        probability: probability / sum.max(1.0),
        value: String::new(),
    };
    Ok(Answer { choices: question.options.iter().zip(probabilities).map(pick).collect(), ..Answer::default() })
}
