//! Calls Usher's server functions.
//!
//! The clients that `#[server]` writes would each bring a JSON parser for their own types. These use the browser's.

use js_sys::{JSON, Promise};
use leptos::{
    prelude::window,
    server_fn::{ServerFn, client::get_server_url},
    wasm_bindgen::{JsCast, JsValue},
};
use serde::{Serialize, de::DeserializeOwned};
use usher_core::{Decision, DecisionRequest};
use usher_dom::{from_script, thrown_message};
use wasm_bindgen_futures::JsFuture;
use web_sys::{RequestInit, Response};

use crate::{
    ErrorCode, UsherError,
    endpoint::{Identify, Introduction, ProposeCommand, Proposed, RequestDecision, RunCommand},
};

pub(crate) async fn decide(request: &DecisionRequest) -> Result<Decision, UsherError> {
    read(post(RequestDecision::PATH, write(request)).await?)
}

pub(crate) async fn identify() -> Result<Introduction, UsherError> {
    read(post(Identify::PATH, js_sys::Object::new().into()).await?)
}

pub(crate) async fn propose_command(request: &str) -> Result<Option<Proposed>, UsherError> {
    let reply = post(ProposeCommand::PATH, write(&ProposeCommand { request: request.to_owned() })).await?;
    (!reply.is_null()).then(|| read(reply)).transpose()
}

pub(crate) async fn run_command(Proposed { id, input, .. }: &Proposed) -> Result<(), UsherError> {
    post(RunCommand::PATH, write(&RunCommand { id: id.clone(), input: input.clone() })).await.map(drop)
}

fn write(body: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(body).unwrap_or_default()
}

fn read<T: DeserializeOwned>(reply: JsValue) -> Result<T, UsherError> {
    from_script(reply).map_err(|misfit| misrouted(&misfit.to_string()))
}

fn misrouted(fault: &str) -> UsherError {
    let remedy = "check that the server has leptos_usher's `ssr` feature and serves /api/usher";
    UsherError::new(ErrorCode::Network, format!("the reply is not Usher's ({fault}); {remedy}"))
}

async fn post(path: &str, body: JsValue) -> Result<JsValue, UsherError> {
    let unreachable = |thrown: JsValue| {
        UsherError::new(ErrorCode::Network, format!("the server could not be reached: {}", thrown_message(&thrown)))
    };
    let request = RequestInit::new();
    request.set_method("POST");
    request.set_headers(&JSON::parse(r#"{"content-type":"application/json"}"#).map_err(unreachable)?);
    request.set_body(&JSON::stringify(&body).map_err(unreachable)?.into());
    let sent = window().fetch_with_str_and_init(&[get_server_url(), path].concat(), &request);
    let response: Response = JsFuture::from(sent).await.map_err(unreachable)?.unchecked_into();
    let foreign = || misrouted(&format!("HTTP {}", response.status()));
    let reply = JsFuture::from(response.json().unwrap_or_else(|thrown| Promise::reject(&thrown)))
        .await
        .map_err(|_| foreign())?;
    if response.ok() { Ok(reply) } else { Err(from_script(reply).unwrap_or_else(|_| foreign())) }
}
