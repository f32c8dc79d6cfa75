//! Takes the tab's own actions to the gateway before they are invoked.

use leptos::prelude::*;
use serde_json::json;
use usher_core::{ActionError, Admitting, Command, Via};
use usher_link::messages::{Admission, Order, Petition, Report};

use super::{
    Link,
    state::Activity,
    ticket::{Ticket, detached},
};
use crate::{Saved, action::SHAREABLE};

/// The petition with the value that its command would enter.
fn disclosing(petition: Petition, command: &Command) -> Petition {
    let input = match command {
        Command::Fill(value) => json!({ "value": value }),
        Command::Type(text) => json!({ "text": text }),
        _ => return petition,
    };
    Petition { command: None, input: Some(input), ..petition }
}

impl Link {
    /// A value stays in the tab, unless its field's contract declares it or an approver has to see it.
    pub(crate) async fn seek_ticket(
        self,
        Admitting { via, intent, is_confirmed, .. }: Admitting,
    ) -> Result<Ticket, ActionError> {
        let frame = self.observe()?;
        let target = frame.by_handle(&intent.target.handle).ok_or(ActionError::GONE)?.id.clone();
        let blanked = match intent.command.clone() {
            Command::Fill(_) => Command::Fill(String::new()),
            Command::Type(_) => Command::Type(String::new()),
            other => other,
        };
        let is_shareable =
            self.usher.element(&intent.target.handle).is_some_and(|field| field.has_attribute(SHAREABLE));
        let petition = Petition {
            session: String::new(),
            via,
            frame,
            target,
            command: Some(blanked),
            input: None,
            confirmed: is_confirmed,
        };
        detached(async move {
            let mut admission = Admission::NeedsInput;
            if !is_shareable {
                admission = self.petition(petition.clone()).await?;
            }
            if let Admission::NeedsInput = admission {
                admission = self.petition(disclosing(petition, &intent.command)).await?;
            }
            match admission {
                Admission::Run(order) => Ok(self.ticket_for(*order)),
                Admission::Wait { .. } | Admission::NeedsInput => Err(ActionError::AwaitingApproval),
                Admission::Refused(receipt) => Err(ActionError::Forbidden(receipt.reason.unwrap_or(receipt.status))),
            }
        })
        .await
    }

    fn ticket_for(self, order: Order) -> Ticket {
        let (session, action, via) = (self.session_id(), order.action, order.via);
        if !via.is_in_tab() {
            let (actor, control) = (order.actor.clone(), order.target.label().to_owned());
            self.activity.try_set(Some(Activity { actor, control, is_under_way: false }));
        }
        let (mut ticket, report) = Ticket::new(self, order);
        ticket.verdict = Some(detached(async move { self.hand_in(session, action, via, report.await).await }));
        ticket
    }

    async fn hand_in(self, session: String, action: i64, via: Via, report: Report) -> Result<(), ActionError> {
        if via == Via::Chat && report.invoked {
            let saved = report.saved.map(|is_saved| if is_saved { Saved::Yes } else { Saved::No });
            self.usher.saved.try_set_value(Some(saved.unwrap_or_default()));
        }
        // A run shows a failed save as evidence of its own.
        let is_unsaved = report.saved == Some(false) && via.is_in_tab();
        match self.post_report(session, action, report).await {
            Ok(receipt) if receipt.status == "completed" || is_unsaved => Ok(()),
            Ok(receipt) => Err(ActionError::Gateway(receipt.reason.unwrap_or(receipt.status))),
            Err(cause) => Err(ActionError::Gateway(format!("it was invoked, but {cause}"))),
        }
    }

    async fn post_petition(self, mut petition: Petition) -> Result<Admission, ActionError> {
        petition.session = self.session.try_get_value().ok_or(ActionError::NoRoot)?;
        let mut answer = self.post("request", &petition).await;
        // The session is another user's, who was signed in to this tab before.
        if answer.as_ref().is_err_and(|refusal| refusal.status == 403) && !self.session.is_disposed() {
            self.begin_anew();
            petition.session = self.session_id();
            // The frame's seals have the old session's salt.
            petition.frame = self.observe()?;
            answer = self.post("request", &petition).await;
        }
        answer.map_err(|refusal| ActionError::Gateway(refusal.message))
    }

    pub(super) async fn petition(self, petition: Petition) -> Result<Admission, ActionError> {
        let admission = match petition.via.is_in_tab() {
            true => self.post_petition(petition).await?,
            false => self.petition_for_errand(petition).await.map_err(ActionError::Gateway)?,
        };
        if let Admission::Wait { action, .. } = admission {
            self.waiting.try_update(|waiting| waiting.insert(action));
            self.news.notify();
        }
        Ok(admission)
    }
}
