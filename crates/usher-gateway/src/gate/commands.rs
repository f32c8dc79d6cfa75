//! Actions that run on the server, with no tab. To the gate they are the buttons of a frame that never changes.

use futures::future::BoxFuture;
use serde_json::{Value, json};
use usher_core::{
    Frame, Node,
    link::{Contract, Report, Via},
};

use crate::{
    Caller, Gateway, Login,
    error::{GatewayError, Result},
    hooks, ids,
    store::{COMMAND_SESSIONS, Session, Unfinished},
};

/// Whoever requests a command: a key's subject, or a signed-in user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Actor {
    /// The key's or the login's tenant.
    pub tenant: String,
    /// The key's subject, or the login's user.
    pub name: String,
    /// Whether it is a user, asking through the chat. Otherwise it is an outside agent.
    pub is_signed_in: bool,
}

/// What runs commands. `leptos_usher::ServerCommands` does so for server functions.
pub trait Commands: Send + Sync + 'static {
    /// One for each command. It is asked once, at start-up.
    fn contracts(&self) -> Vec<Contract>;

    /// The user that this actor acts as, or `None` to refuse.
    fn user_of(&self, actor: Actor) -> BoxFuture<'_, Option<String>>;

    /// Runs a command that has passed the gate. It is called at most once for a request.
    fn run<'a>(
        &'a self,
        actor: Actor,
        user: &'a str,
        id: &'a str,
        input: Value,
    ) -> BoxFuture<'a, Result<Value, String>>;
}

pub(crate) struct Catalogue {
    runner: Box<dyn Commands>,
    pub frame: Frame,
}

impl Catalogue {
    pub fn new(runner: Box<dyn Commands>, contracts: &[Contract]) -> Self {
        let button = |contract: &Contract| Node {
            id: contract.id.clone(),
            action_id: Some(contract.id.clone()),
            role: "command".to_owned(),
            name: contract.title(),
            interactive: true,
            enabled: true,
            ..Node::default()
        };
        Self {
            runner,
            frame: Frame {
                route: "commands".to_owned(),
                nodes: contracts.iter().map(button).collect(),
                ..Frame::default()
            },
        }
    }
}

pub(super) fn session_id(tenant: &str, user: &str) -> String {
    format!("{COMMAND_SESSIONS}{:.32}", ids::digest(&json!([tenant, user]).to_string()))
}

impl Gateway {
    pub(super) fn catalogue_with(&self, id: &str) -> Option<&Catalogue> {
        self.commands.as_ref().filter(|catalogue| catalogue.frame.node(id).is_some())
    }

    /// The session that holds the commands of the user that the caller acts as.
    pub(super) async fn command_session(&self, catalogue: &Catalogue, caller: &Caller, via: Via) -> Result<Session> {
        let actor = Actor { tenant: caller.tenant.clone(), name: caller.actor.clone(), is_signed_in: via.is_in_tab() };
        let user = hooks::contained(self.settings.action_time(), async { catalogue.runner.user_of(actor).await }).await;
        let user = user
            .ok()
            .flatten()
            .ok_or_else(|| GatewayError::Forbidden("the host maps this actor to no user".to_owned()))?;
        self.store.ensure_session(&session_id(&caller.tenant, &user), &Login::new(&caller.tenant, user)).await
    }

    /// A number that changes whenever a command may have run for this user.
    pub(crate) async fn command_count(&self, login: &Login) -> Result<i64> {
        Ok(self.store.session(&session_id(&login.tenant, &login.user)).await?.map_or(0, |session| session.events))
    }

    pub(super) async fn run_command(&self, catalogue: &Catalogue, session: &Session, action: Unfinished) -> Result<()> {
        let actor = Actor {
            tenant: session.tenant.clone(),
            name: action.request.actor.clone(),
            is_signed_in: action.request.via.is_in_tab(),
        };
        let input = action.order.input.clone().unwrap_or_else(|| json!({}));
        let running = async { catalogue.runner.run(actor, &session.owner, &action.request.action_id, input).await };
        match hooks::contained(self.settings.action_time(), running).await {
            Ok(result) => {
                let error = result.as_ref().err().map(|error| format!("it failed: {error}"));
                let report = Report {
                    invoked: true,
                    error,
                    output: result.ok().filter(|output| !output.is_null()),
                    ..Report::default()
                };
                self.finish(&session.id, action.order.action, report).await?;
            }
            Err(_) => self.time_out(action).await?,
        }
        let tabs = self.store.sessions(&Login::new(&session.tenant, &session.owner).into(), 0, 50).await?;
        tabs.iter().filter(|tab| tab.holder.is_some()).for_each(|tab| self.nudge(tab));
        Ok(())
    }
}
