//! Server functions as commands, and the wiring of a server with a gateway.

use std::{
    convert::Infallible,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::Request,
    http::{HeaderName, HeaderValue, StatusCode, request::Parts},
    middleware::{Next, from_fn},
    response::{IntoResponse, Response},
    routing::{RouterIntoService, post},
};
use futures::future::OptionFuture;
use leptos::{
    prelude::*,
    server_fn::{
        codec::Json,
        middleware::{BoxedService, Layer},
    },
};
use leptos_usher::{
    Contract, Identity, Login, ServerCommands, Settings, UsherServer, UsherServerBuilder, command,
    decider::ScriptedEvaluator,
    gateway::{ActionRequest, ActionResult, Caller, Paging, Scope, Status, Store},
    require_approval,
};
use serde_json::{Value, json};
use tower::ServiceExt;

type Log = Arc<Mutex<Vec<String>>>;

const USER: HeaderName = HeaderName::from_static("x-user");

fn user_of(headers: &axum::http::HeaderMap) -> Option<String> {
    Some(headers.get(USER)?.to_str().ok()?.to_owned())
}

fn note(deed: String) -> Result<(), ServerFnError> {
    let user = user_of(&expect_context::<Parts>().headers).unwrap_or_default();
    expect_context::<Log>().lock()?.push(format!("{user} {deed}"));
    Ok(())
}

/// Renames a board.
#[command(safe)]
#[server(endpoint = "rename_board")]
async fn rename_board(name: String, #[server(default)] copies: u8) -> Result<usize, ServerFnError> {
    note(format!("{name} {copies}"))?;
    assert_ne!(name, "panic");
    match &*name {
        "secret" => expect_context::<leptos_axum::ResponseOptions>().set_status(StatusCode::FORBIDDEN),
        "moved" => leptos_axum::redirect("/boards"),
        _ => {}
    }
    if name.is_empty() { Err(ServerFnError::new("a board needs a name")) } else { Ok(name.len()) }
}

fn only_root() -> impl Layer<Request, Response> {
    tower::layer::layer_fn(|mut function: BoxedService<Request, Response>| {
        tower::service_fn(move |request: Request| {
            let is_root = user_of(request.headers()).as_deref() == Some("root");
            let running = OptionFuture::from(is_root.then(|| function.run(request)));
            async { Ok::<_, Infallible>(running.await.unwrap_or(StatusCode::FORBIDDEN.into_response())) }
        })
    })
}

#[command(confirm)]
#[server(name = Rebuild, endpoint = "rebuild_index", input = Json)]
#[middleware(only_root())]
async fn rebuild_index() -> Result<(), ServerFnError> {
    note(format!("rebuilt for {}", require_approval("rebuild_index").await?.approver))
}

/// Only a layer on its path guards it.
#[command(safe)]
#[server(prefix = "/api/admin")]
async fn tidy_logs() -> Result<(), ServerFnError> {
    note("tidied".to_owned())
}

#[command]
#[server]
async fn void_invoice() -> Result<(), ServerFnError> {
    note("voided".to_owned())
}

#[server]
async fn unmarked() -> Result<(), ServerFnError> {
    Ok(())
}

async fn guard_admin_paths(request: Request, next: Next) -> Response {
    let is_barred =
        request.uri().path().starts_with("/api/admin/") && user_of(request.headers()).as_deref() != Some("root");
    if is_barred { StatusCode::FORBIDDEN.into_response() } else { next.run(request).await }
}

fn server_functions(context: impl Fn() + Clone + Send + Sync + 'static) -> Router {
    Router::new().route(
        "/api/{*function}",
        post(move |request| leptos_axum::handle_server_fns_with_context(context.clone(), request)),
    )
}

fn builder(settings: &str) -> UsherServerBuilder {
    UsherServer::builder().evaluator(ScriptedEvaluator::default()).settings(Settings::from_toml(settings).unwrap())
}

async fn login(request: Parts) -> Option<Login> {
    Some(Login::new("acme", user_of(&request.headers)?))
}

/// A key for all users that is called `USER-bot` acts as that user.
fn commands() -> ServerCommands {
    ServerCommands::new(async |actor| {
        let user = actor.user.as_deref().or(actor.name.strip_suffix("-bot"))?;
        Some(Identity::new(user).header(USER, HeaderValue::from_str(user).ok()?))
    })
}

async fn store(folder: &tempfile::TempDir) -> Store {
    Store::open(&Default::default(), folder.path().join("usher.sqlite")).await.unwrap()
}

struct App {
    usher: UsherServer,
    routes: RouterIntoService<Body>,
    log: Log,
    _folder: tempfile::TempDir,
}

impl App {
    async fn start(has_gateway: bool) -> Self {
        Self::start_under("", has_gateway).await
    }

