//! Takes the tab's own actions to the gate before they are invoked.

use futures::{FutureExt, channel::oneshot};
use leptos::{prelude::*, task::spawn_local};
use serde_json::json;
use usher_core::{
    ActionError, Command, Intent, Permit,
    link::{Admission, Order, Petition, Via},
};

use super::{Link, orders::not_invoked};
use crate::{Saved, action::SHAREABLE};

/// Leave to run one action. If it is dropped unused, the gateway hears that nothing was done.
struct Ticket {
    link: Link,
    session: String,
    order: Order,
    unused_because: Option<ActionError>,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some(reason) = self.unused_because.take() {
            let (link, session, action) = (self.link, self.session.clone(), self.order.action);
            spawn_local(async move { _ = link.post_report(session, action, not_invoked(&reason)).await });
        }
    }
}

/// Runs `work` to its end even if the caller is cancelled, so that the trace is never left open.
fn detached<T: 'static>(
    work: impl Future<Output = Result<T, ActionError>> + 'static,
) -> impl Future<Output = Result<T, ActionError>> {
    let (sender, result) = oneshot::channel();
    spawn_local(async move { _ = sender.send(work.await) });
    result.map(|result| result.unwrap_or(Err(ActionError::NoRoot)))
}

impl Link {
    pub(super) async fn seek_permit(
        self,
        via: Via,
        Intent { frame, target, command, confirmed, .. }: Intent,
    ) -> Result<Permit, ActionError> {
        let is_shareable = self.usher.element(&target.handle).is_some_and(|field| field.has_attribute(SHAREABLE));
        let (blanked, input) = match &command {
            Command::Fill(value) => (Command::Fill(String::new()), is_shareable.then(|| json!({ "value": value }))),
            Command::Type(text) => (Command::Type(String::new()), is_shareable.then(|| json!({ "text": text }))),
            other => (other.clone(), None),
        };
        let petition = Petition {
            session: String::new(),
            via,
            frame: self.sealed(frame),
            target: target.id,
            command: Some(blanked),
            input,
            confirmed,
        };
        let kept = command.clone();
        let mut ticket = detached(async move {
            match self.petition(petition, Some(kept)).await? {
                Admission::Run(order) => {
                    let reason =
                        ActionError::Gateway("it was cancelled, or the page changed, before it was invoked".to_owned());
                    Ok(Ticket {
                        link: self,
                        session: self.session.try_get_value().unwrap_or_default(),
                        order: *order,
                        unused_because: Some(reason),
                    })
                }
                Admission::Wait { .. } => Err(ActionError::AwaitingApproval),
                Admission::Refused(receipt) => Err(ActionError::Forbidden(receipt.reason.unwrap_or(receipt.status))),
            }
        })
        .await?;
        Ok(Box::new(move |frame, target| {
            let ticket = &mut ticket;
            let outcome = self.invoke(&ticket.order, command, frame, target);
            ticket.unused_because = outcome.as_ref().err().cloned();
            let (outcome, session, action) = (outcome?, ticket.session.clone(), ticket.order.action);
            Ok(detached(async move {
                let (report, settled) = outcome.await;
                if via == Via::Chat {
                    let saved = report.saved.map(|is_saved| if is_saved { Saved::Yes } else { Saved::No });
                    self.usher.saved.try_set_value(Some(saved.unwrap_or_default()));
                }
                // A run shows a failed save as evidence of its own.
                let is_unsaved = report.saved == Some(false);
                let receipt = self.post_report(session, action, report).await;
                settled?;
                match receipt.map_err(|cause| ActionError::Gateway(format!("it was invoked, but {cause}")))? {
                    receipt if receipt.status == "completed" || is_unsaved => Ok(()),
                    receipt => Err(ActionError::Gateway(receipt.reason.unwrap_or(receipt.status))),
                }
            })
            .boxed_local())
        }))
    }

    /// `kept` is the command with its value, for when the request has to wait.
    pub(super) async fn petition(
        self,
        mut petition: Petition,
        kept: Option<Command>,
    ) -> Result<Admission, ActionError> {
        petition.session = self.session.try_get_value().ok_or(ActionError::NoRoot)?;
        let mut answer = self.post("request", &petition).await;
        // The session is another user's, who was signed in to this tab before.
        if answer.as_ref().is_err_and(|refusal| refusal.status == 403) && !self.session.is_disposed() {
            self.begin_anew();
            petition.session = self.session.get_value();
            answer = self.post("request", &petition).await;
        }
        let admission = answer.map_err(|refusal| ActionError::Gateway(refusal.message))?;
        if let Admission::Wait { action, .. } = admission {
            self.waiting.try_update(|waiting| waiting.insert(action, kept));
            self.news.notify();
        }
        Ok(admission)
    }
}
