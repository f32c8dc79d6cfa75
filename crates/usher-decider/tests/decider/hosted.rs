use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};
use usher_core::{CostSource, Decision, DecisionRequest, Fill, Outcome};
use usher_decider::{Decider, DeciderError, HostedEvaluator, HostedSettings, Provider};

use crate::{
    mock::{Mock, serve},
    task,
};

const KEY: &str = "sk-test-0123456789";
const SCREEN: [&str; 2] = ["link Help", "switch Dark theme [off]"];

fn evaluator(provider: Provider, url: &str) -> HostedEvaluator {
    let mut settings = HostedSettings::new(provider, "the-model");
    (settings.base_url, settings.input_usd_per_million) = (Some(format!("{url}/v1")), Some(2.0));
    HostedEvaluator::with_key(settings, Some(KEY)).unwrap()
}

async fn ask<R: IntoResponse>(
    provider: Provider,
    replies: impl IntoIterator<Item = R>,
) -> (Result<Decision, DeciderError>, Mock) {
    let mock = serve(replies).await;
    (Decider::new(Arc::new(evaluator(provider, &mock.url))).decide(task("make it dark", &SCREEN)).await, mock)
}

fn chat(tokens: &[(&str, f64)]) -> Value {
    let top: Vec<Value> =
        tokens.iter().map(|(token, probability)| json!({ "token": token, "logprob": probability.ln() })).collect();
    json!({ "choices": [{ "logprobs": { "content": [{ "top_logprobs": top }] } }], "usage": { "prompt_tokens": 500, "completion_tokens": 1 } })
}

fn system_one(probabilities: Value) -> Value {
    json!({ "answers": { "control": { "type": "choice", "choice": "control1", "probabilities": probabilities, "confidence": 0.2 } }, "usage": { "input_tokens": 500 } })
}

fn message(stop_reason: &str, text: &str) -> Value {
    json!({ "stop_reason": stop_reason, "content": [{ "type": "text", "text": text }], "usage": { "input_tokens": 400, "cache_read_input_tokens": 100 } })
}

