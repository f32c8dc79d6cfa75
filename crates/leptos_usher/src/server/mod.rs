//! The server's half: one value that holds the settings, the identity hook, the decider and the gateway.

mod admission;
mod builder;
pub(crate) mod commands;
#[cfg(any(feature = "sqlite", feature = "postgres"))]
mod gateway;
mod models;
mod settings;
mod unmet;

use std::{sync::Arc, time::Duration};

use leptos::prelude::use_context;
use sha2::{Digest, Sha256};
use usher_core::{Decision, DecisionRequest, InvalidRequest, MAX_TEXT_CHARS, Subject};
use usher_decider::{Decider, DeciderError};
use usher_link::server::{Door, Login, Turns};

pub(crate) use self::admission::admission;
pub use self::{
    builder::{SetupError, UsherServerBuilder},
    settings::Settings,
    unmet::Unmet,
};
#[cfg(any(feature = "sqlite", feature = "postgres"))]
pub use self::{
    commands::identity::{Identity, ServerCommands},
    gateway::require_approval,
};
use crate::{ErrorCode, Report, RunReport, UsherError, endpoint::Introduction};

type ReportHook = Box<dyn Fn(Report) + Send + Sync>;

struct Shared {
    decider: Decider,
    door: Arc<Door>,
    limits: settings::Limits,
    /// Each user's requests to the decider, and how long one may wait for its turn.
    turns: Turns,
    patience: Duration,
    on_report: Option<ReportHook>,
    unmet: unmet::UnmetLog,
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
        let heard = self.0.on_report.as_ref().map(|hook| (hook, request.clone()));
        let decision = self.0.decider.decide(request).await.map_err(refusal)?;
        heard.inspect(|(hook, request)| hook(Report::of_decision(request, &decision)));
        Ok(decision)
    }

    /// The latest 500 requests that Usher found no way to do, of all users, the commonest first.
    ///
    /// They are in this process's memory alone. To keep them, store what [`on_report`](UsherServerBuilder::on_report) hears.
    pub fn unmet(&self) -> Vec<Unmet> {
        self.0.unmet.list()
    }

    pub(crate) fn hear_of_run(&self, report: RunReport) -> Result<(), UsherError> {
        if [&report.goal, &report.view].iter().any(|text| text.chars().count() > MAX_TEXT_CHARS) {
            return Err(refusal(InvalidRequest::TooLong("report").into()));
        }
        if report.is_unmet() {
            self.0.unmet.note(&report);
        }
        self.0.on_report.iter().for_each(|hook| hook(Report::Run(report.clone())));
        Ok(())
    }

    pub(crate) async fn is_harmless(&self, action: Subject) -> Result<bool, UsherError> {
        self.0.decider.is_harmless(action).await.map_err(refusal)
    }

    /// What the browser of the user in context needs to know.
    pub(crate) fn introduce(&self) -> Result<Introduction, UsherError> {
        #[cfg(any(feature = "sqlite", feature = "postgres"))]
        let has_gateway = self.0.gateway.is_some();
        #[cfg(not(any(feature = "sqlite", feature = "postgres")))]
        let has_gateway = false;
        Ok(Introduction {
            user: caller_in_context()?,
            has_commands: !commands::COMMANDS.is_empty(),
            has_gateway,
            reads_page_text: self.0.decider.reads_page_text(),
            wants_reports: self.0.on_report.is_some(),
        })
    }
}

/// An opaque name for the user. Their id may be a session secret, which scripts must not see.
pub(crate) fn caller_in_context() -> Result<String, UsherError> {
    let login: Login = use_context().ok_or_else(|| UsherError::new(ErrorCode::Unauthenticated, "sign in first"))?;
    Ok(format!("{:.32x}", Sha256::new().chain_update("usher:").chain_update(login.memory_id).finalize()))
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
