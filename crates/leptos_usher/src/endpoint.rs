//! Usher's server functions. Each is a public endpoint, so each checks its caller first. None changes the app.

use leptos::{prelude::*, server_fn::codec::Json};
use serde::{Deserialize, Serialize};
use usher_core::{Decision, DecisionRequest, Effect, Subject};

use crate::{RunReport, UsherError, call::Call, client::HostClient};

#[server(endpoint = "usher/decisions", input = Json, client = HostClient)]
#[middleware(crate::server::admission())]
pub async fn request_decision(#[server(flatten)] request: DecisionRequest) -> Result<Decision, UsherError> {
    let asker = crate::server::caller_in_context()?;
    crate::server::UsherServer::from_context()?.decide(DecisionRequest { asker, ..request }).await
}

/// For an action that no decision chose, and so none has judged.
#[server(endpoint = "usher/judgements", input = Json, client = HostClient)]
#[middleware(crate::server::admission())]
pub async fn judge_harmless(subject: Subject) -> Result<bool, UsherError> {
    crate::server::UsherServer::from_context()?.is_harmless(subject).await
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Introduction {
    /// An opaque name for the caller, under which the browser keeps their map and picks.
    pub user: String,
    pub has_commands: bool,
    /// Every action must pass the gateway.
    pub has_gateway: bool,
    /// The host's hook is to hear of every run, and not only of those that went unmet.
    #[serde(default)]
    pub wants_reports: bool,
    /// The host lets its language model read the page.
    #[serde(default)]
    pub reads_page_text: bool,
}

#[server(endpoint = "usher/runs", input = Json, client = HostClient)]
#[middleware(crate::server::admission())]
pub async fn report_run(report: RunReport) -> Result<(), UsherError> {
    crate::server::UsherServer::from_context()?.hear_of_run(report)
}

#[server(endpoint = "usher/identity", input = Json, client = HostClient)]
#[middleware(crate::server::admission())]
pub async fn identify() -> Result<Introduction, UsherError> {
    crate::server::UsherServer::from_context()?.introduce()
}

/// A command that the guard has accepted for a request.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Proposed {
    pub id: String,
    pub title: String,
    pub effect: Effect,
    /// As JSON, which the browser only hands to the gateway.
    pub input: String,
    /// Each name and value, for the user to read.
    pub arguments: Vec<(String, String)>,
    /// What the browser sends where there is no gateway.
    pub call: Call,
}

/// `open` is the host's key of the record on the screen, which "it" would mean.
#[server(endpoint = "usher/proposals", input = Json, client = HostClient)]
#[middleware(crate::server::admission())]
pub async fn propose_command(request: String, open: Option<String>) -> Result<Option<Proposed>, UsherError> {
    // The loop refuses a longer one, and says why.
    let fits = open.iter().chain([&request]).all(|text| text.chars().count() <= usher_core::MAX_TEXT_CHARS);
    let proposing = tokio::task::spawn_blocking(move || {
        fits.then(|| crate::server::commands::ServerCommand::propose(&request, open.as_deref()))?
    });
    proposing.await.map_err(|error| UsherError::new(crate::ErrorCode::DeciderFailed, error.to_string()))
}
