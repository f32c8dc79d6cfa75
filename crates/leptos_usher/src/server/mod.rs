//! The server's half: one value that holds the decider and the host's rules.

mod admission;
mod builder;
pub(crate) mod commands;
#[cfg(any(feature = "sqlite", feature = "postgres"))]
mod identity;
pub mod registration;
mod settings;

use std::sync::Arc;

use leptos::prelude::use_context;
use usher_core::{Decision, DecisionRequest, InvalidRequest};
use usher_decider::{Decider, DeciderError};

pub(crate) use self::admission::{Caller, admission};
#[cfg(any(feature = "sqlite", feature = "postgres"))]
pub use self::identity::{Identity, ServerCommands};
pub use self::{
    builder::{SetupError, UsherServerBuilder},
    settings::Settings,
};
use crate::{ErrorCode, UsherError};

struct Shared {
    decider: Decider,
    gatekeeper: admission::Gatekeeper,
}

/// Answers the decision endpoint. Give a clone to Leptos as context wherever server functions are handled.
///
/// ```no_run
/// # use leptos_usher::{SetupError, UsherServer};
/// # #[derive(Clone)] struct User { id: String }
/// # async fn start() -> Result<(), SetupError> {
/// let usher = UsherServer::builder()
///     .authenticate(|request| async move { request.extensions.get::<User>().map(|user| user.id.clone()) })
///     .build()
///     .await?;
/// let context = move || leptos::prelude::provide_context(usher.clone());
/// # Ok(()) }
/// ```
#[derive(Clone)]
#[must_use]
pub struct UsherServer(Arc<Shared>);

impl UsherServer {
    /// Starts setting up. [`authenticate`](UsherServerBuilder::authenticate) is the one required step.
    pub fn builder() -> UsherServerBuilder {
        UsherServerBuilder::default()
    }

    pub(crate) fn from_context() -> Result<Self, UsherError> {
        use_context().ok_or_else(|| {
            let remedy =
                "no UsherServer is in context; call provide_context(usher.clone()) in leptos_routes_with_context";
            tracing::error!(remedy);
            UsherError::new(ErrorCode::Misconfigured, remedy)
        })
    }

    /// Decides directly, with no authentication or rate limit.
    pub async fn decide(&self, request: DecisionRequest) -> Result<Decision, UsherError> {
        self.0.decider.decide(request).await.map_err(|error| {
            let code = match error {
                DeciderError::Invalid(InvalidRequest::TooMany(..) | InvalidRequest::TooLong(_)) => ErrorCode::TooLarge,
                DeciderError::Invalid(_) => ErrorCode::InvalidRequest,
                DeciderError::Overloaded => ErrorCode::Overloaded,
                DeciderError::Deadline => ErrorCode::Deadline,
                _ => ErrorCode::DeciderFailed,
            };
            if matches!(code, ErrorCode::Deadline | ErrorCode::DeciderFailed) {
                tracing::warn!(%error, "a decision failed");
            }
            UsherError::new(code, error.to_string())
        })
    }
}
