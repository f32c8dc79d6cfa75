//! The checks that a request passes, and passes again when it is approved.

use serde_json::Value;
use usher_core::{ActionError, Address, Command, Frame, Intent, Node};
use usher_link::messages::Order;

use super::{Request, consent::CUT_OFF};
use crate::{Gateway, Proposal, Ruling, Status, input, store::Session, terms::Terms, wire::Action};

/// A request that may run, perhaps after approval.
pub(super) struct Cleared {
    /// Its number is yet to be given.
    pub order: Order,
    pub ruling: Ruling,
    pub target: Action,
    pub input_schema: Option<Value>,
}

pub(super) struct Refusal {
    pub status: Status,
    pub reason: String,
    pub ruling: Option<Box<Ruling>>,
}

impl Refusal {
    pub fn new(status: Status, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into(), ruling: None }
    }
}

/// The control that a requester means.
pub(super) fn named<'a>(frame: &'a Frame, id: &str) -> Result<&'a Node, Refusal> {
    let carriers = frame.interactive().filter(|node| node.id == id || node.action_id.as_deref() == Some(id));
    match carriers.take(2).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(Refusal::new(Status::NotFound, "the frame has no such action or control")),
        _ => Err(Refusal::new(Status::NotFound, "several controls carry this action; name one by its node's id")),
    }
}

impl Gateway {
    /// The terms that a command on this control is held to.
    pub(super) fn terms(&self, target: &Node, command: Option<&Command>) -> Option<&Terms> {
        self.policy.terms(target).filter(|_| !command.is_some_and(Command::only_moves_the_focus))
    }

    /// In order: the target is unchanged and enabled, the input fits, the preconditions hold, and policy allows it.
    pub(super) async fn check(
        &self,
        session: &Session,
        request: &Request,
        (seen_at, seen): (Address, &Node),
        now: &Frame,
    ) -> Result<Cleared, Refusal> {
        let denied = |reason: String| Refusal::new(Status::Denied, reason);
        if session.is_cut_off && request.via.is_outside() {
            return Err(denied(CUT_OFF.to_owned()));
        }
        let terms = self.terms(seen, request.command.as_ref());
        let input = request.input.as_ref();
        let command = request.command.clone().map_or_else(|| input::command(seen, terms.is_some(), input), Ok);
        let intent =
            Intent { target: seen.clone(), command: command.clone().unwrap_or(Command::Click), seen_at: Some(seen_at) };
        let target = intent.find_usable(now).map_err(|error| match error {
            ActionError::Stale(_) => Refusal::new(Status::StaleFrame, error.to_string()),
            ActionError::Disabled => Refusal::new(Status::Disabled, error.to_string()),
            _ => denied(error.to_string()),
        })?;
        let command = command.map_err(|reason| denied(reason.to_owned()))?;
        terms.map_or(Ok(()), |terms| terms.check_input(input)).map_err(denied)?;
        let input_schema = terms.and_then(|terms| terms.contract.input_schema.clone());
        // A schema that is open to other properties would otherwise be got round with one of a field's own three.
        let is_declared = |name| input_schema.as_ref().is_none_or(|schema| input::declares(schema, name));
        if request.command.is_none()
            && input.is_some_and(Value::is_object)
            && input::property_of(&command).is_some_and(|(name, _)| !is_declared(name))
        {
            return Err(denied("the input has a property that the field's contract does not declare".to_owned()));
        }
        let preconditions = terms.map(|terms| terms.contract.preconditions.clone()).unwrap_or_default();
        if let Some(unmet) = preconditions.iter().find(|condition| !condition.holds(now)) {
            return Err(denied(format!("a precondition does not hold: {unmet}")));
        }

        // An outside agent's key is held to the field's contract, whichever key it is.
        let judged = if terms.is_some() && command.only_moves_the_focus() { &Command::Click } else { &command };
        let (risk, consent) = self.policy.assess(target, judged, now);
        let proposal = Proposal {
            tenant: session.tenant.clone(),
            user: session.owner.clone(),
            actor: request.actor.clone(),
            via: request.via,
            action_id: terms.map_or(&target.id, |terms| &terms.contract.id).clone(),
            target: target.clone(),
            input: request.input.clone(),
            risk,
        };
        let mut ruling = self.policy.rule(proposal, &command, &now.context.view, consent, request.confirmed).await;
        let (_, secrets) = self.redacted(input, input_schema.as_ref());
        ruling.reason = ruling.reason.map(|reason| secrets.message(&reason));
        if !ruling.allow {
            let reason = ruling.reason.clone().unwrap_or_default();
            return Err(Refusal { ruling: Some(Box::new(ruling)), ..denied(reason) });
        }
        let order = Order {
            action: 0,
            actor: request.actor.clone(),
            via: request.via,
            route: now.route.clone(),
            query_digest: now.query_digest,
            target: target.clone(),
            command,
            input: input::for_the_page(input, input_schema.as_ref(), target),
            preconditions,
        };
        let mut target = Action::of(target, now, &self.policy);
        // Otherwise the trace would say that the action itself had completed.
        if terms.is_none() && order.command.only_moves_the_focus() {
            target.id += ":focus";
        }
        Ok(Cleared { order, ruling, target, input_schema })
    }
}
