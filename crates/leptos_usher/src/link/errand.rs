//! Runs an outside agent's goal through the app's own loop. The gateway rules on each step as that agent's request.

use std::rc::Rc;

use futures::{FutureExt, channel::oneshot};
use leptos::prelude::*;
use usher_core::{
    ActionError, Admitting, CancelToken, ConfirmReason, Confirmation, Executor, Offer, Permit, Reading, Remark,
    RunError, RunOutcome, Via, privacy::mask_value,
};
use usher_link::messages::{Admission, ErrandEnding, FromTab, Petition};

use super::Link;

const WITHHELD: &str = "What a field holds stays in the user's browser.";

impl Link {
    pub(super) async fn run_errand(self, token: u64, via: Via, goal: String) {
        let mut ending = match self.try_errand(token, via, goal).await {
            Ok(outcome) => self.ending_of(&outcome),
            Err(error) => ErrandEnding { message: error.to_string(), ..ErrandEnding::default() },
        };
        for typed in self.usher.inspector().iter().flat_map(|inspector| inspector.typed_values()) {
            ending.offers.iter_mut().chain([&mut ending.message]).for_each(|text| mask_value(text, &typed));
        }
        self.say(FromTab::Ended { token, ending });
    }

    async fn try_errand(self, token: u64, via: Via, goal: String) -> Result<RunOutcome, RunError> {
        let cut_off = self.consent().ok_or(ActionError::Denied)?;
        cut_off.guard(self.wait_for_the_users_run()).await.ok_or(ActionError::Cancelled)?;
        let stop = CancelToken::default();
        let _running = self.usher.occupy(&stop, None)?;
        self.errand.set_value(token);
        let inspector = self.usher.inspector()?;
        let admit = move |step| async move {
            let ticket = self.seek_ticket(Admitting::through(via, step)).await?;
            Ok(Some(Box::new(ticket) as Box<dyn Permit>))
        };
        // The gateway has an approver asked about what may do harm. The rest only the user could answer, who has not asked.
        let is_the_gateways =
            |Confirmation { reason, .. }| matches!(reason, ConfirmReason::Consequential | ConfirmReason::Unknown);
        let executor = Executor {
            show: (!document().hidden()).then(|| self.usher.presentation(&inspector)),
            confirm: Some(Rc::new(move |question| std::future::ready(is_the_gateways(question)).boxed_local())),
            overseer: Some(Rc::new(move |step| admit(step).boxed_local())),
            ..Executor::new(Rc::new(inspector))
        };
        cut_off.guard(self.usher.run_apart(goal, executor, stop)).await.ok_or(ActionError::Cancelled)?
    }

    fn ending_of(self, outcome: &RunOutcome) -> ErrandEnding {
        let tells_a_value = |reading: &Reading| matches!(reading, Reading::Value(_) | Reading::Worded(_));
        let message = match (&outcome.remark, &outcome.refusal) {
            (Some(Remark::Answer(answer)), _) if answer.control.is_some() && tells_a_value(&answer.reading) => {
                WITHHELD.to_owned()
            }
            (_, Some(ActionError::Forbidden(cause))) => cause.clone(),
            _ => self.usher.remark_on(outcome),
        };
        let named = |Offer { target, .. }: &Offer| match target.within.last() {
            Some(place) => format!("{} ({place})", target.label()),
            None => target.label().to_owned(),
        };
        ErrandEnding { reason: Some(outcome.reason), message, offers: outcome.offers.iter().map(named).collect() }
    }

    /// It goes over the socket, whose other end knows whose errand this is.
    pub(super) async fn petition_for_errand(self, petition: Petition) -> Result<Admission, String> {
        let (step, admitted) = oneshot::channel();
        let token = self.errand.try_get_value().unwrap_or_default();
        if self.is_connected.try_get_untracked() == Some(true)
            && self.say(FromTab::Step { token, petition: Box::new(petition) })
        {
            self.stepping.set_value(Some(step));
        } else {
            drop(step);
        }
        admitted.await.unwrap_or_else(|_| Err("the link to the gateway broke".to_owned()))
    }
}
