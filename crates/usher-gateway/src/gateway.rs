//! The handle that the host keeps.

use std::{ops::Deref, sync::Arc};

use axum::Router;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    GatewayBuilder, GatewaySettings, Store,
    gate::{Catalogue, Turns},
    hooks::EventHook,
    http::{self, Doorman},
    policy::Policy,
    redact::Redactor,
    tabs::Tabs,
};

/// Policy, approvals, trace and replay around users' live tabs. Clones are cheap, and share everything.
///
/// ```no_run
/// # use usher_gateway::{Contract, Gateway, GatewayError, Login, Store};
/// # #[derive(Clone)] struct User { team: String, name: String }
/// # async fn start() -> Result<(), GatewayError> {
/// let gateway = Gateway::builder(Store::open(&Default::default(), "usher.sqlite").await?)
///     .login(|request| async move { request.extensions.get::<User>().map(|user| Login::new(&user.team, &user.name)) })
///     .contract(Contract::new("archive"))
///     .start()
///     .await?;
/// let app: axum::Router = axum::Router::new().nest("/gateway", gateway.router());
/// # Ok(()) }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Gateway(pub(crate) Arc<Shared>);

/// What the clones of a [`Gateway`] share. It has no public parts.
pub struct Shared {
    pub(crate) store: Store,
    pub(crate) settings: GatewaySettings,
    pub(crate) policy: Policy,
    pub(crate) redactor: Redactor,
    pub(crate) doorman: Doorman,
    pub(crate) tabs: Tabs,
    pub(crate) turns: Turns,
    pub(crate) commands: Option<Catalogue>,
    pub(crate) on_event: Option<EventHook>,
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
    /// Starts setting up. [`login`](GatewayBuilder::login) is the one required step.
    pub fn builder(store: Store) -> GatewayBuilder {
        GatewayBuilder::new(store)
    }

    /// The routes for agents, MCP and tabs, to nest under a path of the host's choice.
    pub fn router<S: Clone + Send + Sync + 'static>(&self) -> Router<S> {
        http::router(self)
    }

    /// Lets the actions that are under way finish, then closes the tabs' sockets. They reconnect by themselves.
    pub async fn shutdown(&self) {
        self.requests.close();
        self.requests.wait().await;
        self.stopping.cancel();
        self.background.close();
        self.background.wait().await;
    }
}
