//! The gateway's share of an [`UsherServer`] and of its builder.

use std::{
    fmt::Display,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use axum::{Router, http::request::Parts};
use leptos::prelude::use_context;
use usher_decider::Decider;
use usher_gateway::{Approval, Gateway, GatewayBuilder, GatewaySettings, Notice, OAuth, Proposal, Store, Verdict};
use usher_link::server::Door;

use super::{
    Settings, SetupError, UsherServer, UsherServerBuilder,
    commands::{
        COMMANDS,
        dispatch::{Dispatched, Dispatcher},
        identity::ServerCommands,
    },
};
use crate::{Contract, ErrorCode, UsherError};

/// What the builder has been told of the gateway.
#[derive(Default)]
pub(super) struct Plan {
    store: Option<Store>,
    rules: GatewayBuilder,
    commands: Option<ServerCommands>,
}

pub(super) struct Started {
    gateway: Gateway,
    app: Arc<OnceLock<Router>>,
    was_nested: AtomicBool,
}

impl UsherServerBuilder {
    /// Starts a gateway, which keeps its keys and its trace here. Every agent's action then passes its policy.
    pub fn store(mut self, store: Store) -> Self {
        self.gateway.store = Some(store);
        self
    }

    /// Adds a business action to the policy. An action that a page declares and the server lacks is refused.
    pub fn contract(self, contract: impl Into<Contract>) -> Self {
        self.with_rules(|rules| rules.contract(contract))
    }

    /// Declares the id of a control that has no contract, so that the settings may name it in `deny` or `approve`.
    pub fn control(self, id: impl Into<String>) -> Self {
        self.with_rules(|rules| rules.control(id))
    }

    /// Says how a command's request is signed in as its user. An app with both commands and a gateway needs it.
    pub fn commands(mut self, commands: ServerCommands) -> Self {
        self.gateway.commands = Some(commands);
        self
    }

    /// Adds the host's own rule. It is asked at the request and again at the approval. A panic or a hang is a refusal.
    pub fn policy<F>(self, judge: impl Fn(Proposal) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Verdict> + Send + 'static,
    {
        self.with_rules(|rules| rules.policy(judge))
    }

    /// Tells the host of each event in the trace. One that fails is delivered again, after a restart too.
    pub fn on_event<F, E: Display>(self, hear: impl Fn(Notice) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<(), E>> + Send + 'static,
    {
        self.with_rules(|rules| rules.on_event(hear))
    }

    /// Lets MCP clients connect with the host's OAuth tokens, beside keys.
    pub fn oauth(self, oauth: OAuth) -> Self {
        self.with_rules(|rules| rules.oauth(oauth))
    }

    fn with_rules(mut self, add: impl FnOnce(GatewayBuilder) -> GatewayBuilder) -> Self {
        self.gateway.rules = add(self.gateway.rules);
        self
    }
}

impl Plan {
    /// Finds each way in which a policy could be written and not applied.
    pub fn check(&self, settings: &Settings, has_logins: bool, has_router: bool) -> Result<(), SetupError> {
        let GatewaySettings { deny, approve, .. } = &settings.gateway;
        let has_rules = self.rules.has_rules() || self.commands.is_some() || !deny.is_empty() || !approve.is_empty();
        let remedy = match self.store {
            None if has_rules => {
                "contracts, `commands`, a policy, `gateway.deny` and `gateway.approve` need a gateway to apply them; call \
                 `store` on the builder"
            }
            None => return Ok(()),
            Some(_) if settings.is_missing => {
                "the gateway's policy is in Leptos.toml, which is not in the working directory; start the server beside it, \
                 or give `settings` a `Settings::from_file` or `Settings::from_env`"
            }
            Some(_) if !has_logins => {
                "a gateway writes each user's tenant and name to its trace; call `login` on the builder in place of \
                 `authenticate`"
            }
            Some(_) if !COMMANDS.is_empty() && self.commands.is_none() => {
                "the app has a #[command], which the gateway must sign in as its user; call `commands` on the builder"
            }
            Some(_) if !COMMANDS.is_empty() && !has_router => {
                "commands run through the app's own router, so that its layers guard them; call `build_with` in place of \
                 `build`"
            }
            Some(_) => return Ok(()),
        };
        Err(SetupError(remedy.to_owned()))
    }

    pub async fn start(
        self,
        settings: &Settings,
        door: &Arc<Door>,
        decider: &Decider,
    ) -> Result<Option<Started>, SetupError> {
        let Self { store: Some(store), rules, commands } = self else { return Ok(None) };
        let (app, decider) = (Arc::new(OnceLock::new()), decider.clone());
        let mut rules = rules.judge(move |subject| {
            let decider = decider.clone();
            async move { decider.is_harmless(subject).await.unwrap_or(false) }
        });
        if let Some(commands) = commands {
            rules = rules.commands(Dispatcher { commands, app: app.clone() });
        }
        let started = rules.start(store, settings.gateway.clone(), door.clone()).await;
        let gateway = started.map_err(|error| SetupError(error.to_string()))?;
        Ok(Some(Started { gateway, app, was_nested: AtomicBool::new(false) }))
    }
}

impl Started {
    /// Takes the app's finished router, to send commands through.
    pub fn attach(&self, app: &Router) -> Result<(), SetupError> {
        if !self.was_nested.load(Ordering::Relaxed) {
            return Err(SetupError("the gateway has no routes; add .nest(\"/gateway\", usher.router())".to_owned()));
        }
        self.app.get_or_init(|| app.clone());
        Ok(())
    }
}

impl UsherServer {
    /// The gateway, for the host's own agents and audit views, if the builder was given a store.
    pub fn gateway(&self) -> Option<&Gateway> {
        self.0.gateway.as_ref().map(|started| &started.gateway)
    }

    /// The routes for outside agents, MCP and tabs, to nest at `/gateway` or at the path that `<GatewayLink>` names.
    ///
    /// # Panics
    ///
    /// If the builder was given no store.
    #[track_caller]
    pub fn router<S: Clone + Send + Sync + 'static>(&self) -> Router<S> {
        let started = self.0.gateway.as_ref().expect("the server has no gateway; call `store` on its builder");
        started.was_nested.store(true, Ordering::Relaxed);
        started.gateway.router()
    }

    /// Takes no more requests from agents, and lets the actions that are under way finish.
    ///
    /// Await it in the future that you give to `with_graceful_shutdown`, since a tab needs your routes to finish an action.
    pub async fn shutdown(&self) {
        if let Some(gateway) = self.gateway() {
            gateway.shutdown().await;
        }
    }
}

/// In a server function, fails unless this call carries out `action_id`, and somebody other than its requester approved it.
///
/// It holds for a command's own call, and for one call by the user in whose tab the approved action is running.
///
/// ```
/// # use leptos::prelude::*;
/// #[server]
/// async fn pay_claim(number: String) -> Result<(), ServerFnError> {
///     let approval = leptos_usher::require_approval("approve-payout").await?;
///     if approval.key.as_ref() != Some(&number) {
///         return Err(ServerFnError::new("another claim was approved"));
///     }
///     Ok(())
/// }
/// ```
pub async fn require_approval(action_id: &str) -> Result<Approval, UsherError> {
    let server = UsherServer::from_context()?;
    let misplaced =
        || UsherError::new(ErrorCode::Misconfigured, "only a server function behind a gateway can be approved");
    let (gateway, request) = server.gateway().zip(use_context::<Parts>()).ok_or_else(misplaced)?;
    let approval = match request.extensions.get() {
        Some(Dispatched(approval)) => approval.clone().filter(|approval| approval.action_id == action_id),
        None => gateway.redeem_approval(&server.0.door.login(&request).await?, action_id).await?,
    };
    approval.ok_or_else(|| UsherError::new(ErrorCode::Forbidden, "this needs someone else's approval"))
}
