//! The handle that the host keeps.

use std::{ops::Deref, sync::Arc};

use axum::Router;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use usher_link::server::{Door, Turns};

use crate::{
    GatewaySettings, OAuth, Store, gate::Catalogue, hooks::EventHook, http, policy::Policy, redact::Redactor,
    tabs::Tabs,
};

/// Policy, approvals, trace and replay around users' live tabs. Clones are cheap, and share everything.
#[derive(Clone)]
#[must_use]
pub struct Gateway(pub(crate) Arc<Shared>);

/// What the clones of a [`Gateway`] share. It has no public parts.
pub struct Shared {
    pub(crate) store: Store,
    pub(crate) settings: GatewaySettings,
    pub(crate) policy: Policy,
    pub(crate) redactor: Redactor,
    pub(crate) door: Arc<Door>,
    pub(crate) tabs: Tabs,
    pub(crate) turns: Turns,
    pub(crate) commands: Option<Catalogue>,
    pub(crate) on_event: Option<EventHook>,
    pub(crate) oauth: Option<OAuth>,
    /// Requests that have begun, which a caller who hangs up does not interrupt.
    pub(crate) requests: TaskTracker,
    /// Sockets and upkeep.
    pub(crate) background: TaskTracker,
    pub(crate) stopping: CancellationToken,
}

#[doc(hidden)]
impl Deref for Gateway {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Gateway {
    /// The routes for agents, MCP and tabs, to nest under a path of the host's choice.
    pub fn router<S: Clone + Send + Sync + 'static>(&self) -> Router<S> {
        http::router(self)
    }

    /// Takes no more requests or approvals, lets the actions that are under way finish, and closes the tabs' sockets.
    ///
    /// Call it while the server still listens, since a tab needs the app's server functions to finish an action.
    pub async fn shutdown(&self) {
        self.requests.close();
        self.requests.wait().await;
        self.stopping.cancel();
        self.background.close();
        self.background.wait().await;
    }
}
