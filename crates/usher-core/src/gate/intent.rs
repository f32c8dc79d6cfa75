//! An action as a value, and whether it still means what it meant.

use crate::{ActionError, Command, Frame, Node, State};

/// The page that a frame shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address {
    /// See [`Frame::route`].
    pub route: String,
    /// See [`Frame::query_digest`].
    pub query_digest: Option<u32>,
}

/// What somebody wants done to a control that they have seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Intent {
    /// The control, as it was seen.
    pub target: Node,
    /// What to do to it.
    pub command: Command,
    /// Where it was seen, if the target comes from a stored frame and so has no handle.
    pub seen_at: Option<Address>,
}

impl Intent {
    /// For a control that the surface itself has just shown.
    pub fn new(target: Node, command: Command) -> Self {
        Self { target, command, seen_at: None }
    }

    /// Finds the target in a fresh frame, or says what has changed. Scrolling and changes elsewhere do not count.
    pub fn find<'a>(&self, now: &'a Frame) -> Result<&'a Node, ActionError> {
        let Self { target: seen, command, seen_at } = self;
        let current = match seen_at {
            None => now.by_handle(&seen.handle).ok_or(ActionError::GONE)?,
            // The host's key says which record a control acts on. Without one, the query may.
            Some(address) if address.route != now.route || (*address != now.address() && seen.key.is_none()) => {
                return Err(ActionError::Stale("the route has changed"));
            }
            Some(_) => now.find_same(seen).ok_or(ActionError::Stale("it has gone, or now acts on another record"))?,
        };
        let acts_alike = (&current.action_id, &current.submit_action) == (&seen.action_id, &seen.submit_action);
        if self.comparable_state(current) != self.comparable_state(seen) {
            Err(ActionError::Stale("its state changed"))
        } else if !acts_alike || current.effect_of(command) > seen.effect_of(command) {
            Err(ActionError::Stale("it now does something else"))
        } else if seen.seal.is_some() && current.seal != seen.seal {
            Err(ActionError::Stale("the values or the text around it have changed"))
        } else {
            Ok(current)
        }
    }

    /// The same, provided that the control can take the command.
    pub fn find_usable<'a>(&self, now: &'a Frame) -> Result<&'a Node, ActionError> {
        let target = self.find(now)?;
        match self.command {
            _ if !target.interactive || !target.enabled => Err(ActionError::Disabled),
            Command::Fill(_) | Command::Type(_) if !target.editable => Err(ActionError::NotEditable),
            _ => Ok(target),
        }
    }

    /// A field's list may open as it takes the focus, which does not change what a fill means.
    fn comparable_state(&self, node: &Node) -> State {
        let expanded = node.state.expanded.filter(|_| !matches!(self.command, Command::Fill(_)));
        State { expanded, ..node.state }
    }
}
