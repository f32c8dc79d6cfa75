//! Runs the gateway's commands by sending each one's request through the app's own router, layers and all.

use std::sync::{Arc, OnceLock};

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::Request,
    http::header,
    response::Response,
};
use futures::{FutureExt, future::BoxFuture};
use serde_json::Value;
use tower::ServiceExt;
use usher_core::Clearance;
use usher_gateway::{Actor, Approval, CommandCall, CommandFault, Commands};
use usher_link::Contract;

use super::{
    COMMANDS,
    identity::{Identity, ServerCommands},
    registration::ReplyReader,
};
use crate::call::{Call, Fate};

/// Far more than the gateway keeps of an output.
const MAX_REPLY_BYTES: usize = 4 << 20;

/// Marks a command's request. No request from the network can carry an extension.
#[derive(Clone)]
pub(crate) struct Dispatched(pub Option<Approval>);

pub(crate) struct Dispatcher {
    pub commands: ServerCommands,
    /// Set once the app's router has been made, which needs the server that holds this.
    pub app: Arc<OnceLock<Router>>,
}

impl Commands for Dispatcher {
    fn contracts(&self) -> Vec<Contract> {
        COMMANDS.iter().map(|command| command.contract.clone()).collect()
    }

    fn user_of(&self, actor: Actor) -> BoxFuture<'_, Option<String>> {
        self.commands.identity(actor).map(|identity| Some(identity?.user)).boxed()
    }

    fn run<'a>(&'a self, command: Clearance<'a>, call: CommandCall) -> BoxFuture<'a, Result<Value, CommandFault>> {
        Box::pin(async move {
            let failed = |cause: &str| CommandFault::Failed(cause.to_owned());
            let command = COMMANDS.iter().find(|known| known.contract.id == command.target().id);
            let registered = command.ok_or_else(|| failed("there is no such command"))?.registered;
            let app = self.app.get().ok_or_else(|| failed("the server is still starting"))?;
            let identity = self.commands.identity(call.actor.clone()).await;
            let identity = identity.filter(|identity| Some(&identity.user) == call.actor.user.as_ref());
            let identity = identity.ok_or_else(|| failed("the actor no longer acts for this user"))?;
            let written = (registered.write_call)(&call.input).map_err(CommandFault::Failed)?;
            let request = request(written, identity, call.approval).map_err(|error| failed(&error.to_string()))?;
            let Ok(response) = app.clone().oneshot(request).await;
            read(response, &registered.reader).await
        })
    }
}

fn request(call: Call, identity: Identity, approval: Option<Approval>) -> axum::http::Result<Request> {
    let mut request = Request::builder()
        .method(call.method.as_str())
        .uri(call.path_and_query)
        .header(header::CONTENT_TYPE, call.content_type)
        .header(header::CONTENT_LENGTH, call.body.len())
        .header(header::ACCEPT, call.accept)
        .extension(Dispatched(approval))
        .body(Body::from(call.body))?;
    request.headers_mut().extend(identity.headers);
    request.extensions_mut().extend(identity.extensions);
    Ok(request)
}

async fn read(response: Response, reader: &ReplyReader) -> Result<Value, CommandFault> {
    let (head, body) = response.into_parts();
    let unreadable = |cause: String| CommandFault::Unknown(format!("its reply cannot be read: {cause}"));
    let body = to_bytes(body, MAX_REPLY_BYTES).await.map_err(|error| unreadable(error.to_string()))?;
    match Fate::of(head.status.as_u16(), |name| head.headers.contains_key(name)) {
        Fate::Succeeded => (reader.output)(body).await.map_err(unreadable),
        Fate::Erred => Err(CommandFault::Failed((reader.error)(body))),
        Fate::Refused => Err(CommandFault::Failed(format!("its route answered {}", head.status))),
        Fate::Unknown if head.status.is_server_error() => {
            Err(CommandFault::Unknown(format!("its route answered {}", head.status)))
        }
        Fate::Unknown => Err(CommandFault::Unknown("its route answered with a redirect".to_owned())),
    }
}
