//! The server's half of the gate: policy, approvals and the trace, whoever asks.
//!
//! A request is checked against a fresh frame and written to the trace. It then waits for approval or runs. It is sent
//! to a tab only by whoever moved it to [`Stage::Running`](crate::store::Stage), so it runs at most once.

mod approval;
mod approve;
mod checks;
mod commands;
mod consent;
mod enter;
mod errand;
mod finish;
mod request;
mod sequence;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::OwnedMutexGuard;
use usher_core::{Command, Via};
use usher_link::Secrets;

pub use self::{
    approval::Approval,
    commands::{Actor, CommandCall, CommandFault, Commands},
};
pub(crate) use self::{commands::Catalogue, errand::Errand};
use crate::{
    Gateway,
    error::{GatewayError, Result},
    store::{Ledger, Session, Stored},
};

/// A request for an action, from any side.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Request {
    pub actor: String,
    pub key: Option<String>,
    pub via: Via,
    pub action_id: String,
    /// Given by a tab. Otherwise the input decides it.
    pub command: Option<Command>,
    pub input: Option<Value>,
    pub confirmed: bool,
    /// It was made in a tab that was closed to outside agents.
    pub is_private: bool,
    /// A user who stands behind it, and so is no second person.
    #[serde(default)]
    pub patron: Option<String>,
}

impl Gateway {
    async fn ledger(&self, session: &str, request: &Request) -> Result<Ledger> {
        self.store.ledger(session, self.on_event.is_some(), request.is_private).await
    }

    /// The frame to check a request against now. There is none if its tab cannot be reached.
    async fn present(&self, session: &Session, request: &Request) -> Result<Option<Stored>> {
        match self.catalogue_with(&request.action_id).filter(|_| session.is_for_commands()) {
            Some(catalogue) => self.store.put_frame(&session.id, catalogue.frame.clone(), false).await.map(Some),
            None => self.observe(session, request.via, false).await,
        }
    }

    /// One replica's requests for a tab go one at a time, so that each is checked against what the last one left.
    async fn take_turn(&self, session: &Session) -> Result<OwnedMutexGuard<()>> {
        let turn = self.turns.take(&session.id, self.settings.action_time()).await;
        turn.ok_or(GatewayError::TooMany("too many requests are waiting for this tab; nothing was done"))
    }

    /// Runs `work` to its end even if the caller hangs up, so that nothing is left half recorded.
    async fn to_the_end<T: Send + 'static>(&self, work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
        let requests = self.requests.clone();
        // Asked from inside, so that a shutdown either waits for the work or is seen by it.
        let unless_stopping = async move {
            match requests.is_closed() {
                true => Err(GatewayError::Unavailable("the server is stopping, so nothing was done; try again")),
                false => work.await,
            }
        };
        self.requests.spawn(unless_stopping).await?
    }

    /// `schema` is the one that the input satisfies, if there is one.
    fn redacted(&self, input: Option<&Value>, schema: Option<&Value>) -> (Option<Value>, Secrets) {
        let (shown, secrets) = input.map(|input| self.redactor.input(input, schema)).unzip();
        (shown, secrets.unwrap_or_default())
    }
}
