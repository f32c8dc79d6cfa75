//! The page, with the gateway's gate in front of it when there is one.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use leptos::prelude::GetValue;
use usher_core::{ActionError, Command, Frame, Gatekeeper, Intent, Node, Permit, Settling, Surface, admit, link::Via};
use usher_dom::{Inspector, Receipt};

use super::Usher;
use crate::endpoint::Proposed;

/// The gateway, as runs see it. An app that mounts no `GatewayLink` is spared its code.
pub(crate) trait Gate: Send + Sync {
    fn admit(&self, via: Via, intent: Intent) -> LocalBoxFuture<'static, Result<Permit, ActionError>>;
    fn run_command(&self, command: &Proposed, confirmed: bool) -> LocalBoxFuture<'static, Result<(), ActionError>>;
}

pub(super) struct Gated {
    usher: Usher,
    inspector: Inspector,
    via: Via,
}

impl Gated {
    pub fn new(usher: Usher, inspector: &Inspector, via: Via) -> Rc<Self> {
        Rc::new(Self { usher, inspector: inspector.clone(), via })
    }

    pub async fn execute(&self, handle: &str, value: Option<&str>) -> Result<Receipt, ActionError> {
        if self.gatekeeper().is_none() {
            return self.inspector.execute(handle, value).await;
        }
        let command = value.map_or(Command::Click, |value| Command::Fill(value.to_owned()));
        let find = |frame: &Frame| frame.by_handle(handle).cloned().ok_or(ActionError::GONE);
        let seen = find(&self.observe()?)?;
        let permit = admit(self, &seen, &command, false).await?.ok_or(ActionError::NoRoot)?;
        if value.is_some() {
            self.approach(&seen).await;
        }
        let frame = Rc::new(self.observe()?);
        let target = find(&frame)?;
        match permit(&frame, &target)?.await {
            // As without a gateway, the caller picks the option.
            Ok(()) | Err(ActionError::Unpicked { .. }) => Ok(Receipt::new(target, &command)),
            Err(error) => Err(error),
        }
    }
}

impl Surface for Gated {
    fn observe(&self) -> Result<Frame, ActionError> {
        self.inspector.observe()
    }

    fn approach(&self, field: &Node) -> LocalBoxFuture<'static, ()> {
        self.inspector.approach(field)
    }

    fn perform(&self, target: &Node, command: &Command) -> Result<Settling, ActionError> {
        self.inspector.perform(target, command)
    }

    fn focused(&self, frame: &Frame) -> Option<Node> {
        self.inspector.focused(frame)
    }

    fn gatekeeper(&self) -> Option<Gatekeeper> {
        let (gate, via) = (self.usher.gate.try_get_value()??, self.via);
        Some(Rc::new(move |intent| gate.admit(via, intent)))
    }
}
