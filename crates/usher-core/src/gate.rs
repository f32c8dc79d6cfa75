//! The one path to an action: is the target still current, has it been confirmed, and does policy allow it?

use std::rc::Rc;

use crate::{ActionError, Command, Effect, Frame, Hook, Intent, LogEntry, Node, Permit, Settling, State, Surface};

/// Which actions wait for a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ConfirmPolicy {
    /// Those that delete, pay, send or the like, and those that the host marked.
    #[default]
    Consequential,
    /// Everything but navigation.
    EveryWrite,
}

/// Why an action waits for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConfirmReason {
    /// It deletes, pays, sends or the like, or the host marked it.
    Consequential,
    /// This run has operated the control already.
    Repeat,
    /// The host asks for every write to be confirmed.
    Write,
}

/// A question for the user.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Confirmation {
    /// The control.
    pub target: Node,
    /// What would be done to it.
    pub command: Command,
    /// Why the user is asked.
    pub reason: ConfirmReason,
}

impl Node {
    /// What `command` can do when it is sent to this node.
    pub fn effect_of(&self, command: &Command) -> Effect {
        let key = match command {
            Command::Focus => return Effect::Navigation,
            Command::Key(chord) => chord.rsplit('+').next().unwrap_or_default(),
            _ => return self.effect,
        };
        match key {
            "Tab" | "Escape" => Effect::Navigation,
            "Enter" => self.effect.max(self.submit_effect.unwrap_or(self.effect)),
            "Delete" | "Backspace" if !self.editable => self.effect.max(Effect::Consequential),
            _ => self.effect,
        }
    }

    /// A field's list may open as it takes the focus, which does not change what a fill means.
    pub(crate) fn keeps_the_state_of(&self, seen: &Self, command: &Command) -> bool {
        let expanded = if matches!(command, Command::Fill(_)) { seen.state.expanded } else { self.state.expanded };
        State { expanded, ..self.state } == seen.state
    }
}

impl ConfirmPolicy {
    /// Why an action with this effect needs confirmation, if it does.
    pub(crate) fn reason(self, effect: Effect, is_repeat: bool) -> Option<ConfirmReason> {
        match effect {
            Effect::Navigation => None,
            _ if is_repeat => Some(ConfirmReason::Repeat),
            Effect::Consequential | Effect::Guarded => Some(ConfirmReason::Consequential),
            Effect::Write => (self == Self::EveryWrite).then_some(ConfirmReason::Write),
        }
    }
}

/// Asks the user. Without a hook there is nobody to ask, which is never a yes.
pub(crate) async fn confirm(
    hook: Option<&Hook<Confirmation, bool>>,
    question: Confirmation,
) -> Result<(), ActionError> {
    let ask = hook.ok_or(ActionError::ConfirmationRequired)?;
    if ask(question).await { Ok(()) } else { Err(ActionError::Denied) }
}

/// Finds `seen` in a fresh frame, provided that the command would still mean what it meant.
pub(crate) fn recheck<'a>(seen: &Node, command: &Command, now: &'a Frame) -> Result<&'a Node, ActionError> {
    let current = now.by_handle(&seen.handle).ok_or(ActionError::GONE)?;
    if !current.keeps_the_state_of(seen, command) {
        return Err(ActionError::Stale("its state changed"));
    }
    if current.effect_of(command) > seen.effect_of(command) {
        return Err(ActionError::Stale("it became more consequential"));
    }
    Ok(current)
}

/// Asks the surface's gatekeeper, if it has one.
pub async fn admit(
    surface: &dyn Surface,
    seen: &Node,
    command: &Command,
    confirmed: bool,
) -> Result<Option<Permit>, ActionError> {
    let Some(ask) = surface.gatekeeper() else { return Ok(None) };
    let frame = surface.observe()?;
    let target = recheck(seen, command, &frame)?.clone();
    check_usable(&target, command)?;
    ask(Intent { frame, target, command: command.clone(), confirmed }).await.map(Some)
}

/// Invokes a node of `frame`, which must be the surface's latest.
pub(crate) fn invoke(
    surface: &dyn Surface,
    frame: &Rc<Frame>,
    target: &Node,
    command: &Command,
    confirmed: bool,
    permit: Option<Permit>,
) -> Result<(LogEntry, Settling), ActionError> {
    check_usable(target, command)?;
    let settling = permit.map_or_else(|| surface.perform(target, command), |permit| permit(frame, target))?;
    Ok((LogEntry::invoked(command.clone(), target, frame.clone(), confirmed), settling))
}

/// Checks that `target` can take `command` at all.
pub fn check_usable(target: &Node, command: &Command) -> Result<(), ActionError> {
    match command {
        _ if !target.interactive || target.state.disabled => Err(ActionError::Disabled),
        Command::Fill(_) | Command::Type(_) if !target.editable => Err(ActionError::NotEditable),
        _ => Ok(()),
    }
}
