//! One entry of the trace. Results and replays are both read from these, so neither can differ from the chain.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use usher_core::{Risk, Via};

use crate::wire::Action;

/// How a request stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// The handler ran, and the contract holds.
    Completed,
    /// It waits for someone other than its requester.
    AwaitingApproval,
    /// It is with the tab now.
    Running,
    /// Policy, the contract or an approver refused it, or its approval expired.
    Denied,
    /// Its control cannot be used.
    Disabled,
    /// It did not happen. The evidence says whether its handler was invoked.
    Failed,
    /// It may have happened: the tab went silent, a reply was lost, or the contract does not hold afterwards. It is never sent again.
    Unknown,
    /// No tab could be reached.
    NoFrame,
    /// The frame has no such action.
    NotFound,
    /// The frame is unknown, or the route, the target or its record has changed since.
    StaleFrame,
    /// There is no such approval, or it has been answered.
    ApprovalNotFound,
}

/// What an event records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EventStatus {
    /// An action was asked for.
    #[default]
    Requested,
    /// An approver said yes.
    Approved,
    /// It was refused, withdrawn or left to expire.
    Denied,
    /// It ran, and its contract holds.
    Completed,
    /// It did not happen.
    Failed,
    /// It may have happened.
    Unknown,
}

/// The policy's verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ruling {
    /// Whether it may run at all.
    pub allow: bool,
    /// Whether someone must approve it first.
    pub requires_approval: bool,
    /// The risk, as the server judged it.
    pub risk: Risk,
    /// Why it is refused or held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The yes of the tab's own user would not do in the chat either.
    #[serde(skip)]
    pub(crate) needs_a_second_person: bool,
}

/// The three kinds of evidence, kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Evidence {
    /// The control's events were sent.
    pub invoked: bool,
    /// The frame changed.
    pub observed: bool,
    /// The host checked its store.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<bool>,
}

/// A stored frame, with the digest that ties it into the chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FrameRef {
    /// `SESSION:frame:N`
    pub id: String,
    /// The SHA-256 of the stored frame.
    pub digest: String,
}

/// One entry of a session's trace. Its input, output and error are redacted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Event {
    /// `SESSION:N`
    pub id: String,
    /// When it was written.
    pub timestamp: String,
    /// The request that it belongs to: `SESSION:replay:N`.
    pub replay_id: String,
    /// The action or control.
    pub action_id: String,
    /// What it records.
    pub status: EventStatus,
    /// The key's subject or the login, or `gateway` for what nobody did.
    pub actor: String,
    /// The id of the actor's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key_id: Option<String>,
    /// How the request stands after it. An answer that was turned away has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Status>,
    /// The way that the request came in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<Via>,
    /// `click`, `fill`, `type`, `key` or `focus`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The tab's user said yes at the screen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirmed: bool,
    /// The request was made while the tab was closed to outside agents, so the scope `read` does not show it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// The approval that it opens or answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval_id: Option<String>,
    /// The policy's verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<Ruling>,
    /// The input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Value>,
    /// What the handler reported.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Value>,
    /// Why it was refused or failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What is known of the action's effect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    /// The frame that the requester named.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame_seen: Option<FrameRef>,
    /// The frame that the checks were made against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame_before: Option<FrameRef>,
    /// The frame once the page had settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame_after: Option<FrameRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) target: Option<Action>,
    /// The hash of the event before it.
    pub previous_hash: String,
    /// The SHA-256 of the stored event, which is all of the above.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hash: String,
}

/// The actor of what nobody did, such as an expiry.
pub(crate) const GATEWAY: &str = "gateway";
/// A reason may quote what a caller sent.
const MAX_REASON_CHARS: usize = 500;

impl Event {
    /// The event that ends a request with this status.
    pub(crate) fn ending(action_id: &str, outcome: Status, error: Option<String>) -> Self {
        let status = match outcome {
            Status::Completed => EventStatus::Completed,
            Status::Failed => EventStatus::Failed,
            Status::Unknown => EventStatus::Unknown,
            _ => EventStatus::Denied,
        };
        let error = error.map(|error| error.chars().take(MAX_REASON_CHARS).collect());
        Self {
            action_id: action_id.to_owned(),
            status,
            actor: GATEWAY.to_owned(),
            outcome: Some(outcome),
            error,
            ..Self::default()
        }
    }

    pub(crate) fn frames(&self) -> impl Iterator<Item = &FrameRef> {
        [&self.frame_seen, &self.frame_before, &self.frame_after].into_iter().flatten()
    }
}
