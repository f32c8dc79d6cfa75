//! The endpoint, the settings and server rendering, with a scripted decider.

use std::sync::Arc;

use axum::{
    body::{Body, to_bytes},
    http::{Request, header::RETRY_AFTER},
    response::IntoResponse,
};
use futures::{
    FutureExt,
    future::{BoxFuture, join_all, pending},
};
use leptos::prelude::*;
use leptos_usher::{
    CursorGuide, LiveOutlet, LiveViewOptions, Report, Settings, UsherChat, UsherProvider, UsherServer,
    decider::{DeciderError, Evaluation, Evaluator, ScriptedEvaluator},
    decision::DecisionRequest,
    use_live_view, use_live_view_with_options,
};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

const ORIGIN: &str = "http://app.test";

async fn server(settings: &str, script: impl Evaluator) -> UsherServer {
    let user = |request: axum::http::request::Parts| async move {
        Some(request.headers.get("user")?.to_str().ok()?.to_owned())
    };
    UsherServer::builder()
        .authenticate(user)
        .settings(Settings::from_toml(settings).unwrap())
        .evaluator(script)
        .build()
        .await
        .unwrap()
}

/// The status, whether there is a `Retry-After`, and the body.
async fn post(usher: Option<&UsherServer>, headers: &[(&str, &str)], body: impl ToString) -> (u16, bool, Value) {
    post_to("/api/usher/decisions", usher, headers, body).await
}

async fn post_to(
    path: &str,
    usher: Option<&UsherServer>,
    headers: &[(&str, &str)],
    body: impl ToString,
) -> (u16, bool, Value) {
    let request = headers
        .iter()
        .fold(Request::post(path).header("host", "app.test"), |request, (name, value)| request.header(*name, *value));
    let usher = usher.cloned();
    let context = move || usher.clone().into_iter().for_each(provide_context);
    let response =
        leptos_axum::handle_server_fns_with_context(context, request.body(Body::from(body.to_string())).unwrap())
            .await
            .into_response();
    let (status, has_retry_after) = (response.status().as_u16(), response.headers().contains_key(RETRY_AFTER));
    (
        status,
        has_retry_after,
        serde_json::from_slice(&to_bytes(response.into_body(), usize::MAX).await.unwrap()).unwrap(),
    )
}

fn control(id: &str) -> Value {
    json!({ "id": id, "role": "button", "name": "Save" })
}

fn valid() -> Value {
    json!({ "goal": "save", "controls": [control("c1")] })
}

const ADA: [(&str, &str); 2] = [("origin", ORIGIN), ("user", "ada")];

#[tokio::test]
async fn only_a_known_caller_from_an_allowed_origin_is_answered() {
    let script = ScriptedEvaluator::default().select("Save").select("Save");
    let usher = server("limits.allowed_origins = ['https://shop.test']", script.clone()).await;
    let cases: [(&[(&str, &str)], u16); 7] = [
        (&ADA, 200),
        (&[("origin", "https://shop.test"), ADA[1]], 200),
        (&[ADA[0]], 401),
        (&[ADA[1]], 403),
        (&[("origin", "null"), ADA[1]], 403),
        (&[("origin", "http://app.test.evil.test"), ADA[1]], 403),
        (&[("origin", "http://app.test:81"), ADA[1]], 403),
    ];
    for (headers, status) in cases {
        assert_eq!(post(Some(&usher), headers, valid()).await.0, status, "{headers:?}");
    }
    assert_eq!(script.requests().len(), 2);
}

