//! The desk's contracts. The page spreads each on its control, and the server gives them all to the gateway.

use leptos_usher::{ActionKind, AgentAction, Condition, Contract, Risk};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{DOCUMENTS, PAID, Payout, READY, REJECTED, WAITING};

pub(super) const STATUS: &str = "claim-status";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EvidenceRequest {
    /// The default is the one that is chosen on the page.
    #[schemars(extend("enum" = DOCUMENTS))]
    pub document: Option<String>,
}

pub fn contracts() -> [Contract; 6] {
    [
        approve_payout().into(),
        request_evidence().into(),
        mark_ready().into(),
        reject().into(),
        reopen().into(),
        note().into(),
    ]
}

pub(super) fn approve_payout() -> AgentAction<(), Payout> {
    AgentAction::new("approve-payout")
        .description("Pays the open claim in full.")
        .kind(ActionKind::Approve)
        .confirm()
        .requires(Condition::says(STATUS, READY))
        .ensures(Condition::says(STATUS, PAID))
        .output()
}

pub(super) fn request_evidence() -> AgentAction<EvidenceRequest> {
    AgentAction::new("request-evidence")
        .description("Puts the open claim on hold until a document arrives.")
        .kind(ActionKind::Submit)
        .safe()
        .requires(Condition::says(STATUS, READY))
        .ensures(Condition::says(STATUS, WAITING))
        .input()
}

pub(super) fn mark_ready() -> AgentAction {
    AgentAction::new("mark-ready")
        .description("Records that the awaited document has arrived.")
        .kind(ActionKind::Mutate)
        .safe()
        .ensures(Condition::says(STATUS, READY))
}

pub(super) fn reject() -> AgentAction {
    AgentAction::new("reject-claim")
        .description("Closes the open claim without paying it.")
        .kind(ActionKind::Reject)
        .risk(Risk::Destructive)
        .ensures(Condition::says(STATUS, REJECTED))
}

/// `Leptos.toml` denies this one to every agent.
pub(super) fn reopen() -> AgentAction {
    AgentAction::new("reopen-claim").description("Undoes a rejection.").kind(ActionKind::Mutate).safe()
}

pub(super) fn note() -> AgentAction {
    AgentAction::new("agent-note").description("Edits the open claim’s note.").kind(ActionKind::Input).safe()
}
