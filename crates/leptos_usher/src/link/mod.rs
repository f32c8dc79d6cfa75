//! The tab's half of the gateway.

mod commands;
mod http;
mod inbox;
mod orders;
mod page_loads;
mod petitions;
mod presence;
mod seal;
mod socket;
mod state;
mod webmcp;

use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use usher_core::{
    ActionError, Intent, Permit,
    link::{Invoke, Via},
};

use self::presence::Presence;
pub(crate) use self::state::Link;
pub use self::{inbox::ApprovalInbox, presence::OutsideAgentsSwitch};
use crate::{endpoint::Proposed, use_usher, usher::Gate};

/// Sends every action of the chat and the runtime through the gateway's gate, and lets the user admit outside agents.
///
/// It goes inside the [`UsherProvider`](crate::UsherProvider) and outside any route, where the user can always see it:
/// while outside agents are allowed, it shows what they do and a button that cuts them off.
#[component]
pub fn GatewayLink(
    /// Where the server has nested the gateway's router.
    #[prop(default = "/gateway")]
    path: &'static str,
) -> impl IntoView {
    let link = Link::of(use_usher());
    link.path.set_value(path);
    link.usher.gate.set_value(Some(std::sync::Arc::new(link)));
    Effect::new(move || untrack(|| link.outlive_page_loads()));
    link.keep_socket();
    link.keep_webmcp_tools();
    link.watch_commands();
    view! { <Presence link/> }
}

impl Gate for Link {
    fn admit(&self, via: Via, intent: Intent) -> LocalBoxFuture<'static, Result<Permit, ActionError>> {
        Box::pin(self.seek_permit(via, intent))
    }

    fn run_command(&self, command: &Proposed, confirmed: bool) -> LocalBoxFuture<'static, Result<(), ActionError>> {
        let input = serde_json::from_str(&command.input).unwrap_or_default();
        Box::pin(self.invoke_command(Invoke { id: command.id.clone(), input, confirmed }))
    }
}

/// Whether outside agents may use this tab, for a host that draws its own switch.
#[derive(Clone, Copy)]
pub struct OutsideAgents(Link);

/// Gives this tab's [`OutsideAgents`]. They can join only if a [`GatewayLink`] is mounted.
///
/// # Panics
///
/// If there is no provider above the caller.
#[track_caller]
pub fn use_outside_agents() -> OutsideAgents {
    OutsideAgents(Link::of(use_usher()))
}

impl OutsideAgents {
    /// Whether the user allows them.
    pub fn are_allowed(self) -> Signal<bool> {
        self.0.is_allowed.into()
    }

    /// Lets them in, or cuts them off and denies what they have pending. Call it only for the user's own gesture.
    pub fn allow(self, is_allowed: bool) {
        self.0.allow(is_allowed);
    }

    /// This tab's session. It is empty on the server.
    pub fn session_id(self) -> String {
        self.0.session.get_value()
    }
}
