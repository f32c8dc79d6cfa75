//! Carries out what has passed the gate, through the app's own handler, and reports what came of it.

use std::{pin::pin, rc::Rc};

use futures::{
    FutureExt,
    channel::oneshot,
    future::{LocalBoxFuture, maybe_done, select},
};
use leptos::{prelude::*, task::spawn_local};
use usher_core::{
    ActionError, CancelToken, Command, Frame, LogEntry, Node, Status, Surface, check_usable,
    link::{FromTab, Order, Receipt, Report, Reported, Secrets, find_unchanged},
};
use usher_dom::sleep;

use super::{Link, state::Activity};
use crate::{Saved, Text, action::Invoking};

/// An order waits this many polls for the user's own run to end.
const BUSY_POLLS: usize = 50;
const BUSY_POLL_MS: f64 = 100.0;
/// A handler that never reports does not keep the tab busy for longer than this.
const MAX_BUSY_MS: f64 = 30_000.0;

/// The report on an invoked action, and the error of a field that rejected its value.
type Outcome = LocalBoxFuture<'static, (Report, Result<(), ActionError>)>;

pub(super) fn not_invoked(error: &ActionError) -> Report {
    Report { is_stale: matches!(error, ActionError::Stale(_)), error: Some(error.to_string()), ..Report::default() }
}

impl Link {
    /// Sends the events at once. `frame` must be the inspector's latest.
    pub(super) fn invoke(
        self,
        order: &Order,
        command: Command,
        frame: &Rc<Frame>,
        target: &Node,
    ) -> Result<Outcome, ActionError> {
        if !order.preconditions.iter().all(|condition| condition.holds(frame)) {
            return Err(ActionError::Stale("a precondition no longer holds"));
        }
        check_usable(target, &command)?;
        let (inspector, check_saved) =
            (self.usher.inspector()?, self.usher.config.with_value(|config| config.check_saved.clone()));
        let (report, reported) = oneshot::channel();
        self.usher.invoking.set_value(Some(Invoking {
            action_id: target.action_id.clone(),
            input: order.input.clone(),
            report,
        }));
        let settling = inspector.perform(target, &command);
        let was_taken = move || self.usher.invoking.try_update_value(Option::take).flatten().is_none();
        // A field's handler may run as late as when the field loses the focus.
        let may_be_late =
            matches!(command, Command::Fill(_)) && settling.is_ok() && self.usher.invoking.read_value().is_some();
        let mut will_report = !may_be_late && was_taken();
        let kept = match &command {
            Command::Fill(value) | Command::Type(value) if order.input.is_none() => Some(value.clone()),
            _ => None,
        };
        let (settling, entry) = (settling?, LogEntry::invoked(command, target, frame.clone(), false));
        Ok(async move {
            let mut settling = pin!(maybe_done(settling));
            if may_be_late {
                settling.as_mut().await;
                will_report = was_taken();
            }
            let dropped = || Some(Err("it ended without reporting".to_owned())).filter(|_| will_report);
            let reported = reported.await.ok().or_else(dropped).transpose();
            settling.as_mut().await;
            let settled = settling.take_output().unwrap_or(Ok(()));
            let frame = self.observe().ok();
            let error = reported.as_ref().err().map(|error| format!("its handler failed: {error}"));
            let error = error.or_else(|| settled.as_ref().err().map(ToString::to_string));
            let saved = match check_saved.filter(|_| error.is_none()) {
                Some(check) => {
                    check
                        .call(LogEntry { frame_after: frame.clone().map(Rc::new), status: Status::Completed, ..entry })
                        .await
                }
                None => Saved::Unknown,
            };
            let saved = (saved != Saved::Unknown).then_some(saved == Saved::Yes);
            let mut report = Report {
                invoked: true,
                is_stale: false,
                error,
                output: reported.ok().flatten(),
                saved,
                frame: frame.map(Box::new),
            };
            kept.into_iter().for_each(|value| withhold(&mut report, value));
            (report, settled)
        }
        .boxed_local())
    }

