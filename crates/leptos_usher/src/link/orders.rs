//! Hands the executor what the gateway has ordered, and tells the gateway what came of it.

use std::{pin::pin, rc::Rc};

use futures::future::select;
use leptos::{prelude::*, task::spawn_local};
use usher_core::{ActionError, Authority, CancelToken, Command, Executor, Leave};
use usher_dom::sleep;
use usher_link::messages::{FromTab, Order, Receipt, Report, Reported};

use super::{
    Link,
    state::Activity,
    ticket::{Ticket, not_invoked},
};
use crate::Text;

/// An order waits this many polls for the user's own run to end.
const BUSY_POLLS: usize = 50;
const BUSY_POLL_MS: f64 = 100.0;
/// A handler that never reports does not keep the tab busy for longer than this.
const MAX_BUSY_MS: f64 = 30_000.0;

fn refused(reason: &str) -> ActionError {
    ActionError::Gateway(format!("{reason}, so nothing was done"))
}

impl Link {
    /// An order from the socket.
    pub(super) async fn obey(self, order: Order) {
        let (session, action) = (self.session_id(), order.action);
        let report = self.carry_out(order, CancelToken::default()).await;
        if self.session_id() == session && self.say(FromTab::Done { action, report: report.clone() }) {
            self.unrecorded.update_value(|unrecorded| _ = unrecorded.insert(action, report));
        } else {
            // The gateway has called the outcome unknown, and will if this fails too.
            let _ = self.post_report(session, action, report).await;
        }
    }

    /// `stop` calls it off, unless its events have been sent.
    pub(super) async fn carry_out(self, order: Order, stop: CancelToken) -> Report {
        self.try_order(order, stop).await.unwrap_or_else(|error| not_invoked(&error))
    }

    async fn try_order(self, order: Order, stop: CancelToken) -> Result<Report, ActionError> {
        let cut_off = match &order.command {
            _ if order.via.is_outside() => {
                self.consent().ok_or_else(|| refused("the user does not allow outside agents"))?
            }
            // An approval of format 1 was stored without the value.
            Command::Fill(_) | Command::Type(_) if order.input.is_none() => {
                return Err(refused("its value was not kept"));
            }
            _ => CancelToken::default(),
        };
        cut_off.guard(self.wait_for_the_users_run()).await.ok_or(ActionError::Cancelled)?;
        let running = self.usher.occupy(&stop, None).map_err(|_| refused("the user's own assistant is busy"))?;
        let mut shown = self.show(&order);

        let inspector = self.inspector()?;
        let show = (!document().hidden()).then(|| self.usher.presentation(&inspector));
        let executor = Executor { show, ..Executor::new(Rc::new(inspector)) };
        let (intent, via) = (order.intent(), order.via);
        let (ticket, report) = Ticket::new(self, order);
        let authority = Authority { via, leave: Leave::Ordered(Box::new(ticket)) };
        // However this ends, the ticket reports it.
        if let Some(Ok(invoked)) = cut_off.guard(executor.execute(intent, authority, &stop)).await {
            shown.was_invoked = true;
            spawn_local(async move {
                stop.guard(select(invoked.settling, pin!(sleep(MAX_BUSY_MS)))).await;
                drop((running, shown));
            });
        }
        Ok(report.await)
    }

    pub(super) async fn wait_for_the_users_run(self) {
        for _ in 0..BUSY_POLLS {
            if self.usher.is_running().try_get_untracked() != Some(true) {
                break;
            }
            sleep(BUSY_POLL_MS).await;
        }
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