    async fn start_under(base: &str, has_gateway: bool) -> Self {
        let (folder, log) = (tempfile::tempdir().unwrap(), Log::default());
        let mut builder = builder("").login(login).base_path(base);
        if has_gateway {
            builder = builder.store(store(&folder).await).commands(commands());
        }
        let routes = |usher: UsherServer| {
            let (gateway, log) = (has_gateway.then(|| usher.router()), log.clone());
            let context = move || {
                provide_context(usher.clone());
                provide_context(log.clone());
            };
            let app = server_functions(context)
                .nest("/gateway", gateway.unwrap_or_default())
                .layer(from_fn(guard_admin_paths));
            if base.is_empty() { app } else { Router::new().nest(base, app) }
        };
        let (usher, routes) = builder.build_with(routes).await.unwrap();
        Self { usher, routes, log, _folder: folder }
    }

    async fn ask(&self, agent: &Caller, request: ActionRequest) -> ActionResult {
        self.usher.gateway().unwrap().request(agent, request).await.unwrap()
    }

    /// As a page of the app would.
    async fn post(&self, user: &str, path: &str, body: impl Into<Body>) -> (u16, Value) {
        let request =
            Request::post(path).header("host", "app.test").header("origin", "http://app.test").header(USER, user);
        let reply = self.routes.clone().oneshot(request.body(body.into()).unwrap()).await.unwrap();
        let status = reply.status().as_u16();
        (status, serde_json::from_slice(&to_bytes(reply.into_body(), usize::MAX).await.unwrap()).unwrap_or_default())
    }

    fn log(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }
}

fn agent(name: &str) -> Caller {
    Caller::agent("acme", name, &[Scope::Read, Scope::Request, Scope::Approve])
}

fn renaming() -> ActionRequest {
    ActionRequest::command("rename_board").input(json!({"name": "Plans"}))
}

#[tokio::test]
async fn a_command_runs_as_the_mapped_user_with_no_tab_and_is_traced() {
    let app = App::start(true).await;
    let result = app.ask(&agent("ana-bot"), renaming()).await;
    assert_eq!((result.status, result.output), (Status::Completed, Some(json!(5))));
    for (id, input, status) in [
        ("rename_board", json!({"name": ""}), Status::Failed),
        ("rename_board", json!({"name": "secret"}), Status::Failed),
        ("rename_board", json!({"name": "moved"}), Status::Unknown),
        ("rename_board", json!({"name": "panic"}), Status::Unknown),
        ("rename_board", json!({"name": "a&copies=9"}), Status::Completed),
        ("rename_board", json!({"name": "Plans", "copies": 300}), Status::Denied),
        ("rename_board", json!({"name": "Plans", "owner": "bob"}), Status::Denied),
        ("void_invoice", json!({}), Status::AwaitingApproval),
        ("unmarked", json!({}), Status::NoFrame),
    ] {
        assert_eq!(
            app.ask(&agent("ana-bot"), ActionRequest::command(id).input(input.clone())).await.status,
            status,
            "{input}"
        );
    }
    let gateway = app.usher.gateway().unwrap();
    assert!(gateway.request(&agent("stranger"), renaming()).await.unwrap_err().to_string().contains("no user"));
    assert_eq!(app.log(), ["ana Plans 0", "ana  0", "ana secret 0", "ana moved 0", "ana panic 0", "ana a&copies=9 0"]);
    let replay = json!(gateway.replay(&agent("auditor"), Paging::default()).await.unwrap());
    assert_eq!(
        (&replay["actions"][0]["request"]["input"], &replay["actions"][0]["target"]["description"]),
        (&json!({"name": "Plans"}), &json!("Renames a board."))
    );
}

#[tokio::test]
async fn a_command_stays_behind_the_layers_on_its_path() {
    let app = App::start(true).await;
    assert_eq!(app.ask(&agent("ana-bot"), ActionRequest::command("tidy_logs")).await.status, Status::Failed);
    let from_the_chat = json!({"id": "tidy_logs", "input": {}, "confirmed": true}).to_string();
    assert_eq!(app.post("ana", "/gateway/tab/command", from_the_chat).await.1["status"], "failed");
    assert_eq!(app.ask(&agent("root-bot"), ActionRequest::command("tidy_logs")).await.status, Status::Completed);
    assert_eq!(app.log(), ["root tidied"]);
}

#[tokio::test]
async fn a_command_waits_for_approval_stays_behind_its_middleware_and_can_verify_that() {
    let app = App::start(true).await;
    assert_eq!(app.post("root", "/api/rebuild_index", "{}").await.0, 500);
    for (name, status) in [("ana-bot", Status::Failed), ("root-bot", Status::Completed)] {
        let approval = app.ask(&agent(name), ActionRequest::command("rebuild_index")).await.approval_id.unwrap();
        assert!(app.log().is_empty());
        assert_eq!(app.usher.gateway().unwrap().answer(&agent("lee"), &approval, true).await.unwrap().status, status);
    }
    assert_eq!(app.post("root", "/api/rebuild_index", "{}").await.0, 500);
    assert_eq!(app.log(), ["root rebuilt for lee"]);
}