#[tokio::test]
async fn the_host_hears_of_each_decision_and_run_and_lists_what_went_unmet() {
    let (tell, heard) = std::sync::mpsc::channel();
    let usher = UsherServer::builder()
        .authenticate(|request| async move { request.headers.contains_key("user").then(|| "ada".to_owned()) })
        .settings(Settings::from_toml("").unwrap())
        .evaluator(ScriptedEvaluator::default().select("Save"))
        .on_report(move |report| tell.send(report).unwrap())
        .build()
        .await
        .unwrap();
    let run = |goal: &str, reason: &str| {
        let spent = json!({ "elapsedMs": 5, "inputTokens": 7, "outputTokens": 0, "costUsd": 0 });
        json!({ "report": { "goal": goal, "view": "Claims", "reason": reason, "actions": 0, "spent": spent } })
    };
    post(Some(&usher), &ADA, valid()).await;
    for (goal, reason) in [("print", "abstained"), ("save", "completed"), ("fax it", "abstained"), ("Print", "limit")] {
        assert_eq!(post_to("/api/usher/runs", Some(&usher), &ADA, run(goal, reason)).await.0, 200);
    }
    assert_eq!(post_to("/api/usher/runs", Some(&usher), &[ADA[0]], run("spam", "abstained")).await.0, 401);

    let heard: Vec<Report> = heard.try_iter().collect();
    assert!(matches!(&heard[0], Report::Decision(decision) if decision.target.as_deref() == Some("Save")));
    assert!(matches!(&heard[1], Report::Run(run) if run.spent.input_tokens == 7));
    assert_eq!(heard.len(), 5);
    let unmet: Vec<(String, u64)> = usher.unmet().into_iter().map(|unmet| (unmet.goal, unmet.count)).collect();
    assert_eq!(unmet, [("Print".to_owned(), 2), ("fax it".to_owned(), 1)]);
}

