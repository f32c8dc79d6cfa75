//! Actions that run on the server, with no tab. To the gate they are the buttons of a frame that never changes.

use futures::future::BoxFuture;
use serde_json::{Value, json};
use usher_core::{Clearance, Effect, Frame, Node, Via};
use usher_link::{messages::Report, server::contained};

use super::Approval;
use crate::{
    Caller, Contract, Gateway, Login,
    error::{GatewayError, Result},
    ids::{self, Kind},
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
    /// The user that it must run as: the login's, the key's, or the one whose frame the request names. For a key that
    /// reaches all users and names no frame, it is the host's to choose.
    pub user: Option<String>,
}

/// A command that is about to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CommandCall {
    /// Who asked for it, and the user that it runs as.
    pub actor: Actor,
    /// Its arguments.
    pub input: Value,
    /// Its approval, if it needed one.
    pub approval: Option<Approval>,
}

/// Why a command gave no output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CommandFault {
    /// It did not happen.
    Failed(String),
    /// It may have.
    Unknown(String),
}

/// What runs commands. `leptos_usher::ServerCommands` does so for server functions.
pub trait Commands: Send + Sync + 'static {
    /// One for each command. It is asked once, at start-up.
    fn contracts(&self) -> Vec<Contract>;

    /// The user that this actor acts as, or `None` to refuse.
    fn user_of(&self, actor: Actor) -> BoxFuture<'_, Option<String>>;

    /// Runs the command that has passed the gate. It is called at most once for a request.
    fn run<'a>(&'a self, command: Clearance<'a>, call: CommandCall) -> BoxFuture<'a, Result<Value, CommandFault>>;
}

pub(crate) struct Catalogue {
    runner: Box<dyn Commands>,
    pub frame: Frame,
}

impl Catalogue {
    pub fn new(runner: Box<dyn Commands>, contracts: &[Contract]) -> Self {
        let button = |contract: &Contract| Node::command(&contract.id, &contract.title(), Effect::Write);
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
    pub(super) async fn command_session(
        &self,
        catalogue: &Catalogue,
        caller: &Caller,
        via: Via,
        frame_id: &str,
    ) -> Result<Session> {
        let user = if via.is_in_tab() { Some(caller.actor.clone()) } else { self.user_meant(caller, frame_id).await? };
        let actor =
            Actor { tenant: caller.tenant.clone(), name: caller.actor.clone(), is_signed_in: via.is_in_tab(), user };
        let mapped =
            contained(self.settings.action_time(), async { catalogue.runner.user_of(actor.clone()).await }).await;
        let user = match (mapped.ok().flatten(), actor.user) {
            (Some(mapped), meant) if meant.as_ref().is_none_or(|meant| *meant == mapped) => mapped,
            (Some(_), _) => return Err(GatewayError::Forbidden("the host maps this actor to another user".to_owned())),
            (None, _) => return Err(GatewayError::Forbidden("the host maps this actor to no user".to_owned())),
        };
        self.store.ensure_session(&session_id(&caller.tenant, &user), &Login::new(&caller.tenant, user)).await
    }

    /// An agent that names a frame means that frame's user, and never another.
    async fn user_meant(&self, caller: &Caller, frame_id: &str) -> Result<Option<String>> {
        if frame_id.is_empty() {
            return Ok(caller.reach.user().map(str::to_owned));
        }
        let session = self.store.session(Kind::Frame.parse(frame_id).map_or("", |(session, _)| session)).await?;
        let unknown =
            GatewayError::NotFound("`frameId` names no session that the caller reaches; a command needs none");
        session.filter(|session| caller.sees(session)).map(|session| Some(session.owner)).ok_or(unknown)
    }

    /// A number that changes whenever a command may have run for this user.
    pub(crate) async fn command_count(&self, login: &Login) -> Result<i64> {
        Ok(self.store.session(&session_id(&login.tenant, &login.user)).await?.map_or(0, |session| session.events))
    }

    pub(super) async fn run_command(&self, catalogue: &Catalogue, session: &Session, action: Unfinished) -> Result<()> {
        let call = CommandCall {
            actor: Actor {
                tenant: session.tenant.clone(),
                name: action.request.actor.clone(),
                is_signed_in: action.request.via.is_in_tab(),
                user: Some(session.owner.clone()),
            },
            input: action.order.input.clone().unwrap_or_else(|| json!({})),
            approval: Approval::of(&action),
        };
        let intent = action.order.intent();
        let running = async {
            let command = Clearance::for_ordered_command(&intent, &catalogue.frame);
            catalogue.runner.run(command.map_err(|error| CommandFault::Failed(error.to_string()))?, call).await
        };
        match contained(self.settings.action_time(), running).await {
            Ok(result) => self.finish(&session.id, action.order.action, report_of(result)).await?,
            Err(_) => self.time_out(action).await?,
        }
        let tabs = self.store.sessions(&Login::new(&session.tenant, &session.owner).into(), 0, 50).await?;
        tabs.iter().filter(|tab| tab.holder.is_some()).for_each(|tab| self.nudge(tab));
        Ok(())
    }
}

fn report_of(result: Result<Value, CommandFault>) -> Report {
    let invoked = Report { invoked: true, ..Report::default() };
    match result {
        Ok(output) => Report { output: Some(output).filter(|output| !output.is_null()), ..invoked },
        Err(CommandFault::Failed(cause)) => Report { error: Some(format!("it failed: {cause}")), ..invoked },
        Err(CommandFault::Unknown(cause)) => Report { error: Some(cause), is_uncertain: true, ..invoked },
    }
}
