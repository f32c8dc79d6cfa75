//! The tab's half of the gateway.

mod commands;
mod errand;
mod http;
mod inbox;
mod keys;
mod orders;
mod page_loads;
mod petitions;
mod presence;
mod socket;
mod state;
mod ticket;
mod webmcp;

use leptos::prelude::*;

pub(crate) use self::state::Link;
pub use self::{inbox::ApprovalInbox, keys::AgentKeys, presence::OutsideAgentsSwitch};
use self::{inbox::WaitingHere, presence::Presence};

/// Lets the user admit outside agents, and shows what those do and ask for.
///
/// It goes inside the [`UsherProvider`](crate::UsherProvider) and outside any route, where the user can always see it.
/// While outside agents are allowed, it has a button that cuts them off. On a page with no [`ApprovalInbox`], it also
/// lists the requests that wait for approval.
#[component]
pub fn GatewayLink(
    /// Where the server has nested the gateway's router. The default is `/gateway`, under Leptos's server URL.
    #[prop(optional)]
    path: Option<&'static str>,
) -> impl IntoView {
    let link = Link::here();
    link.path.set_value(path);
    link.usher.has_gateway.set_value(Some(true));
    link.is_shown.set(true);
    // Nobody may be let in whom the user cannot see and cut off.
    on_cleanup(move || _ = link.is_shown.try_set(false));
    view! {
        <Presence link/>
        <WaitingHere/>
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
    OutsideAgents(Link::here())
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
        self.0.session_id()
    }
}
