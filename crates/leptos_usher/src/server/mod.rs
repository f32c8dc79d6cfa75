//! The server's half: one value that holds the settings, the identity hook, the decider and the gateway.

mod admission;
mod builder;
pub(crate) mod commands;
#[cfg(any(feature = "sqlite", feature = "postgres"))]
mod gateway;
mod models;
mod settings;

use std::{sync::Arc, time::Duration};

use leptos::prelude::use_context;
use sha2::{Digest, Sha256};
use usher_core::{Decision, DecisionRequest, InvalidRequest, Subject};
use usher_decider::{Decider, DeciderError};
use usher_link::server::{Door, Login, Turns};

pub(crate) use self::admission::admission;
pub use self::{
    builder::{SetupError, UsherServerBuilder},
    settings::Settings,
};
#[cfg(any(feature = "sqlite", feature = "postgres"))]
pub use self::{
    commands::identity::{Identity, ServerCommands},
    gateway::require_approval,
};
use crate::{ErrorCode, UsherError, endpoint::Introduction};

struct Shared {
    decider: Decider,
    door: Arc<Door>,
    limits: settings::Limits,
    /// Each user's requests to the decider, and how long one may wait for its turn.
    turns: Turns,
    patience: Duration,
    #[cfg(any(feature = "sqlite", feature = "postgres"))]
    gateway: Option<gateway::Started>,
}

/// Usher's whole server side. Give a clone to Leptos as context wherever server functions are handled.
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
        self.0.decider.decide(request).await.map_err(refusal)
    }

    pub(crate) async fn is_harmless(&self, action: Subject) -> Result<bool, UsherError> {
        self.0.decider.is_harmless(action).await.map_err(refusal)
    }

    /// What the browser of the user in context needs to know.
    pub(crate) fn introduce(&self) -> Result<Introduction, UsherError> {
        let login: Login = use_context().ok_or_else(|| UsherError::new(ErrorCode::Unauthenticated, "sign in first"))?;
        #[cfg(any(feature = "sqlite", feature = "postgres"))]
        let has_gateway = self.0.gateway.is_some();
        #[cfg(not(any(feature = "sqlite", feature = "postgres")))]
        let has_gateway = false;
        // The id may be a session secret, which scripts must not see.
        let user = format!("{:.32x}", Sha256::new().chain_update("usher:").chain_update(login.memory_id).finalize());
        Ok(Introduction { user, has_commands: !commands::COMMANDS.is_empty(), has_gateway })
    }
}

fn refusal(error: DeciderError) -> UsherError {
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
}
