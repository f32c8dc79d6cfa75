//! Sets up a [`Gateway`]. Every mistake is found here, at start-up.

use std::{fmt::Display, sync::Arc};

use axum::http::request::Parts;
use futures::{FutureExt, TryFutureExt};
use usher_core::link::Contract;

use crate::{
    Commands, Gateway, GatewaySettings, Login, Notice, Proposal, Store, Verdict,
    error::{GatewayError, Result},
    gate::Catalogue,
    gateway::Shared,
    hooks::EventHook,
    http::{Doorman, LoginHook},
    policy::{Policy, PolicyHook},
    redact::Redactor,
    tabs::Tabs,
};

/// Builds a [`Gateway`].
#[must_use]
pub struct GatewayBuilder {
    store: Store,
    settings: GatewaySettings,
    login: Option<LoginHook>,
    contracts: Vec<Contract>,
    commands: Option<Box<dyn Commands>>,
    policy: Option<PolicyHook>,
    on_event: Option<EventHook>,
}

impl GatewayBuilder {
    pub(crate) fn new(store: Store) -> Self {
        Self {
            store,
            settings: GatewaySettings::default(),
            login: None,
            contracts: Vec::new(),
            commands: None,
            policy: None,
            on_event: None,
        }
    }

    /// Says who is signed in to a tab, or `None` to refuse. An open socket is checked again every 20 seconds.
    pub fn login<F>(self, identify: impl Fn(Parts) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Option<Login>> + Send + 'static,
    {
        Self { login: Some(Box::new(move |request| identify(request).boxed())), ..self }
    }

    /// The policy and limits.
    pub fn settings(self, settings: GatewaySettings) -> Self {
        Self { settings, ..self }
    }

    /// Adds a business action to the policy. An action that a page declares and the server lacks is refused.
    pub fn contract(mut self, contract: impl Into<Contract>) -> Self {
        self.contracts.push(contract.into());
        self
    }

    /// Offers commands, which run on the server and need no tab. Without this, neither keys nor the chat can run any.
    pub fn commands(self, commands: impl Commands) -> Self {
        Self { commands: Some(Box::new(commands)), ..self }
    }

    /// Adds the host's own rule. It is asked at the request and again at the approval. A panic or a hang is a refusal.
    pub fn policy<F>(self, judge: impl Fn(Proposal) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Verdict> + Send + 'static,
    {
        Self { policy: Some(Box::new(move |proposal| judge(proposal).boxed())), ..self }
    }

    /// Tells the host of each event. One that fails is delivered again, after a restart too.
    pub fn on_event<F, E: Display>(self, hear: impl Fn(Notice) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<(), E>> + Send + 'static,
    {
        Self { on_event: Some(Box::new(move |notice| hear(notice).map_err(|error| error.to_string()).boxed())), ..self }
    }

    /// Starts the gateway, and settles what an earlier process left running.
    pub async fn start(self) -> Result<Gateway> {
        let Self { store, settings, login, mut contracts, commands, policy, on_event } = self;
        let setup = |message: &str| GatewayError::Setup(message.to_owned());
        let login = login.ok_or_else(|| setup("call `login` on the gateway's builder, to say whose tabs may join"))?;
        let is_tool_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
        if settings.mcp_prefix.len() > 48 || !settings.mcp_prefix.bytes().all(is_tool_name) {
            return Err(setup(
                "`gateway.mcp_prefix` must be at most 48 letters, digits, underscores, hyphens and dots",
            ));
        }
        if settings.mcp_hosts.is_empty() {
            return Err(setup("`gateway.mcp_hosts` must name at least one host"));
        }
        let commands = commands.map(|runner| {
            let first = contracts.len();
            contracts.extend(runner.contracts());
            Catalogue::new(runner, &contracts[first..])
        });
        let gateway = Gateway(Arc::new(Shared {
            policy: Policy::new(contracts, settings.clone(), policy)?,
            redactor: Redactor::new(&settings.redact),
            doorman: Doorman::new(login, &settings)?,
            tabs: Tabs::new(&settings)?,
            turns: Default::default(),
            requests: Default::default(),
            background: Default::default(),
            stopping: Default::default(),
            store,
            settings,
            commands,
            on_event,
        }));
        gateway.begin_upkeep().await?;
        Ok(gateway)
    }
}
