//! Answers to pending approvals.

use std::time::Duration;

use usher_core::Frame;
use usher_link::messages::Order;

use super::checks::{Cleared, Refusal};
use crate::{
    ActionResult, Caller, Event, EventStatus, Gateway, Scope, Status,
    error::Result,
    ids::Kind,
    store::{Session, Stage, Stored, Unfinished},
    time,
};

/// A tab needs a moment to come back after a restart.
const RECONNECT_POLL: Duration = Duration::from_millis(250);
const RECONNECT_POLLS: usize = 12;

fn not_found() -> ActionResult {
    ActionResult::unrecorded(
        Status::ApprovalNotFound,
        "",
        "there is no such approval, or it has been answered or has expired",
    )
}

fn answer_event(caller: &Caller, action: &Unfinished, status: EventStatus) -> Event {
    Event {
        action_id: action.request.action_id.clone(),
        status,
        actor: caller.actor.clone(),
        key_id: caller.key.clone(),
        approval_id: Some(Kind::Approval.id(&action.session, action.order.action)),
        ..Event::default()
    }
}

/// Whether the user has only gone somewhere else. A change to the record itself voids an approval, and this does not.
fn is_elsewhere(order: &Order, now: &Frame) -> bool {
    let has_moved = order.address() != now.address();
    match now.find_same(&order.target) {
        Some(target) => order.route != now.route || (has_moved && target.key.is_none()),
        None => has_moved || now.modal,
    }
}

impl Gateway {
    /// Approves or denies a pending action, as `POST /actions/approve` does. An approved one runs before this returns.
    ///
    /// Whoever requested it, and the user whose tab it is, can deny it without the scope to approve.
    pub async fn answer(&self, caller: &Caller, approval_id: &str, approved: bool) -> Result<ActionResult> {
        if approved {
            caller.require(Scope::Approve)?;
        }
        let Some((session, number)) = Kind::Approval.parse(approval_id) else { return Ok(not_found()) };
        let Some(session) = self.store.session(session).await?.filter(|session| caller.reaches(session)) else {
            return Ok(not_found());
        };
        let (gateway, caller) = (self.clone(), caller.clone());
        self.to_the_end(async move {
            let result = gateway.take_answer(&caller, &session, number, approved).await;
            gateway.nudge(&session);
            result
        })
        .await
    }

    async fn take_answer(
        &self,
        caller: &Caller,
        session: &Session,
        number: i64,
        approved: bool,
    ) -> Result<ActionResult> {
        let _turn = self.take_turn(session).await?;
        let Some(action) =
            self.store.unfinished(&session.id, number).await?.filter(|action| action.stage == Stage::Waiting)
        else {
            return Ok(not_found());
        };
        let is_requester = caller.is(&action.request.actor)
            || action.approval.as_ref().is_some_and(|approval| approval.is_own(caller));
        if !is_requester && !caller.is_owner {
            caller.require(Scope::Approve)?;
        }
        let is_taken = match (approved, is_requester) {
            (true, true) => return self.turn_away(caller, &action).await,
            (true, false) => {
                let Some((session, now)) = self.await_tab(session, &action).await? else {
                    let reason = "the tab is not connected; the approval is still pending";
                    return Ok(ActionResult::unrecorded(Status::NoFrame, &action.request.action_id, reason));
                };
                if is_elsewhere(&action.order, &now.frame) {
                    let reason = "the tab shows something else now; the approval is still pending, and can be given once \
                        the page that it was requested on is back";
                    return Ok(ActionResult::unrecorded(Status::StaleFrame, &action.request.action_id, reason));
                }
                self.grant(caller, &session, action, &now).await?
            }
            (false, _) => {
                let reason = if is_requester { "the requester withdrew it" } else { "the approver denied it" };
                let denial = answer_event(caller, &action, EventStatus::Denied);
                self.close(&action, Event { outcome: Some(Status::Denied), error: Some(reason.to_owned()), ..denial })
                    .await?
            }
        };
        if is_taken { self.result(&session.id, number).await } else { Ok(not_found()) }
    }

    /// The first attempt is recorded, and the approval stays pending for someone else.
    async fn turn_away(&self, caller: &Caller, action: &Unfinished) -> Result<ActionResult> {
        let reason = "the requester cannot approve their own request; it is still pending";
        let attempt = Event { error: Some(reason.to_owned()), ..answer_event(caller, action, EventStatus::Denied) };
        let approval_id = attempt.approval_id.clone();
        let number = action.order.action;
        if self.store.events_of(&action.session, number..=number).await?.len() == 1 {
            let mut ledger = self.ledger(&action.session, &action.request).await?;
            ledger.append(number, attempt).await?;
            ledger.commit().await?;
        }
        Ok(ActionResult { approval_id, ..ActionResult::unrecorded(Status::Denied, &action.request.action_id, reason) })
    }

    async fn await_tab(&self, session: &Session, action: &Unfinished) -> Result<Option<(Session, Stored)>> {
        for _ in 0..RECONNECT_POLLS {
            if let Some(session) = self
                .store
                .session(&session.id)
                .await?
                .filter(|session| session.holder.is_some() || session.is_for_commands())
            {
                return Ok(self.present(&session, &action.request).await?.map(|now| (session, now)));
            }
            tokio::time::sleep(RECONNECT_POLL).await;
        }
        Ok(None)
    }

    async fn check_again(
        &self,
        session: &Session,
        action: &Unfinished,
        now: &Stored,
    ) -> Result<Result<Cleared, Refusal>> {
        if let Some(key) = &action.request.key
            && !self.store.is_live_key(key).await?
        {
            return Ok(Err(Refusal::new(Status::Denied, "the requester's key has been revoked")));
        }
        Ok(self.check(session, &action.request, (action.order.address(), &action.order.target), &now.frame).await)
    }

    /// Returns whether this was the answer that counted.
    async fn grant(&self, caller: &Caller, session: &Session, action: Unfinished, now: &Stored) -> Result<bool> {
        let checked = self.check_again(session, &action, now).await?;
        if action.due_at <= time::now() {
            return self.time_out(action).await.map(|()| false);
        }
        let number = action.order.action;
        let approval =
            Event { frame_before: Some(now.reference.clone()), ..answer_event(caller, &action, EventStatus::Approved) };
        let mut ledger = self.ledger(&session.id, &action.request).await?;
        if !ledger.take(number, &[Stage::Waiting]).await? {
            return Ok(false);
        }
        match checked {
            Err(Refusal { status, reason, ruling }) => {
                ledger.append(number, Event { policy: ruling.map(|ruling| *ruling), ..approval }).await?;
                ledger.append(number, Event::ending(&action.request.action_id, status, Some(reason))).await?;
                ledger.commit().await?;
            }
            Ok(Cleared { order, ruling, .. }) => {
                let (due_at, order) = (time::after(self.settings.action_time()), Order { action: number, ..order });
                let action = Unfinished {
                    stage: Stage::Running,
                    due_at,
                    order,
                    frame: now.number,
                    approval: None,
                    approver: Some(caller.actor.clone()),
                    ..action
                };
                ledger.put(&action).await?;
                ledger
                    .append(number, Event { outcome: Some(Status::Running), policy: Some(ruling), ..approval })
                    .await?;
                ledger.commit().await?;
                self.run(session, action).await?;
            }
        }
        Ok(true)
    }
}
