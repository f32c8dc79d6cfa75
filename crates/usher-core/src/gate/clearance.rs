//! The proof that an action has passed the gate.

use super::{Condition, Intent};
use crate::{ActionError, Command, Frame, Node};

/// Leave to invoke one action, now. It borrows the frame that it was checked against, and is spent by being used.
#[derive(Debug)]
#[must_use]
pub struct Clearance<'a> {
    target: &'a Node,
    command: &'a Command,
    is_confirmed: bool,
}

impl<'a> Clearance<'a> {
    /// The last check before any action: its target is unchanged and usable, and its preconditions hold.
    pub(super) fn check(
        intent: &'a Intent,
        preconditions: &[Condition],
        now: &'a Frame,
        is_confirmed: bool,
    ) -> Result<Self, ActionError> {
        let target = intent.find_usable(now)?;
        if !preconditions.iter().all(|condition| condition.holds(now)) {
            return Err(ActionError::Stale("a precondition no longer holds"));
        }
        Ok(Self { target, command: &intent.command, is_confirmed })
    }

    /// For a command that a gateway has ruled on and recorded, and runs on its own server, where there is no page to
    /// show it on and nobody to ask.
    pub fn for_ordered_command(intent: &'a Intent, now: &'a Frame) -> Result<Self, ActionError> {
        if !intent.target.is_command() {
            return Err(ActionError::Forbidden("a control is operated only by an executor".to_owned()));
        }
        Self::check(intent, &[], now, false)
    }

    /// The control, in the latest frame.
    pub fn target(&self) -> &'a Node {
        self.target
    }

    /// What to do to it.
    pub fn command(&self) -> &'a Command {
        self.command
    }

    /// Whether the user said yes at the screen.
    pub fn is_confirmed(&self) -> bool {
        self.is_confirmed
    }
}
