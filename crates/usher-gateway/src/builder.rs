//! Sets up a [`Gateway`]. Every mistake is found here, at start-up.

use std::{fmt::Display, sync::Arc};

use futures::{FutureExt, TryFutureExt};
use usher_core::Subject;
use usher_link::server::{Door, Turns};

use crate::{
    Commands, Contract, Gateway, GatewaySettings, Notice, OAuth, Proposal, Store, Verdict,
    error::Result,
    gate::Catalogue,
    gateway::Shared,
    hooks::EventHook,
    policy::{HostRules, Policy},
    redact::Redactor,
    tabs::Tabs,
};

const MAX_WAITING_FOR_A_TAB: usize = 256;

/// Builds a [`Gateway`]. An app uses `leptos_usher::UsherServer::builder`, which holds one of these.
#[derive(Default)]
#[must_use]
pub struct GatewayBuilder {
    rules: HostRules,
    commands: Option<Box<dyn Commands>>,
    on_event: Option<EventHook>,
    oauth: Option<OAuth>,
}

impl GatewayBuilder {
    /// Whether it has been given any rule or hook, which only a started gateway would apply.
    pub fn has_rules(&self) -> bool {
        let HostRules { contracts, controls, hook, .. } = &self.rules;
        !contracts.is_empty()
            || !controls.is_empty()
            || hook.is_some()
            || self.on_event.is_some()
            || self.oauth.is_some()
    }

    /// Adds a business action to the policy. An action that a page declares and the server lacks is refused.
    pub fn contract(mut self, contract: impl Into<Contract>) -> Self {
        self.rules.contracts.push(contract.into());
        self
    }

    /// Declares the id of a control that has no contract, so that the settings may name it in `deny` or `approve`.
    pub fn control(mut self, id: impl Into<String>) -> Self {
        self.rules.controls.push(id.into());
        self
    }

    /// Says which writes are harmless. Without it, an outside agent needs approval for every one that is not marked safe.
    pub fn judge<F>(mut self, is_harmless: impl Fn(Subject) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = bool> + Send + 'static,
    {
        self.rules.judge = Some(Box::new(move |subject| is_harmless(subject).boxed()));
        self
    }

    /// Offers commands, which run on the server and need no tab. Without this, neither keys nor the chat can run any.
    pub fn commands(self, commands: impl Commands) -> Self {
        Self { commands: Some(Box::new(commands)), ..self }
    }

    /// Adds the host's own rule. It is asked at the request and again at the approval. A panic or a hang is a refusal.
    pub fn policy<F>(mut self, judge: impl Fn(Proposal) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Verdict> + Send + 'static,
    {
        self.rules.hook = Some(Box::new(move |proposal| judge(proposal).boxed()));
        self
    }

    /// Tells the host of each event. One that fails is delivered again, after a restart too.
    pub fn on_event<F, E: Display>(self, hear: impl Fn(Notice) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<(), E>> + Send + 'static,
    {
        Self { on_event: Some(Box::new(move |notice| hear(notice).map_err(|error| error.to_string()).boxed())), ..self }
    }

    /// Takes the host's OAuth tokens as well as keys.
    pub fn oauth(self, oauth: OAuth) -> Self {
        Self { oauth: Some(oauth), ..self }
    }

    /// Starts the gateway, and settles what an earlier process left running.
    pub async fn start(self, store: Store, mut settings: GatewaySettings, door: Arc<Door>) -> Result<Gateway> {
        let Self { mut rules, commands, on_event, oauth } = self;
        settings.validate()?;
        settings.mcp_hosts.extend(oauth.as_ref().map(OAuth::host).transpose()?);
        let commands = commands.map(|runner| {
            let contracts = runner.contracts();
            rules.contracts.extend_from_slice(&contracts);
            Catalogue::new(runner, &contracts)
        });
        let gateway = Gateway(Arc::new(Shared {
            policy: Policy::new(rules, settings.clone())?,
            redactor: Redactor::new(&settings.redact),
            door,
            tabs: Tabs::new(&settings)?,
            turns: Turns::new(MAX_WAITING_FOR_A_TAB),
            requests: Default::default(),
            background: Default::default(),
            stopping: Default::default(),
            store,
            settings,
            commands,
            on_event,
            oauth,
        }));
        gateway.begin_upkeep().await?;
        Ok(gateway)
    }
}