    /// An order from the socket.
    pub(super) async fn obey(self, order: Order) {
        let (session, action) = (self.session.try_get_value().unwrap_or_default(), order.action);
        let report = self.carry_out(order).await.unwrap_or_else(|error| not_invoked(&error));
        if self.session.try_get_value().as_ref() == Some(&session)
            && self.say(FromTab::Done { action, report: report.clone() })
        {
            self.unrecorded.update_value(|unrecorded| _ = unrecorded.insert(action, report));
        } else {
            // The gateway has called the outcome unknown, and will if this fails too.
            let _ = self.post_report(session, action, report).await;
        }
    }

    pub(super) async fn carry_out(self, order: Order) -> Result<Report, ActionError> {
        let refused = |reason: &str| ActionError::Gateway(format!("{reason}, so nothing was done"));
        let is_outside = order.via.is_outside();
        if is_outside && self.is_allowed.try_get_untracked() != Some(true) {
            return Err(refused("the user does not allow outside agents"));
        }
        let command = match (
            &order.command,
            self.waiting.try_with_untracked(|waiting| waiting.get(&order.action).cloned()).flatten(),
        ) {
            (_, Some(Some(kept))) => kept,
            (Command::Fill(_) | Command::Type(_), _) if !is_outside => {
                return Err(refused("the page was reloaded and has lost the value"));
            }
            (command, _) => command.clone(),
        };
        let (stop, cut_off) =
            (CancelToken::default(), if is_outside { self.cut_off.get_value() } else { CancelToken::default() });
        let prepare = async {
            for _ in 0..BUSY_POLLS {
                if self.usher.is_running().try_get_untracked() != Some(true) {
                    break;
                }
                sleep(BUSY_POLL_MS).await;
            }
            let inspector = self.usher.inspector()?;
            let running = self.usher.occupy(&stop, None).map_err(|_| refused("the user's own assistant is busy"))?;
            let shown = self.show(&order);
            let find = |frame: &Frame| {
                let target =
                    find_unchanged(&order.route, &order.target, &command, frame).map_err(ActionError::Stale)?;
                (target.seal == order.target.seal)
                    .then(|| target.clone())
                    .ok_or(ActionError::Stale("the values in its form or row have changed"))
            };
            if !document().hidden() {
                self.usher.presentation(&inspector)(find(&self.observe()?)?).await?;
            }
            if let Command::Fill(_) = command {
                inspector.approach(&find(&self.observe()?)?).await;
            }
            let frame = Rc::new(self.observe()?);
            Ok::<_, ActionError>((find(&frame)?, frame, running, shown))
        };
        let prepared = cut_off.guard(stop.guard(prepare)).await.flatten();
        let (target, frame, running, mut shown) = prepared.ok_or_else(|| refused("the user stopped it"))??;
        let outcome = self.invoke(&order, command, &frame, &target)?;
        shown.was_invoked = true;
        let (ended, has_ended) = oneshot::channel::<()>();
        spawn_local(async move {
            stop.guard(select(has_ended, pin!(sleep(MAX_BUSY_MS)))).await;
            drop((running, shown));
        });
        let (report, _) = outcome.await;
        drop(ended);
        Ok(report)
    }

    fn show(self, order: &Order) -> Shown {
        let actor = if order.via.is_in_tab() { self.usher.say(Text::YourAssistant) } else { order.actor.clone() };
        self.activity.set(Some(Activity { actor, control: order.target.label().to_owned(), is_under_way: true }));
        Shown { link: self, was_invoked: false }
    }

    pub(super) async fn post_report(self, session: String, action: i64, report: Report) -> Result<Receipt, String> {
        self.post_persistently("report", Reported { session, action, report }).await
    }
}

/// Keeps a value that stays in the browser out of what the handler says about it.
fn withhold(report: &mut Report, value: String) {
    let mut secrets = Secrets::default();
    secrets.hide(&mut value.into());
    report.error = report.error.take().map(|error| secrets.message(&error));
    report.output.iter_mut().for_each(|output| secrets.scrub_value(output));
}

/// Ends the display of an action as under way, however it ends.
struct Shown {
    link: Link,
    was_invoked: bool,
}

impl Drop for Shown {
    fn drop(&mut self) {
        self.link.activity.try_update(|activity| {
            *activity = activity
                .take()
                .filter(|_| self.was_invoked)
                .map(|activity| Activity { is_under_way: false, ..activity });
        });
    }
}
