//! Who asks for an action, and what they may do.

use super::{Condition, ConfirmReason, Intent, Via};
use crate::{ActionError, Hook, LogEntry, Settling};

/// Who asks, and what they may do.
pub struct Authority {
    /// The way that the action came in.
    pub via: Via,
    /// What it may do before a person is asked.
    pub leave: Leave,
}

/// What an asker may do before a person is asked.
pub enum Leave {
    /// Only what is known to be harmless.
    Harmless {
        /// A model's word on this action. Without one, the executor asks its own judge.
        judged_harmless: Option<bool>,
    },
    /// Nothing. The user is asked, for this reason.
    Nothing(ConfirmReason),
    /// Only navigation. The user is asked about anything else, for this reason.
    Navigation(ConfirmReason),
    /// Whatever the host has not marked as needing confirmation.
    Unmarked,
    /// Anything. The asker is the host's own code, and owns confirmation.
    Anything,
    /// This action, which a gateway has ruled on, and has had approved if need be.
    Ordered(Box<dyn Permit>),
}

/// An action that is put to an [`Overseer`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Admitting {
    /// The way that it came in.
    pub via: Via,
    /// The action.
    pub intent: Intent,
    /// The user has said yes.
    pub is_confirmed: bool,
}

impl Admitting {
    /// The same action for an agent that came in another way, and that has nobody's yes.
    pub fn through(via: Via, action: Self) -> Self {
        Self { via, is_confirmed: false, ..action }
    }
}

/// Holds the policy, the approvals and the trace, outside the page. It gives no permit if the app has none of those.
pub type Overseer = Hook<Admitting, Result<Option<Box<dyn Permit>>, ActionError>>;

/// An overseer's yes to one action, which it has recorded. One that is dropped unused records that nothing was done.
pub trait Permit {
    /// What must still hold when the action is invoked.
    fn preconditions(&self) -> &[Condition];

    /// Called just before the action's events are sent.
    fn begin(&mut self);

    /// Takes over the wait for an invoked action, to record how it ends.
    fn follow(self: Box<Self>, entry: &LogEntry, settling: Settling) -> Settling;

    /// Records why the action was not invoked.
    fn void(self: Box<Self>, cause: &ActionError);
}
