//! The audit view, and the server functions that read a visitor's own replays.

mod packet;
mod page;
mod viewer;

use leptos::{prelude::*, server_fn::codec::GetUrl};
use serde::{Deserialize, Serialize};

pub use self::page::AuditPage;
#[cfg(feature = "ssr")]
use crate::store::Session;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    session_id: String,
    started_at: String,
    actions: i64,
}

#[server(endpoint = "list_recordings")]
async fn list_recordings() -> Result<Vec<Recording>, ServerFnError> {
    let (gateway, visitor) = Session::with_gateway()?;
    let sessions = gateway.sessions(&visitor).await?.into_iter().filter(|session| session.actions > 0);
    Ok(sessions
        .map(|session| Recording { session_id: session.id, started_at: session.started_at, actions: session.actions })
        .collect())
}

/// The whole recording. A GET, so that a link can download it.
#[server(endpoint = "audit_packet", input = GetUrl)]
async fn audit_packet(session_id: String) -> Result<serde_json::Value, ServerFnError> {
    let (gateway, visitor) = Session::with_gateway()?;
    Ok(serde_json::to_value(gateway.export(&visitor, &session_id).await?)?)
}

#[server(endpoint = "recording_page")]
async fn recording_page(session_id: String, before: Option<u32>) -> Result<serde_json::Value, ServerFnError> {
    use leptos_usher::gateway::Paging;

    let (gateway, visitor) = Session::with_gateway()?;
    Ok(serde_json::to_value(
        gateway.replay(&visitor, before.into_iter().fold(Paging::of(session_id), Paging::before)).await?,
    )?)
}

#[server(endpoint = "example_packet")]
async fn example_packet() -> Result<String, ServerFnError> {
    Ok(include_str!("../../../examples/replays/claims-review.json").to_owned())
}
