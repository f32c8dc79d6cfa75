//! A request that spells out one of the server's commands is served by it, and not through the page.

use leptos::prelude::*;
use usher_core::{ActionError, CancelToken, ConfirmPolicy, Reason, RunError, RunOutcome};

use super::{Saved, Step, Turn, Usher};
use crate::{Text, client, endpoint::Proposed};

impl Usher {
    /// Counts up whenever a command has run for this user. Track it in a resource's source, and the view refetches.
    ///
    /// A command from this tab's chat counts at once. With a gateway, so does an outside agent's while the tab allows
    /// them, and otherwise within five seconds.
    pub fn commands_run(self) -> Signal<u64> {
        self.watchers.update_value(|watchers| *watchers += 1);
        on_cleanup(move || _ = self.watchers.try_update_value(|watchers| *watchers -= 1));
        self.commands_run.into()
    }

    pub(super) async fn run_command(
        self,
        turn: &Turn,
        proposed: Proposed,
        cancel: &CancelToken,
    ) -> Result<RunOutcome, RunError> {
        let Proposed { title, arguments, is_grave, .. } = &proposed;
        let arguments: Vec<_> =
            arguments.iter().map(|(name, value)| Text::Argument.about(name).verbatim(value)).collect();
        let details = arguments.into_iter().map(|argument| self.say(argument)).collect::<Vec<_>>().join(", ");
        let confirmed = *is_grave || self.config.with_value(|config| config.policy) == ConfirmPolicy::EveryWrite;
        let asking = async { !confirmed || self.ask(Text::ConfirmRun.about(title), &details, None).await };
        // Once it is sent it cannot be called back, so only the question can be cancelled.
        match cancel.guard(asking).await {
            None => return Ok(RunOutcome::stopped(Reason::Cancelled, None)),
            Some(false) => return Ok(RunOutcome::stopped(Reason::Denied, None)),
            Some(true) => {}
        }
        let ran = match self.gate.get_value() {
            Some(gate) => gate.run_command(&proposed, confirmed).await,
            None => client::run_command(&proposed).await.map_err(|error| ActionError::Gateway(error.message)),
        };
        match ran {
            Err(held @ ActionError::AwaitingApproval) => {
                return Ok(RunOutcome::stopped(Reason::ConfirmationRequired, Some(held)));
            }
            Err(refusal @ ActionError::Forbidden(_)) => return Ok(RunOutcome::stopped(Reason::Denied, Some(refusal))),
            ran => ran?,
        }
        let step = Step {
            invoked: if details.is_empty() { Text::Ran } else { Text::RanWith }.about(title).verbatim(&details),
            observed: Some(Text::ServerAccepted.into()),
            saved: Saved::Unknown,
        };
        turn.steps.update(|steps| steps.push(step));
        self.commands_run.try_update(|count| *count += 1);
        Ok(RunOutcome::stopped(Reason::Completed, None))
    }
}
