//! Checks a request and writes it down, together with whatever becomes of it at once.

use serde::{Deserialize, Serialize};
use usher_core::{Command, Node};
use usher_link::messages::Order;

use super::{
    Request,
    checks::{Cleared, Refusal, named},
};
use crate::{
    Event, Gateway, Status,
    error::{GatewayError, Result},
    ids::Kind,
    store::{Session, Stage, Stored, Unfinished},
    time,
    wire::PendingApproval,
};

/// For each session.
const MAX_PENDING: usize = 50;

/// An idempotency key, which is private to its actor, and a digest of what it was used for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Retry {
    pub id: String,
    pub fingerprint: String,
}

/// What a request was checked against.
#[derive(Clone, Copy, Default)]
pub(super) struct Frames<'a> {
    pub seen: Option<&'a Stored>,
    pub now: Option<&'a Stored>,
}

pub(super) enum Entered {
    Refused(i64),
    Held(i64),
    Running(Box<Unfinished>),
    /// Another request took the idempotency key first, and nothing was written.
    Repeat,
    /// An approver must see the value, which the tab has kept to itself. Nothing was written.
    NeedsInput,
}

impl Gateway {
    async fn clear(&self, session: &Session, request: &Request, frames: Frames<'_>) -> Result<(Cleared, i64), Refusal> {
        let now = frames.now.ok_or_else(|| Refusal::new(Status::NoFrame, "the tab is not connected"))?;
        let unknown =
            || Refusal::new(Status::StaleFrame, "`frameId` is missing or unknown; inspect, and name that frame");
        let seen = &frames.seen.ok_or_else(unknown)?.frame;
        // An agent may fill a form and press its button from one look. Only an approval is tied to the values.
        let target = Node { seal: None, ..named(seen, &request.action_id)?.clone() };
        let cleared = self.check(session, request, (seen.address(), &target), &now.frame).await?;
        Ok((cleared, now.number))
    }

    pub(super) async fn enter(
        &self,
        session: &Session,
        request: Request,
        frames: Frames<'_>,
        retry: Option<&Retry>,
    ) -> Result<Entered> {
        let checked = self.clear(session, &request, frames).await;
        let cleared = checked.as_ref().ok().map(|(cleared, _)| cleared);
        let is_held = cleared.is_some_and(|cleared| cleared.ruling.requires_approval);
        if is_held && request.input.is_none() && matches!(request.command, Some(Command::Fill(_) | Command::Type(_))) {
            return Ok(Entered::NeedsInput);
        }
        if is_held && self.store.unfinished_numbers(&session.id).await?.len() >= MAX_PENDING {
            return Err(GatewayError::TooMany("too many approvals are waiting for this tab"));
        }
        let requested = Event {
            action_id: cleared.map_or(&request.action_id, |cleared| &cleared.target.id).clone(),
            actor: request.actor.clone(),
            key_id: request.key.clone(),
            via: Some(request.via),
            confirmed: request.confirmed,
            input: self.redacted(request.input.as_ref(), cleared.and_then(|cleared| cleared.input_schema.as_ref())).0,
            ..Event::default()
        };
        let mut ledger = self.ledger(&session.id, &request).await?;
        let action = ledger.next_action();
        let (Cleared { order, ruling, target, .. }, frame) = match checked {
            Ok(cleared) => cleared,
            // Its events name no frame, or whoever can be refused could keep any number of them.
            Err(Refusal { status, reason, ruling }) => {
                ledger.append(action, Event { policy: ruling.map(|ruling| *ruling), ..requested }).await?;
                ledger.append(action, Event::ending(&request.action_id, status, Some(reason))).await?;
                return ledger.commit().await.map(|()| Entered::Refused(action));
            }
        };
        if let Some(retry) = retry
            && !ledger.bind_retry(&retry.id, &retry.fingerprint, action).await?
        {
            return Ok(Entered::Repeat);
        }
        let (stage, outcome, limit) = if is_held {
            (Stage::Waiting, Status::AwaitingApproval, self.settings.approval_time())
        } else {
            (Stage::Running, Status::Running, self.settings.action_time())
        };
        let not_by = request.patron.clone().filter(|_| ruling.needs_a_second_person);
        let requested = Event {
            outcome: Some(outcome),
            command: Some(order.command.verb().to_owned()),
            approval_id: is_held.then(|| Kind::Approval.id(&session.id, action)),
            policy: Some(ruling),
            target: Some(target),
            frame_seen: frames.seen.map(|stored| stored.reference.clone()),
            frame_before: frames.now.map(|stored| stored.reference.clone()),
            ..requested
        };
        let due_at = time::after(limit);
        let target = Node { seal: order.target.seal.filter(|_| is_held), ..order.target };
        let order = Order { action, target, ..order };
        let request = Request { action_id: requested.action_id.clone(), ..request };
        let approval = PendingApproval::of(&requested, due_at, not_by);
        let unfinished =
            Unfinished { session: session.id.clone(), stage, due_at, request, order, frame, approval, approver: None };
        ledger.put(&unfinished).await?;
        ledger.append(action, requested).await?;
        ledger.commit().await?;
        Ok(if is_held { Entered::Held(action) } else { Entered::Running(Box::new(unfinished)) })
    }
}
