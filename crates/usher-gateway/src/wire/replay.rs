//! Traces and replays.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{Action, FrameView, results::Requested};
use crate::{ActionResult, Event, EventStatus, Evidence, Ruling, Status, store::Session, time};

/// The version of a replay's format, and of the chain's.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Trace {
    pub session_id: String,
    pub started_at: String,
    pub events: Vec<Event>,
}

impl Trace {
    pub fn of(session: &Session, events: Vec<Event>) -> Self {
        Self { session_id: session.id.clone(), started_at: time::iso(session.started_at), events }
    }
}

/// Where a page lies among entries that are numbered from 1.
#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
pub(crate) struct Page {
    total: i64,
    /// Give this as `before` for the page before. Absent on the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<i64>,
    /// Give this as `after` for the page after. Absent on the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<i64>,
}

impl Page {
    pub fn of(range: &RangeInclusive<i64>, total: i64) -> Self {
        Self {
            total,
            before: Some(*range.start()).filter(|first| *first > 1),
            after: Some(*range.end()).filter(|last| *last < total),
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct TracePage {
    pub tenant: String,
    pub trace: Trace,
    pub page: Page,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Approval {
    actor: String,
    approved: bool,
    timestamp: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ReplayAction {
    id: String,
    action_id: String,
    status: Status,
    requested_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    completed_at: Option<String>,
    request: Requested,
    /// The tab's user said yes at the screen.
    confirmed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Action>,
    /// The frame that the requester named. It is in `frames`.
    #[serde(skip_serializing_if = "Option::is_none")]
    frame_seen_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame_before: Option<FrameView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame_after: Option<FrameView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<Ruling>,
    /// Absent unless somebody answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    approval: Option<Approval>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<Evidence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl ReplayAction {
    fn of(events: &[Event], frames: &[FrameView]) -> Option<Self> {
        let (requested, result) = (events.first()?, ActionResult::of("", events.to_vec()));
        let frame = |id: &Option<String>| frames.iter().find(|frame| Some(&frame.id) == id.as_ref()).cloned();
        let is_answer = |event: &&Event| {
            event.status == EventStatus::Approved
                || (event.approval_id.is_some() && event.outcome == Some(Status::Denied))
        };
        let has_ended = !matches!(result.status, Status::AwaitingApproval | Status::Running);
        let ending = events.iter().rfind(|event| event.outcome.is_some()).filter(|_| has_ended);
        Some(Self {
            id: requested.replay_id.clone(),
            action_id: result.action_id,
            status: result.status,
            requested_at: requested.timestamp.clone(),
            completed_at: ending.map(|event| event.timestamp.clone()),
            request: Requested::of(requested)?,
            confirmed: requested.confirmed,
            target: result.target,
            frame_seen_id: requested.frame_seen.as_ref().map(|frame| frame.id.clone()),
            frame_before: frame(&result.frame_id),
            frame_after: frame(&result.frame_after_id),
            policy: events.iter().rev().find_map(|event| event.policy.clone()),
            approval: events.iter().find(is_answer).map(|event| Approval {
                actor: event.actor.clone(),
                approved: event.status == EventStatus::Approved,
                timestamp: event.timestamp.clone(),
            }),
            evidence: result.evidence,
            output: result.output,
            error: result.reason.filter(|_| has_ended),
        })
    }
}

/// A page of a session's requests, each with its frames, verdict, approval and outcome. As JSON it is an audit packet.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    format_version: u32,
    session_id: String,
    started_at: String,
    page: Page,
    trace: Trace,
    frames: Vec<FrameView>,
    actions: Vec<ReplayAction>,
}

impl Replay {
    /// `trace` has each request's events together.
    pub(crate) fn of(mut trace: Trace, frames: Vec<FrameView>, page: Page) -> Self {
        let requests = trace.events.chunk_by(|one, next| one.replay_id == next.replay_id);
        let actions = requests.filter_map(|events| ReplayAction::of(events, &frames)).collect();
        // Ids differ only in their last number, so this is the order of the chain.
        trace.events.sort_by(|a, b| (a.id.len(), &a.id).cmp(&(b.id.len(), &b.id)));
        let (session_id, started_at) = (trace.session_id.clone(), trace.started_at.clone());
        Self { format_version: FORMAT_VERSION, session_id, started_at, page, trace, frames, actions }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct ReplayPage {
    pub tenant: String,
    pub replay: Replay,
}
