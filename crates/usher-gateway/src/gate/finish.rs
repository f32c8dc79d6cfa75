//! Runs an action in its tab, and records how it ended.

use std::time::Duration;

use usher_link::messages::Report;

use crate::{
    ActionResult, Event, Evidence, Gateway, Status,
    error::Result,
    input,
    store::{Session, Stage, Unfinished, check_frame},
    tabs::{Job, Reply},
    terms::Terms,
    time,
};

/// How long a tab that went silent can still report what happened.
const LATE_REPORTS: Duration = Duration::from_secs(3_600);

/// A tab whose socket only blinked reports within this time.
const RECONNECT_GRACE: Duration = Duration::from_secs(2);
const GRACE_POLL: Duration = Duration::from_millis(100);

/// The status that a report earns, and why if it is not `completed`. It is `failed` only if nothing happened.
fn judge(report: &Report, terms: Option<&Terms>) -> (Status, Option<String>) {
    let broken_contract = || {
        let terms = terms?;
        let holds =
            |condition: &&usher_core::Condition| report.frame.as_ref().is_some_and(|frame| condition.holds(frame));
        let unmet = terms.contract.postconditions.iter().find(|condition| !holds(condition));
        let unmet = unmet.map(|condition| format!("a postcondition does not hold: {condition}"));
        unmet.or_else(|| terms.check_output(report.output.as_ref()).err())
    };
    if !report.invoked {
        let reason = report.error.clone().unwrap_or_else(|| "the tab did not run it".to_owned());
        return (if report.is_stale { Status::StaleFrame } else { Status::Failed }, Some(reason));
    }
    let unsaved = || (report.saved == Some(false)).then(|| "the app did not store the change".to_owned());
    match (report.error.clone().or_else(unsaved), broken_contract()) {
        (Some(fault), _) if !report.is_uncertain => (Status::Failed, Some(format!("it was invoked, but {fault}"))),
        (Some(fault), _) | (None, Some(fault)) => {
            (Status::Unknown, Some(format!("it was invoked and may have taken effect, but {fault}")))
        }
        (None, None) => (Status::Completed, None),
    }
}

impl Gateway {
    /// Sends an action to its tab, once, and waits until it has an outcome. Returns its number.
    pub(super) async fn run(&self, session: &Session, action: Unfinished) -> Result<i64> {
        let number = action.order.action;
        if let Some(catalogue) = self.commands.as_ref().filter(|_| session.is_for_commands()) {
            return self.run_command(catalogue, session, action).await.map(|()| number);
        }
        match self.call(session, Job::Run(number), self.settings.action_time()).await {
            Reply::Finished => {}
            Reply::Undelivered => {
                let reason = "the tab left before it was given the action, so nothing was done".to_owned();
                self.close(&action, Event::ending(&action.request.action_id, Status::NoFrame, Some(reason))).await?;
            }
            Reply::Silence | Reply::Frame(_) | Reply::Asked(_) => {
                let patience = time::after(RECONNECT_GRACE).min(action.due_at);
                while time::now() < patience && self.store.unfinished(&session.id, number).await?.is_some() {
                    tokio::time::sleep(GRACE_POLL).await;
                }
                self.time_out(action).await?;
            }
        }
        Ok(number)
    }

    /// Ends an action with this event, if it is still at its stage. Returns whether it was.
    pub(super) async fn close(&self, action: &Unfinished, event: Event) -> Result<bool> {
        let mut ledger = self.ledger(&action.session, &action.request).await?;
        if !ledger.take(action.order.action, &[action.stage]).await? {
            return Ok(false);
        }
        ledger.append(action.order.action, event).await?;
        ledger.commit().await.map(|()| true)
    }

    /// An approval expires, and a running action's outcome becomes unknown.
    pub(crate) async fn time_out(&self, action: Unfinished) -> Result<()> {
        let (number, session) = (action.order.action, action.session.clone());
        let mut ledger = self.ledger(&session, &action.request).await?;
        if !ledger.take(number, &[action.stage]).await? {
            return Ok(());
        }
        let ending = |status, reason: &str| Event::ending(&action.request.action_id, status, Some(reason.to_owned()));
        match action.stage {
            Stage::Waiting => ledger.append(number, ending(Status::Denied, "the approval expired")).await?,
            Stage::Running => {
                let reason = "no report came, so the action may or may not have run; it will not be sent again";
                ledger.append(number, ending(Status::Unknown, reason)).await?;
                ledger.put(&Unfinished { stage: Stage::Silent, due_at: time::after(LATE_REPORTS), ..action }).await?;
            }
            Stage::Silent => {}
        }
        ledger.commit().await?;
        if let Some(session) = self.store.session(&session).await? {
            self.nudge(&session);
        }
        Ok(())
    }

    /// Records a tab's report, even a late one. A second report on an action changes nothing.
    pub(crate) async fn finish(&self, session: &str, number: i64, mut report: Report) -> Result<()> {
        let Some(action) =
            self.store.unfinished(session, number).await?.filter(|action| action.stage != Stage::Waiting)
        else {
            return Ok(());
        };
        if let Some(Err(error)) = report.output.as_ref().map(|output| input::check_size("the output", output)) {
            report = Report { output: None, error: Some(error.to_string()), is_uncertain: true, ..report };
        }
        report.frame.take_if(|frame| check_frame(frame).is_err());
        let terms = self.terms(&action.order.target, action.request.command.as_ref());
        let (status, reason) = judge(&report, terms);
        let before = self.store.frame(session, action.frame).await?;
        let after = match report.frame {
            Some(frame) => Some(self.store.put_frame(session, *frame, action.request.is_private).await?),
            None => None,
        };
        let observed =
            before.zip(after.as_ref()).is_some_and(|(before, after)| !before.frame.diff(&after.frame).is_empty());
        let (_, mut secrets) =
            self.redacted(action.order.input.as_ref(), terms.and_then(|terms| terms.contract.input_schema.as_ref()));
        let output = report.output.map(|output| self.redactor.output(output, &mut secrets));
        let event = Event {
            actor: action.request.actor.clone(),
            output,
            evidence: Some(Evidence { invoked: report.invoked, observed, saved: report.saved }),
            frame_after: after.map(|after| after.reference),
            ..Event::ending(&action.request.action_id, status, reason.map(|reason| secrets.message(&reason)))
        };
        let mut ledger = self.ledger(session, &action.request).await?;
        if ledger.take(number, &[Stage::Running, Stage::Silent]).await? {
            ledger.append(number, event).await?;
            ledger.commit().await?;
        }
        Ok(())
    }

    /// How an action stands, by its events.
    pub(crate) async fn result(&self, session: &str, number: i64) -> Result<ActionResult> {
        Ok(ActionResult::of(session, self.store.events_of(session, number..=number).await?))
    }
}
