//! Usher's server functions. Each is a public endpoint, so each checks its caller first.

use leptos::{prelude::*, server_fn::codec::Json};
use serde::{Deserialize, Serialize};
use usher_core::{Decision, DecisionRequest};

use crate::UsherError;

#[server(prefix = "/api/usher", endpoint = "decisions", input = Json)]
#[middleware(crate::server::admission())]
pub async fn request_decision(#[server(flatten)] request: DecisionRequest) -> Result<Decision, UsherError> {
    crate::server::UsherServer::from_context()?.decide(request).await
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Introduction {
    /// An opaque name for the caller, under which the browser keeps their map and picks.
    pub user: String,
    pub has_commands: bool,
}

#[server(prefix = "/api/usher", endpoint = "identity", input = Json)]
#[middleware(crate::server::admission())]
pub async fn identify() -> Result<Introduction, UsherError> {
    let user = crate::server::Caller::from_context()?.opaque_name();
    Ok(Introduction { user, has_commands: !crate::server::commands::COMMANDS.is_empty() })
}

/// A command that the guard has accepted for a request.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Proposed {
    pub id: String,
    pub title: String,
    /// As JSON, which the browser only hands back.
    pub input: String,
    /// Each name and value, for the user to read.
    pub arguments: Vec<(String, String)>,
    pub is_grave: bool,
}

#[server(prefix = "/api/usher", endpoint = "proposals", input = Json)]
#[middleware(crate::server::admission())]
pub async fn propose_command(request: String) -> Result<Option<Proposed>, UsherError> {
    // The loop refuses a longer one, and says why.
    let fits = request.chars().count() <= usher_core::MAX_TEXT_CHARS;
    let proposing =
        tokio::task::spawn_blocking(move || fits.then(|| crate::server::commands::ServerCommand::propose(&request))?);
    proposing.await.map_err(|error| UsherError::new(crate::ErrorCode::DeciderFailed, error.to_string()))
}

/// For an app with no gateway.
#[server(prefix = "/api/usher", endpoint = "commands", input = Json)]
#[middleware(crate::server::admission())]
pub async fn run_command(id: String, input: String) -> Result<(), UsherError> {
    let invalid = |message| UsherError::new(crate::ErrorCode::InvalidRequest, message);
    if cfg!(any(feature = "sqlite", feature = "postgres")) {
        let remedy =
            "this server has a gateway, so commands must pass its gate; mount a <GatewayLink/> in the provider";
        return Err(UsherError::new(crate::ErrorCode::Misconfigured, remedy));
    }
    let command = crate::server::commands::ServerCommand::named(&id);
    let (command, request) =
        command.zip(use_context()).ok_or_else(|| invalid("there is no such command".to_owned()))?;
    let input = serde_json::from_str(&input).map_err(|error| invalid(format!("`input` is not JSON: {error}")))?;
    command.run(request, input).await.map(drop).map_err(invalid)
}
