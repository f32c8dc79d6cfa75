//! A request that spells out one of the server's commands is served by it, and not through the page.

use std::rc::Rc;

use futures::FutureExt;
use gloo_net::http::RequestBuilder;
use leptos::{
    prelude::*,
    server_fn::{client::get_server_url, error::FromServerFnError},
};
use usher_core::{
    ActionError, Authority, CancelToken, Clearance, Command, Executor, Frame, Intent, Leave, Node, Reason, RunError,
    RunOutcome, Settling, Surface, Via,
};

use super::{Saved, Step, Turn, Usher};
use crate::{
    Text,
    call::{Call, Fate},
    client::with_headers,
    endpoint::Proposed,
};

/// The command as the gate sees it: the one button of a page that never changes.
struct CommandButton {
    usher: Usher,
    node: Node,
    proposed: Rc<Proposed>,
}

impl Surface for CommandButton {
    fn observe(&self) -> Result<Frame, ActionError> {
        Ok(Frame { nodes: vec![self.node.clone()], ..Frame::default() })
    }

    fn perform(&self, clearance: Clearance<'_>) -> Result<Settling, ActionError> {
        Ok(send(self.usher, self.proposed.clone(), clearance.is_confirmed()).boxed_local())
    }
}

#[cfg_attr(not(feature = "gateway"), expect(unused_variables, reason = "only the gateway records a yes"))]
async fn send(usher: Usher, proposed: Rc<Proposed>, is_confirmed: bool) -> Result<(), ActionError> {
    match usher.has_gateway().await? {
        #[cfg(feature = "gateway")]
        true => crate::link::Link::of(usher)?.request_command(&proposed, is_confirmed).await,
        #[cfg(not(feature = "gateway"))]
        true => Err(super::executor::no_link()),
        false => call_directly(&proposed.call).await.map_err(ActionError::Gateway),
    }
}

/// Sends what the server function's own client would, with the user's own session.
async fn call_directly(call: &Call) -> Result<(), String> {
    let request = RequestBuilder::new(&format!("{}{}", get_server_url(), call.path_and_query))
        .method(call.method.parse().map_err(|_| format!("`{}` is no HTTP method", call.method))?)
        .header("content-type", &call.content_type)
        .header("accept", &call.accept);
    let request = with_headers(request).await;
    let request =
        if call.body.is_empty() { request.build() } else { request.body(js_sys::Uint8Array::from(&call.body[..])) };
    let reply = request.map_err(|error| error.to_string())?.send().await;
    let reply = reply.map_err(|error| format!("no reply came ({error}); it may still have run"))?;
    let status = if reply.redirected() { 302 } else { reply.status() };
    match Fate::of(status, |name| reply.headers().has(name)) {
        Fate::Succeeded => Ok(()),
        Fate::Erred => Err(match <ServerFnError>::de(reply.binary().await.unwrap_or_default().into()) {
            ServerFnError::ServerError(cause) => cause,
            _ => "the server function failed".to_owned(),
        }),
        Fate::Refused => Err(format!("the server refused it ({status})")),
        Fate::Unknown => Err("the server gave no clear answer; it may still have run".to_owned()),
    }
}

impl Usher {
    /// Counts up whenever a command has run for this user. Track it in a resource's source, and the view refetches.
    ///
    /// A command from this tab's chat counts at once. With a gateway, so does an outside agent's while the tab allows
    /// them, and otherwise within five seconds.
    pub fn commands_run(self) -> Signal<u64> {
        self.watchers.update_value(|watchers| *watchers += 1);
        on_cleanup(move || _ = self.watchers.try_update_value(|watchers| *watchers -= 1));
        self.commands_run.into()
    }

    pub(super) async fn run_command(
        self,
        turn: &Turn,
        proposed: Proposed,
        cancel: &CancelToken,
    ) -> Result<RunOutcome, RunError> {
        let argument = |(name, value): &(String, String)| self.say(Text::Argument.about(name).verbatim(value));
        let details = proposed.arguments.iter().map(argument).collect::<Vec<_>>().join(", ");
        let invoked =
            if details.is_empty() { Text::Ran } else { Text::RanWith }.about(&proposed.title).verbatim(&details);
        let node = Node { description: details, ..Node::command(&proposed.id, &proposed.title, proposed.effect) };
        let intent = Intent::new(node.clone(), Command::Click);
        let button = Rc::new(CommandButton { usher: self, node, proposed: Rc::new(proposed) });
        // A gateway rules on a command as it receives it, and runs it itself.
        let executor = Executor { overseer: None, ..self.executor(button) };
        let authority = Authority { via: Via::Chat, leave: Leave::Harmless { judged_harmless: None } };
        // Once it is sent it cannot be called back, so its reply is waited for even after a cancellation.
        if let Err(error) = async { executor.execute(intent, authority, cancel).await?.settling.await }.await {
            return RunOutcome::of_refusal(error);
        }
        let step =
            Step { invoked, observed: Some(Text::ServerAccepted.into()), saved: Saved::Unknown, is_a_change: true };
        turn.steps.update(|steps| steps.push(step));
        self.commands_run.try_update(|count| *count += 1);
        Ok(RunOutcome::stopped(Reason::Completed))
    }
}
