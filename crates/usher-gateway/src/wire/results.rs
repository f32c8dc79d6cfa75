//! How requests stand, and what waits.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use usher_core::Via;
use usher_link::messages::{InboxEntry, Receipt};

use super::{Action, Trace};
use crate::{Caller, Event, Evidence, Scope, Status, store::Session, time};

/// How a request stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ActionResult {
    /// Only `completed` means that it worked.
    pub status: Status,
    /// The action or control.
    pub action_id: String,
    /// The frame that it was last checked against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame_id: Option<String>,
    /// The frame that it left, which the next request can name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame_after_id: Option<String>,
    /// The approval that it needs or needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval_id: Option<String>,
    /// Its entry in the replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay_id: Option<String>,
    /// Why it has not completed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What the handler reported, redacted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Value>,
    /// What is known of its effect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    /// The frame that the requester named.
    #[serde(skip)]
    pub(crate) frame_seen_id: Option<String>,
    /// In the compact format, what changed on the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) changes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) target: Option<Action>,
    /// This request's own events, for a caller who may read the trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) trace: Option<Trace>,
}

impl ActionResult {
    pub(crate) fn unrecorded(status: Status, action_id: &str, reason: &str) -> Self {
        Self { status, action_id: action_id.to_owned(), reason: Some(reason.to_owned()), ..Self::of("", Vec::new()) }
    }

    /// From the events of one request.
    pub(crate) fn of(session: &str, events: Vec<Event>) -> Self {
        let (first, ending) = (events.first(), events.iter().rfind(|event| event.outcome.is_some()));
        let status = ending.and_then(|event| event.outcome).unwrap_or(Status::Unknown);
        let held_because = || ending?.policy.as_ref()?.reason.clone().filter(|_| status == Status::AwaitingApproval);
        let accepted = || (status == Status::Completed).then(|| json!({ "accepted": true }));
        Self {
            status,
            action_id: first.map(|event| event.action_id.clone()).unwrap_or_default(),
            frame_id: events.iter().rev().find_map(|event| Some(event.frame_before.as_ref()?.id.clone())),
            frame_after_id: ending.and_then(|event| Some(event.frame_after.as_ref()?.id.clone())),
            approval_id: first.and_then(|event| event.approval_id.clone()),
            replay_id: first.map(|event| event.replay_id.clone()),
            reason: ending.and_then(|event| event.error.clone()).or_else(held_because),
            output: ending.and_then(|event| event.output.clone()).or_else(accepted),
            evidence: ending.and_then(|event| event.evidence),
            frame_seen_id: first.and_then(|event| Some(event.frame_seen.as_ref()?.id.clone())),
            changes: None,
            target: first.and_then(|event| event.target.clone()),
            trace: Some(Trace {
                session_id: session.to_owned(),
                started_at: first.map(|event| event.timestamp.clone()).unwrap_or_default(),
                events,
            }),
        }
    }

    pub(crate) fn receipt(self) -> Receipt {
        Receipt {
            status: json!(self.status).as_str().unwrap_or_default().to_owned(),
            reason: self.reason,
            output: self.output,
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ActionReply {
    pub tenant: String,
    pub result: ActionResult,
    /// When a request with `then` stopped short, how many of its actions had completed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completed_before: Option<usize>,
    /// Those of the same tab. A key that can only request sees only its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending_approvals: Option<Vec<PendingApproval>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Requested {
    pub action_id: String,
    pub actor: String,
    pub via: Via,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    /// Redacted, but for those who can answer a pending approval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Value>,
}

impl Requested {
    pub fn of(event: &Event) -> Option<Self> {
        Some(Self {
            action_id: event.action_id.clone(),
            actor: event.actor.clone(),
            via: event.via?,
            command: event.command.clone(),
            input: event.input.clone(),
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PendingApproval {
    id: String,
    action_id: String,
    frame_id: String,
    requested_at: String,
    expires_at: String,
    target: Action,
    pub request: Requested,
    reason: String,
    /// A user who may not approve it, since their own agent or tab chose it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    not_by: Option<String>,
}

impl PendingApproval {
    /// The approval that a `requested` event opens, if it opens one.
    pub fn of(requested: &Event, expires_at: i64, not_by: Option<String>) -> Option<Self> {
        Some(Self {
            id: requested.approval_id.clone()?,
            action_id: requested.action_id.clone(),
            frame_id: requested.frame_seen.as_ref()?.id.clone(),
            requested_at: time::iso(time::now()),
            expires_at: time::iso(expires_at),
            target: requested.target.clone()?,
            request: Requested::of(requested)?,
            reason: requested.policy.as_ref()?.reason.clone()?,
            not_by,
        })
    }

    /// Whether the caller would be approving their own request.
    pub fn is_own(&self, caller: &Caller) -> bool {
        self.not_by.iter().chain([&self.request.actor]).any(|actor| caller.is(actor))
    }

    pub fn for_inbox(self, reader: &Caller) -> InboxEntry {
        let is_own = self.is_own(reader);
        let Self {
            id,
            target: Action { title, within, risk, .. },
            request: Requested { actor, via, input, .. },
            expires_at,
            ..
        } = self;
        InboxEntry {
            id,
            title,
            within,
            actor,
            via,
            risk,
            input,
            expires_at,
            may_approve: !is_own && reader.has(Scope::Approve),
            is_own,
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ApprovalPage {
    pub tenant: String,
    pub pending_approvals: Vec<PendingApproval>,
}

/// One tab, past or present.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SessionSummary {
    /// The id to give as `sessionId`.
    pub id: String,
    /// Whose tab it is.
    pub user: String,
    /// When it first reached the gateway.
    pub started_at: String,
    /// When its user last touched it.
    pub active_at: String,
    /// Whether outside agents can use it now.
    pub open: bool,
    /// How many requests its trace holds.
    pub actions: i64,
}

impl From<Session> for SessionSummary {
    fn from(Session { id, owner, started_at, active_at, is_open, actions, .. }: Session) -> Self {
        Self {
            id,
            user: owner,
            started_at: time::iso(started_at),
            active_at: time::iso(active_at),
            open: is_open,
            actions,
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct SessionPage {
    pub tenant: String,
    pub sessions: Vec<SessionSummary>,
}
