//! The Audit page, and the server functions that read a visitor's own history.

mod page;

use leptos::{prelude::*, server_fn::codec::GetUrl};
use serde_json::Value;

pub use self::page::AuditPage;
#[cfg(feature = "ssr")]
use crate::store::Session;

#[server(endpoint = "history_page")]
async fn history_page(before: Option<u32>) -> Result<Value, ServerFnError> {
    use leptos_usher::gateway::Paging;

    let (gateway, visitor) = Session::with_gateway()?;
    let paging = before.into_iter().fold(Paging::default(), Paging::before);
    Ok(serde_json::to_value(gateway.history(&visitor, Some(paging)).await?)?)
}

/// The whole history. A GET, so that a link can download it.
#[server(endpoint = "audit_packet", input = GetUrl)]
async fn audit_packet() -> Result<Value, ServerFnError> {
    let (gateway, visitor) = Session::with_gateway()?;
    Ok(serde_json::to_value(gateway.history(&visitor, None).await?)?)
}

#[server(endpoint = "example_packet")]
async fn example_packet() -> Result<String, ServerFnError> {
    Ok(include_str!("../../../examples/replays/claims-review.json").to_owned())
}
