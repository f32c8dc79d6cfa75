//! Usher's server functions. Both are public endpoints, so both stand behind the guard.

use leptos::{prelude::*, server_fn::codec::Json};
use usher_core::{Decision, DecisionRequest};

use crate::UsherError;

#[server(prefix = "/api/usher", endpoint = "decisions", input = Json)]
#[middleware(crate::server::guard())]
pub async fn request_decision(#[server(flatten)] request: DecisionRequest) -> Result<Decision, UsherError> {
    crate::server::UsherServer::from_context()?.decide(request).await
}

/// An opaque name for the caller, under which the browser keeps their map and picks.
#[server(prefix = "/api/usher", endpoint = "identity", input = Json)]
#[middleware(crate::server::guard())]
pub async fn identify() -> Result<String, UsherError> {
    crate::server::Caller::from_context().map(|caller| caller.opaque_name())
}