#[tokio::test]
async fn a_command_runs_as_its_keys_user_or_its_frames_and_as_nobody_else() {
    let app = App::start(true).await;
    let frame = app.ask(&agent("ana-bot").for_user("bob"), renaming()).await.frame_id.unwrap();
    let naming_it = ActionRequest::new("rename_board", frame).input(json!({"name": "Ideas"}));
    app.ask(&agent("ana-bot"), naming_it.clone()).await;
    app.usher.gateway().unwrap().request(&agent("bot").for_user("cy"), naming_it).await.unwrap_err();
    assert_eq!(app.log(), ["bob Plans 0", "bob Ideas 0"]);
}

#[tokio::test]
async fn cutting_agents_off_stops_their_commands_until_they_are_let_in() {
    let app = App::start(true).await;
    app.post("ana", "/gateway/tab/cut-off", json!({"session": "session-1"}).to_string()).await;
    assert_eq!(app.ask(&agent("ana-bot"), renaming()).await.status, Status::Denied);
    let own = json!({"id": "rename_board", "input": {"name": "Mine"}, "confirmed": false});
    app.post("ana", "/gateway/tab/command", own.to_string()).await;
    app.ask(&agent("bob-bot"), renaming()).await;
    app.post("ana", "/gateway/tab/let-in", "").await;
    app.ask(&agent("ana-bot"), renaming()).await;
    assert_eq!(app.log(), ["ana Mine 0", "bob Plans 0", "ana Plans 0"]);
}

#[tokio::test]
async fn with_no_gateway_the_only_way_to_a_command_is_its_own_path() {
    let app = App::start(false).await;
    let side_door = json!({"id": "tidy_logs", "input": "{}"}).to_string();
    assert_eq!((app.post("ana", "/api/usher/commands", side_door).await.0, app.log().len()), (400, 0));

    let (_, proposed) =
        app.post("ana", "/api/usher/proposals", json!({"request": "rename the board to Plans"}).to_string()).await;
    let body: Vec<u8> = serde_json::from_value(proposed["call"]["body"].clone()).unwrap();
    assert_eq!(app.post("ana", proposed["call"]["pathAndQuery"].as_str().unwrap(), body).await, (200, json!(5)));
    assert_eq!(app.log(), ["ana Plans 0"]);
}

#[tokio::test]
async fn a_policy_cannot_be_left_unapplied() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(&folder).await;
    let whole = |settings| builder(settings).login(login).store(store.clone()).commands(commands());
    // This crate's folder has no Leptos.toml.
    let unconfigured = UsherServer::builder().login(login).store(store.clone());
    for (builder, remedy) in [
        (builder("gateway.deny = ['tidy_logs']").login(login), "call `store`"),
        (builder("").login(login).contract(Contract::new("pay")), "call `store`"),
        (unconfigured, "Leptos.toml, which is not in the working directory"),
        (builder("").authenticate(async |_| None).store(store.clone()), "call `login`"),
        (builder("").authenticate(async |_| None).login(login), "once"),
        (builder("").login(login).store(store.clone()), "call `commands`"),
        (whole(""), "call `build_with`"),
    ] {
        let mistake = builder.build().await.err().unwrap().to_string();
        assert!(mistake.contains(remedy), "{mistake}");
    }

    let without_the_gateway = |usher: UsherServer| server_functions(move || provide_context(usher.clone()));
    type Routes = fn(UsherServer) -> Router;
    let mistakes: [(&str, Routes, &str); 4] = [
        ("gateway.deny = ['tidy_log']", without_the_gateway, "The nearest is `tidy_logs`"),
        ("", without_the_gateway, "usher.router()"),
        ("", |usher| server_functions(|| ()).nest("/gateway", usher.router()), "provide_context"),
        ("", |usher| Router::new().nest("/gateway", usher.router()), "leptos_routes_with_context"),
    ];
    for (settings, routes, remedy) in mistakes {
        let mistake = whole(settings).build_with(routes).await.err().unwrap().to_string();
        assert!(mistake.contains(remedy), "{mistake}");
    }
}

#[tokio::test]
async fn an_app_that_is_nested_under_a_base_path_runs_its_commands() {
    let app = App::start_under("/desk", true).await;
    assert_eq!(app.post("ana", "/desk/api/usher/identity", "{}").await.0, 200);
    let renamed = app
        .ask(&agent("bot").for_user("ana"), ActionRequest::command("rename_board").input(json!({"name": "Plans"})))
        .await;
    assert_eq!((renamed.status, app.log().len()), (Status::Completed, 1), "{:?}", renamed.reason);
}