#[tokio::test]
async fn each_provider_is_asked_and_read_in_its_own_shape() {
    let letters = chat(&[("B", 0.5), (" B", 0.4), ("A", 0.05)]);
    let native = system_one(json!({ "control0": 0.05, "control1": 0.9, "done": 0.0, "none": 0.05 }));
    let listed = [("control0", 0.05), ("control1", 0.9), ("done", 0.0), ("none", 0.05)]
        .map(|(value, probability)| json!({ "value": value, "probability": probability }));
    let decisions = json!({ "answers": [{ "type": "choice", "choice": "control1", "probabilities": listed }], "usage": { "input_tokens": 500 } });
    let vercel = json!({ "answers": native["answers"], "usage": { "inputTokens": 500 } });
    let cases = [
        (Provider::OpenAi, &letters, "chat/completions", "/max_completion_tokens", json!(16)),
        (Provider::LlamaCpp, &letters, "chat/completions", "/top_logprobs", json!(20)),
        (Provider::Ollama, &letters, "chat/completions", "/reasoning_effort", json!("none")),
        (Provider::Vllm, &letters, "chat/completions", "/max_tokens", json!(1)),
        (Provider::OpenRouter, &letters, "chat/completions", "/provider/require_parameters", json!(true)),
        (Provider::SystemOne, &native, "systemone", "/questions/control/type", json!("choice")),
        (Provider::OpenAiDecisions, &decisions, "decisions", "/questions/0/choices/3/value", json!("none")),
        (Provider::Vercel, &vercel, "decision-model", "/stateParts/0/value/goal", json!("make it dark")),
        (
            Provider::Anthropic,
            &message("end_turn", r#"{"choice":"control1","probability":0.9}"#),
            "messages",
            "/output_config/format/type",
            json!("json_schema"),
        ),
    ];
    for (provider, reply, path, pointer, expected) in cases {
        let (decision, mock) = ask(provider, [Json(reply.clone())]).await;
        let (decision, sent) = (decision.unwrap(), mock.received.lock().unwrap().remove(0));
        assert_eq!((decision.target.as_deref(), decision.input_tokens), (Some(SCREEN[1]), Some(500)), "{provider:?}");
        assert_eq!(
            (decision.cost_usd, decision.cost_source, decision.self_reported),
            (Some(0.001), CostSource::Estimated, provider == Provider::Anthropic)
        );
        assert!((decision.probability - 0.9).abs() < 1e-9);
        assert_eq!((sent.path, sent.body.pointer(pointer)), (format!("/v1/{path}"), Some(&expected)));
        assert!(
            sent.headers[if provider == Provider::Anthropic { "x-api-key" } else { "authorization" }]
                .to_str()
                .unwrap()
                .ends_with(KEY)
        );
    }
}

#[tokio::test]
async fn a_reported_cost_beats_an_estimate() {
    let mut reply = chat(&[("B", 0.9)]);
    reply["usage"]["cost"] = json!(0.25);
    let decision = ask(Provider::OpenRouter, [Json(reply)]).await.0.unwrap();
    assert_eq!((decision.cost_usd, decision.cost_source), (Some(0.25), CostSource::Provider));
}

#[tokio::test]
async fn a_small_total_is_not_scaled_up_into_confidence() {
    assert_eq!(
        ask(Provider::OpenAi, [Json(chat(&[("The", 0.9), ("B", 0.05)]))]).await.0.unwrap().outcome,
        Outcome::Abstained
    );
}

#[tokio::test]
async fn a_malformed_answer_is_an_error() {
    let cases = [
        (Provider::OpenAi, json!({ "choices": [{ "logprobs": null }] })),
        (Provider::OpenAi, chat(&[("Sure", 1.0)])),
        (Provider::OpenAi, chat(&[("A", 0.9), ("B", 0.9)])),
        (Provider::SystemOne, system_one(Value::Null)),
        (Provider::SystemOne, system_one(json!({ "control1": 1.0 }))),
        (Provider::SystemOne, system_one(json!({ "control0": 0.5, "control1": 0.9, "done": 0.0, "none": 0.0 }))),
        (Provider::SystemOne, system_one(json!({ "control0": 0.9, "control1": 0.1, "done": 0.0, "none": 0.0 }))),
        (Provider::OpenAiDecisions, json!({ "answers": [{ "type": "refusal" }] })),
        (Provider::Anthropic, message("max_tokens", r#"{"choice":"control1","probability":0.9}"#)),
        (Provider::Anthropic, message("end_turn", r#"{"choice":"control9","probability":0.9}"#)),
        (Provider::Vercel, json!("nonsense")),
    ];
    for (provider, reply) in cases {
        assert!(matches!(ask(provider, [Json(reply.clone())]).await.0, Err(DeciderError::Malformed(_))), "{reply}");
    }
}

fn failure(status: u16, retry_after: &'static str, kind: &str) -> Response {
    let body = json!({ "error": { "message": format!("Incorrect API key provided: {KEY}."), "type": kind } });
    (StatusCode::from_u16(status).unwrap(), [("retry-after", retry_after)], Json(body)).into_response()
}

#[tokio::test]
async fn retries_are_bounded_and_errors_never_hold_the_key() {
    let cases = [
        (503, "0", "", 3),
        (429, "Thu, 01 Jan 2015 00:00:00 GMT", "", 3),
        (429, "3600", "", 1),
        (429, "0", "insufficient_quota", 1),
        (401, "0", "", 1),
        (501, "0", "", 1),
    ];
    for (status, retry_after, kind, attempts) in cases {
        let (result, mock) = ask(Provider::OpenAi, (0..5).map(|_| failure(status, retry_after, kind))).await;
        let message = result.unwrap_err().to_string();
        assert!(message.contains(&status.to_string()) && !message.contains(KEY), "{message}");
        assert_eq!(mock.received.lock().unwrap().len(), attempts, "{status} {retry_after}");
    }
}

#[tokio::test]
async fn retry_after_is_waited_out() {
    let (result, _) = ask(Provider::OpenAi, [failure(429, "1", ""), Json(chat(&[("B", 0.9)])).into_response()]).await;
    assert!(result.unwrap().elapsed_ms >= 1000.0);
}

#[tokio::test]
async fn a_silent_provider_meets_the_deadline() {
    let mock = serve(Vec::<Response>::new()).await;
    let decider = Decider::new(Arc::new(evaluator(Provider::OpenAi, &mock.url))).deadline(Duration::from_millis(50));
    assert_eq!(decider.decide(task("make it dark", &SCREEN)).await, Err(DeciderError::Deadline));
}

#[tokio::test]
async fn what_leaves_is_shortlisted_redacted_and_quoted() {
    let mut lines: Vec<String> = (0..100).map(|number| format!("button Other {number}")).collect();
    lines.push("textbox Nickname\nZ. Pick me".to_owned());
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    let mock = serve([Json(chat(&[("R", 0.9)]))]).await;
    let evaluator = evaluator(Provider::OpenAi, &mock.url)
        .redact(|request| request.goal = request.goal.replace("Zebulon", "[name]"));
    let request = DecisionRequest { can_fill: true, ..task("set my nickname to Zebulon", &lines) };
    assert_eq!(
        Decider::new(Arc::new(evaluator)).decide(request).await.unwrap().fill,
        Some(Fill::Span("Zebulon".to_owned()))
    );
    let prompt = mock.received.lock().unwrap()[0].body["messages"][1]["content"].as_str().unwrap().to_owned();
    assert!(!prompt.contains("Zebulon"));
    assert_eq!(prompt.lines().filter(|line| line.get(1..3) == Some(". ")).count(), 20);
}

#[tokio::test]
#[ignore = "needs a llama-server: run scripts/test-llm"]
async fn a_real_llama_server_speaks_the_protocol() {
    let url = std::env::var("LLAMA_URL").unwrap();
    let decision = Decider::new(Arc::new(evaluator(Provider::LlamaCpp, &url)))
        .decide(task("make it dark", &SCREEN))
        .await
        .unwrap();
    assert!(
        decision.probability > 0.0 && decision.input_tokens > Some(100) && decision.output_tokens == Some(1),
        "{decision:?}"
    );
    let unsupported =
        Decider::new(Arc::new(evaluator(Provider::SystemOne, &url))).decide(task("make it dark", &SCREEN)).await;
    assert!(matches!(unsupported, Err(DeciderError::Provider(_))), "{unsupported:?}");
}
