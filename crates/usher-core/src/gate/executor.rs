//! Takes an action through every check, and invokes it.

use std::rc::Rc;

use super::{
    Admitting, Authority, Clearance, ConfirmPolicy, ConfirmReason, Confirmation, Intent, Leave, Overseer, Permit,
    Subject,
};
use crate::{ActionError, CancelToken, Command, Effect, Hook, LogEntry, Node, Settling, Surface};

/// Operates a surface for whoever asks: a run, a pick, a replay, the host's own code or an outside agent.
#[derive(Clone)]
pub struct Executor {
    /// The interface to operate.
    pub surface: Rc<dyn Surface>,
    /// Which actions need confirmation.
    pub policy: ConfirmPolicy,
    /// Shows the target before it is confirmed and invoked.
    pub show: Option<Hook<Node, Result<(), ActionError>>>,
    /// Says whether an action is harmless. Without it, none is known to be.
    pub judge: Option<Hook<Subject, bool>>,
    /// Asks the user. Without it there is nobody to ask, which is never a yes.
    pub confirm: Option<Hook<Confirmation, bool>>,
    /// Has the last word on each action, after the user.
    pub overseer: Option<Overseer>,
}

/// An action whose events have been sent.
#[must_use]
pub struct Invoked {
    /// Its receipt, which as yet has no frame after.
    pub entry: LogEntry,
    /// The rest of it.
    pub settling: Settling,
}

impl Executor {
    /// An executor with nobody to ask.
    pub fn new(surface: Rc<dyn Surface>) -> Self {
        Self { surface, policy: ConfirmPolicy::default(), show: None, judge: None, confirm: None, overseer: None }
    }

    /// Shows the action, has it confirmed and admitted, checks it against a fresh frame, and invokes it.
    ///
    /// The last check and the invocation share one task, so nothing can change between them. An error means that
    /// nothing was invoked.
    pub async fn execute(
        &self,
        intent: Intent,
        authority: Authority,
        cancel: &CancelToken,
    ) -> Result<Invoked, ActionError> {
        let mut permit = None;
        let prepared = cancel.guard(self.prepare(&intent, authority, &mut permit)).await;
        let invoked = prepared
            .unwrap_or(Err(ActionError::Cancelled))
            .and_then(|is_confirmed| self.invoke(&intent, is_confirmed, permit.as_mut()));
        match (invoked, permit) {
            (Ok(Invoked { entry, settling }), Some(permit)) => {
                Ok(Invoked { settling: permit.follow(&entry, settling), entry })
            }
            (Err(cause), Some(permit)) => {
                permit.void(&cause);
                Err(cause)
            }
            (invoked, None) => invoked,
        }
    }

    /// Everything that may have to wait. Returns whether the user said yes.
    async fn prepare(
        &self,
        intent: &Intent,
        Authority { via, leave }: Authority,
        permit: &mut Option<Box<dyn Permit>>,
    ) -> Result<bool, ActionError> {
        let effect = intent.target.effect_of(&intent.command);
        let (reason, judged_harmless) = match leave {
            Leave::Harmless { judged_harmless } => (self.policy.reason(effect), judged_harmless),
            Leave::Nothing(reason) => (Some(reason), Some(false)),
            Leave::Navigation(reason) => (Some(reason).filter(|_| effect > Effect::Navigation), Some(false)),
            Leave::Unmarked => ((effect == Effect::Guarded).then_some(ConfirmReason::Consequential), None),
            Leave::Anything => (None, None),
            Leave::Ordered(given) => {
                *permit = Some(given);
                (None, None)
            }
        };
        if let Some(show) = &self.show {
            show(self.current(intent)?).await?;
        }
        let is_confirmed = match reason {
            Some(ConfirmReason::Unknown) if self.is_harmless(intent, judged_harmless).await? => false,
            Some(reason) => self.ask(intent, reason).await.map(|()| true)?,
            None => false,
        };
        if let (Some(overseer), None) = (&self.overseer, &permit) {
            let intent = Intent { target: self.current(intent)?, ..intent.clone() };
            *permit = overseer(Admitting { via, intent, is_confirmed }).await?;
        }
        if let Command::Fill(_) = intent.command {
            self.surface.approach(&self.current(intent)?).await;
        }
        Ok(is_confirmed)
    }

    fn current(&self, intent: &Intent) -> Result<Node, ActionError> {
        intent.find_usable(&self.surface.observe()?).cloned()
    }

    async fn is_harmless(&self, intent: &Intent, judged_harmless: Option<bool>) -> Result<bool, ActionError> {
        let (None, Some(judge)) = (judged_harmless, &self.judge) else { return Ok(judged_harmless == Some(true)) };
        let subject = Subject::of(&intent.target, &intent.command, &self.surface.observe()?.context.view);
        Ok(match subject {
            Some(subject) => judge(subject).await,
            None => false,
        })
    }

    async fn ask(&self, intent: &Intent, reason: ConfirmReason) -> Result<(), ActionError> {
        let question = Confirmation { target: self.current(intent)?, command: intent.command.clone(), reason };
        let confirm = self.confirm.as_ref().ok_or(ActionError::ConfirmationRequired)?;
        if confirm(question).await { Ok(()) } else { Err(ActionError::Denied) }
    }

    fn invoke(
        &self,
        intent: &Intent,
        is_confirmed: bool,
        permit: Option<&mut Box<dyn Permit>>,
    ) -> Result<Invoked, ActionError> {
        let now = Rc::new(self.surface.observe()?);
        let preconditions = permit.as_ref().map_or(&[][..], |permit| permit.preconditions());
        let clearance = Clearance::check(intent, preconditions, &now, is_confirmed)?;
        let entry = LogEntry::invoked(intent.command.clone(), clearance.target(), now.clone(), is_confirmed);
        if let Some(permit) = permit {
            permit.begin();
        }
        Ok(Invoked { entry, settling: self.surface.perform(clearance)? })
    }
}
