//! Server functions as commands, through a real gateway.

use std::{
    convert::Infallible,
    sync::{Arc, Mutex},
};

use axum::{
    extract::Request,
    http::{HeaderValue, StatusCode, header::ACCEPT_LANGUAGE, request::Parts},
    response::{IntoResponse, Response},
};
use futures::future::OptionFuture;
use leptos::{
    prelude::*,
    server_fn::middleware::{BoxedService, Layer},
};
use leptos_usher::{
    Identity, ServerCommands, command,
    gateway::{ActionRequest, Caller, Gateway, Paging, Scope, Status, Store},
};
use serde_json::{Value, json};

type Log = Arc<Mutex<Vec<String>>>;

#[derive(Clone)]
struct User(String);

/// Renames a board.
#[command]
#[server]
async fn rename_board(name: String, #[server(default)] copies: u8) -> Result<usize, ServerFnError> {
    let mut request = expect_context::<Parts>();
    let User(user) = request.extensions.remove().unwrap();
    assert_eq!(request.headers[ACCEPT_LANGUAGE], "de");
    expect_context::<Log>().lock()?.push(format!("{user} {name} {copies}"));
    assert_ne!(name, "panic");
    if name == "secret" {
        expect_context::<leptos_axum::ResponseOptions>().set_status(StatusCode::FORBIDDEN);
    }
    if name.is_empty() { Err(ServerFnError::new("a board needs a name")) } else { Ok(name.len()) }
}

fn only_root() -> impl Layer<Request, Response> {
    tower::layer::layer_fn(|mut function: BoxedService<Request, Response>| {
        tower::service_fn(move |request: Request| {
            let is_root = request.extensions().get().is_some_and(|User(user)| user == "root");
            let running = OptionFuture::from(is_root.then(|| function.run(request)));
            async { Ok::<_, Infallible>(running.await.unwrap_or(StatusCode::FORBIDDEN.into_response())) }
        })
    })
}

#[command(confirm)]
#[server]
#[middleware(only_root())]
async fn rebuild_index() -> Result<(), ServerFnError> {
    expect_context::<Log>().lock()?.push("rebuilt".to_owned());
    Ok(())
}

#[server]
async fn unmarked() -> Result<(), ServerFnError> {
    Ok(())
}

/// An agent called `USER-bot` acts as that user.
async fn start() -> (Gateway, Log, tempfile::TempDir) {
    let (folder, log) = (tempfile::tempdir().unwrap(), Log::default());
    let context = log.clone();
    let commands = ServerCommands::new(async |actor| {
        actor.name.strip_suffix("-bot").map(|user| {
            Identity::new(user).extension(User(user.to_owned())).header(ACCEPT_LANGUAGE, HeaderValue::from_static("de"))
        })
    });
    let store = Store::open(&Default::default(), folder.path().join("usher.sqlite")).await.unwrap();
    let builder = Gateway::builder(store)
        .login(async |_| None)
        .commands(commands.context(move || provide_context(context.clone())));
    (builder.start().await.unwrap(), log, folder)
}

fn agent(name: &str) -> Caller {
    Caller::agent("acme", name, &[Scope::Read, Scope::Request, Scope::Approve])
}

#[tokio::test]
async fn a_command_runs_as_the_mapped_user_with_no_tab_and_is_traced() {
    let (gateway, log, _folder) = start().await;
    let ask =
        async |name, id, input: Value| gateway.request(&agent(name), ActionRequest::command(id).input(input)).await;
    let result = ask("ana-bot", "rename_board", json!({"name": "Plans"})).await.unwrap();
    assert_eq!((result.status, result.output), (Status::Completed, Some(json!(5))));
    for (id, input, status) in [
        ("rename_board", json!({"name": ""}), Status::Failed),
        ("rename_board", json!({"name": "secret"}), Status::Failed),
        ("rename_board", json!({"name": "panic"}), Status::Unknown),
        ("rename_board", json!({"name": "Plans", "copies": 300}), Status::Denied),
        ("rename_board", json!({"name": "Plans", "owner": "bob"}), Status::Denied),
        ("unmarked", json!({}), Status::NoFrame),
    ] {
        assert_eq!(ask("ana-bot", id, input.clone()).await.unwrap().status, status, "{input}");
    }
    assert!(
        ask("stranger", "rename_board", json!({"name": "Plans"})).await.unwrap_err().to_string().contains("no user")
    );
    assert_eq!(*log.lock().unwrap(), ["ana Plans 0", "ana  0", "ana secret 0", "ana panic 0"]);
    let replay = json!(gateway.replay(&agent("auditor"), Paging::default()).await.unwrap());
    assert_eq!(
        (&replay["actions"][0]["request"]["input"], &replay["actions"][0]["target"]["description"]),
        (&json!({"name": "Plans"}), &json!("Renames a board."))
    );
}

#[tokio::test]
async fn a_command_waits_for_approval_and_stays_behind_its_middleware() {
    let (gateway, log, _folder) = start().await;
    for (name, status) in [("ana-bot", Status::Failed), ("root-bot", Status::Completed)] {
        let approval =
            gateway.request(&agent(name), ActionRequest::command("rebuild_index")).await.unwrap().approval_id.unwrap();
        assert!(log.lock().unwrap().is_empty());
        assert_eq!(gateway.answer(&agent("lee"), &approval, true).await.unwrap().status, status);
    }
    assert_eq!(*log.lock().unwrap(), ["rebuilt"]);
}