#[tokio::test]
async fn bad_input_gets_a_typed_refusal_that_names_the_cause() {
    let usher = server("limits.requests_per_second = 100", ScriptedEvaluator::default()).await;
    let many: Vec<Value> = (0..5001).map(|number| control(&number.to_string())).collect();
    let cases = [
        ("{".to_owned(), 400, "EOF"),
        ("[".repeat(100_000), 400, "not a valid request"),
        (format!(r#"{{"later":{}"#, "[".repeat(100_000)), 400, "recursion"),
        (json!({ "controls": [] }).to_string(), 400, "goal"),
        (json!({ "goal": " ", "controls": [] }).to_string(), 400, "empty"),
        (json!({ "goal": "x", "mode": "all", "controls": [] }).to_string(), 400, "all"),
        (json!({ "goal": "x", "controls": [control("c1"), control("c1")] }).to_string(), 400, "c1"),
        (json!({ "goal": "x".repeat(2001), "controls": [] }).to_string(), 413, "goal"),
        (json!({ "goal": "x", "controls": many }).to_string(), 413, "controls"),
        (" ".repeat(3 << 20), 413, "bytes"),
    ];
    for (body, status, cause) in cases {
        let (actual, _, refusal) = post(Some(&usher), &ADA, body).await;
        assert_eq!(
            (actual, refusal["code"].as_str()),
            (status, Some(if status == 400 { "invalid_request" } else { "too_large" })),
            "{refusal}"
        );
        assert!(refusal["message"].as_str().unwrap().contains(cause), "{refusal}");
    }
}

#[tokio::test]
async fn the_rate_limit_is_per_caller() {
    let usher = server("limits.requests_per_second = 1", ScriptedEvaluator::default()).await;
    let nothing = json!({ "goal": "save", "controls": [] });
    let replies = join_all((0..10).map(|_| post(Some(&usher), &ADA, &nothing))).await;
    assert!(replies.iter().any(|reply| (reply.0, reply.1) == (429, true)));
    assert_eq!(post(Some(&usher), &[ADA[0], ("user", "bo")], &nothing).await.0, 200);
}

/// Never answers a request for "hang".
struct Hanging;

impl Evaluator for Hanging {
    fn evaluate(&self, request: Arc<DecisionRequest>) -> BoxFuture<'_, Result<Evaluation, DeciderError>> {
        static PLACES: Semaphore = Semaphore::const_new(2);
        Box::pin(async move {
            let _place = PLACES.acquire().await;
            if request.goal == "hang" { pending().await } else { Ok(Evaluation::default()) }
        })
    }
}

#[tokio::test]
async fn one_callers_requests_cannot_take_every_place() {
    let usher = server("limits.requests_per_second = 100", Hanging).await;
    let endless = json!({ "goal": "hang", "controls": [control("c1")] });
    let mut flood = Box::pin(join_all((0..40).map(|_| post(Some(&usher), &ADA, &endless))));
    assert!((&mut flood).now_or_never().is_none());
    assert_eq!(post(Some(&usher), &[ADA[0], ("user", "bo")], valid()).await.0, 200);
}

#[tokio::test]
async fn a_decision_says_which_of_its_choices_are_harmless() {
    let script = ScriptedEvaluator::default().rank(&[("Save", 0.4), ("Ship", 0.4)]).harmless(&["Save"]);
    let controls = [control("c1"), json!({ "id": "c2", "role": "button", "name": "Ship" })];
    let (.., decision) =
        post(Some(&server("", script).await), &ADA, json!({ "goal": "go", "controls": controls })).await;
    assert_eq!((decision["candidates"].as_array().map(Vec::len), &decision["harmless"]), (Some(2), &json!(["c1"])));
}

#[tokio::test]
async fn a_failing_model_is_an_http_error() {
    let usher = server("", ScriptedEvaluator::default().fail("down")).await;
    assert_eq!(post(Some(&usher), &ADA, valid()).await.0, 502);
}

#[tokio::test]
async fn wiring_mistakes_say_what_to_do() {
    assert!(post(None, &ADA, valid()).await.2["message"].as_str().unwrap().contains("provide_context"));
    assert!(UsherServer::builder().build().await.err().unwrap().to_string().contains("authenticate"));
    let keyed = Settings::from_toml("[llm]\nprovider = 'openai'\nmodel = 'm'\napi_key_env = 'sk-secret'").unwrap();
    let message =
        UsherServer::builder().authenticate(async |_| None).settings(keyed).build().await.err().unwrap().to_string();
    assert!(message.contains("api_key_env") && !message.contains("sk-secret"), "{message}");
}

#[test]
fn a_wrong_setting_is_named() {
    let cases = [
        ("[decider]\ntreshold = 0.9", "there is no such key; use one of model, threshold"),
        ("[decider]\nthreshold = 70", "decider.threshold"),
        ("[limits]\nrequests_per_second = 0", "limits.requests_per_second"),
        ("[limits]\nallowed_origins = ['*']", "allowed_origins"),
        ("[llm]\nprovider = 'acme'\nmodel = 'm'", "acme"),
        ("[decider", "line 1"),
    ];
    for (text, cause) in cases {
        let message = Settings::from_toml(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn settings_read_the_same_however_an_editor_saved_them() {
    let text = "\u{feff}[decider]\r\nthreshold = 0.9 # café\r\n";
    let expected = Settings::from_toml("decider.threshold = 0.9").unwrap();
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(Settings::from_file(&file).unwrap(), expected);
    }
}

#[test]
fn the_server_renders_a_view_at_home_and_may_drop_it_on_another_thread() {
    let owner = Owner::new();
    let html = owner.with(|| {
        let eager = use_live_view(|| "at home");
        let lazy = use_live_view_with_options(|| "on claim", LiveViewOptions::default().mount_on_claim());
        view! {
            <UsherProvider root=eager.root()>
                {eager.content()} {lazy.content()}
                <UsherChat><LiveOutlet view=lazy label="Chat"/></UsherChat>
                <CursorGuide/>
            </UsherProvider>
        }
        .to_html()
    });
    assert!(html.contains("at home") && !html.contains("on claim") && html.contains("disabled"));
    std::thread::spawn(move || owner.cleanup()).join().unwrap();
}

#[test]
fn every_text_that_is_rendered_can_be_replaced() {
    let html = Owner::new().with(|| {
        let (root, texts) = (use_live_view(|| ()).root(), Callback::new(|_| Some("§".to_owned())));
        view! { <UsherProvider root texts unstyled=true><UsherChat/></UsherProvider> }.to_html()
    });
    let is_shown = |english: &&str| html.contains(&format!(">{english}<")) || html.contains(&format!("\"{english}\""));
    assert_eq!(leptos_usher::Text::ALL.iter().map(|text| text.english()).find(is_shown), None);
    assert_eq!(html.matches('§').count(), 9);
}

#[test]
#[should_panic = "inside an <UsherProvider>"]
fn a_missing_provider_is_named() {
    Owner::new().with(|| view! { <UsherChat/> }.to_html());
}
