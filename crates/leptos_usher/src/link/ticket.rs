//! The gateway's leave for one action, and the report on what came of it.

use std::{pin::pin, rc::Rc};

use futures::{
    FutureExt,
    channel::oneshot,
    future::{LocalBoxFuture, maybe_done},
};
use leptos::{prelude::*, task::spawn_local};
use serde_json::Value;
use usher_core::{ActionError, Command, Condition, LogEntry, Permit, Settling};
use usher_dom::lost_replies;
use usher_link::{
    Secrets,
    messages::{Order, Report},
};

use super::Link;
use crate::{Saved, action::Invoking};

/// Runs `work` to its end even if the caller is cancelled, so that the trace is never left open.
pub(super) fn detached<T: 'static>(
    work: impl Future<Output = Result<T, ActionError>> + 'static,
) -> LocalBoxFuture<'static, Result<T, ActionError>> {
    let (sender, result) = oneshot::channel();
    spawn_local(async move { _ = sender.send(work.await) });
    result.map(|result| result.unwrap_or(Err(ActionError::NoRoot))).boxed_local()
}

pub(super) fn not_invoked(error: &ActionError) -> Report {
    Report { is_stale: matches!(error, ActionError::Stale(_)), error: Some(error.to_string()), ..Report::default() }
}

/// What is known from just before an action's events were sent.
struct Begun {
    handler: oneshot::Receiver<Result<Value, String>>,
    lost_replies: u32,
}

pub(crate) struct Ticket {
    link: Link,
    order: Order,
    begun: Option<Begun>,
    report: oneshot::Sender<Report>,
    /// What the gateway makes of the report, for a caller that waits for that.
    pub(super) verdict: Option<Settling>,
}

impl Ticket {
    /// The ticket, and its report once there is one. A ticket that is dropped unused reports that.
    pub(super) fn new(link: Link, order: Order) -> (Self, impl Future<Output = Report>) {
        let (report, reported) = oneshot::channel();
        let ticket = Self { link, order, begun: None, report, verdict: None };
        (ticket, reported.map(|report| report.unwrap_or_else(|_| not_invoked(&ActionError::Cancelled))))
    }
}

impl Permit for Ticket {
    fn preconditions(&self) -> &[Condition] {
        &self.order.preconditions
    }

    fn begin(&mut self) {
        let (report, handler) = oneshot::channel();
        let invoking =
            Invoking { action_id: self.order.target.action_id.clone(), input: self.order.input.clone(), report };
        self.link.usher.invoking.set_value(Some(invoking));
        self.begun = Some(Begun { handler, lost_replies: lost_replies() });
    }

    fn follow(self: Box<Self>, entry: &LogEntry, settling: Settling) -> Settling {
        let Self { link, order, begun: Some(begun), report, verdict } = *self else { return settling };
        // A field's handler may run as late as when the field loses the focus. Any other has run by now.
        let may_be_late = matches!(entry.command, Command::Fill(_));
        let has_handler = (!may_be_late).then(|| link.withdraw_invocation());
        let entry = entry.clone();
        detached(async move {
            let (mut seen, settled) = link.witness(entry.clone(), begun, has_handler, settling).await;
            if let (Command::Fill(value) | Command::Type(value), None) = (entry.command, order.input) {
                withhold(&mut seen, value);
            }
            let _ = report.send(seen);
            let verdict = futures::future::OptionFuture::from(verdict).await;
            settled.and(verdict.unwrap_or(Ok(())))
        })
    }

    fn void(self: Box<Self>, cause: &ActionError) {
        if self.begun.is_some() {
            self.link.withdraw_invocation();
        }
        let _ = self.report.send(not_invoked(cause));
    }
}

impl Link {
    /// Ends the offer of an invocation to the app's handlers. Returns whether one took it, and so owes a report.
    fn withdraw_invocation(self) -> bool {
        self.usher.invoking.try_update_value(Option::take).flatten().is_none()
    }

    /// Waits for the handler, the page and the host's own check. Also gives the error of a field that rejected its value.
    async fn witness(
        self,
        entry: LogEntry,
        begun: Begun,
        has_handler: Option<bool>,
        settling: Settling,
    ) -> (Report, Result<(), ActionError>) {
        let mut settling = pin!(maybe_done(settling));
        let has_handler = match has_handler {
            Some(known) => known,
            None => settling.as_mut().map(|()| self.withdraw_invocation()).await,
        };
        let handled = begun.handler.await.ok();
        settling.as_mut().await;
        let settled = settling.take_output().unwrap_or(Ok(()));

        let frame = self.observe().ok();
        let is_silent = has_handler && handled.is_none();
        let error = match (&handled, &settled) {
            _ if is_silent => Some("its handler ended without reporting".to_owned()),
            (Some(Err(error)), _) => Some(format!("its handler failed: {error}")),
            (_, settled) => settled.as_ref().err().map(ToString::to_string),
        };
        let check_saved = self.usher.config.try_with_value(|config| config.check_saved.clone()).flatten();
        let saved = match check_saved.filter(|_| error.is_none()) {
            Some(check) => check.call(LogEntry { frame_after: frame.clone().map(Rc::new), ..entry }).await,
            None => Saved::Unknown,
        };
        let output = handled.and_then(Result::ok);
        let report = Report {
            invoked: true,
            is_stale: false,
            is_uncertain: is_silent || lost_replies() != begun.lost_replies || (output.is_some() && error.is_some()),
            error,
            output,
            saved: (saved != Saved::Unknown).then_some(saved == Saved::Yes),
            frame: frame.map(Box::new),
        };
        (report, settled)
    }
}

/// Keeps a value that stays in the browser out of what the handler says about it.
fn withhold(report: &mut Report, value: String) {
    let mut secrets = Secrets::default();
    secrets.hide(&mut value.into());
    report.error = report.error.take().map(|error| secrets.message(&error));
    report.output.iter_mut().for_each(|output| secrets.scrub_value(output));
}
