//! An outside agent's request, which may name several actions. Each passes the gate by itself.

use serde_json::json;
use usher_core::Via;

use crate::{
    ActionRequest, ActionResult, Caller, Gateway, Status,
    error::{GatewayError, Result},
    ids,
    wire::{ActionReply, FollowUp},
};

const MAX_FOLLOW_UPS: usize = 15;

impl Gateway {
    pub(crate) async fn serve_agent(&self, via: Via, caller: &Caller, mut first: ActionRequest) -> Result<ActionReply> {
        let (format, find, then) = (first.format, first.find.take(), first.then.clone());
        if then.len() > MAX_FOLLOW_UPS {
            return Err(GatewayError::Invalid(format!("`then` has more than {MAX_FOLLOW_UPS} actions")));
        }
        let request = |(place, FollowUp { action_id, input })| {
            let idempotency_key =
                first.idempotency_key.as_ref().map(|key| ids::digest(&json!([key, place]).to_string()));
            ActionRequest { action_id, input, idempotency_key, then: Vec::new(), ..first.clone() }
        };
        let rest: Vec<ActionRequest> = then.into_iter().enumerate().map(request).collect();
        rest.iter().try_for_each(ActionRequest::check_limits)?;

        let (mut result, mut completed) = (self.request_via(via, caller, first).await?, 0);
        for next in &rest {
            if result.status != Status::Completed {
                break;
            }
            completed += 1;
            // An error would read as though nothing had been done.
            result = self.request_via(via, caller, next.clone()).await.unwrap_or_else(|error| {
                let status = if error.is_ours() { Status::Unknown } else { Status::Failed };
                ActionResult::unrecorded(status, &next.action_id, &error.public_message())
            });
        }
        let completed_before = (!rest.is_empty() && result.status != Status::Completed).then_some(completed);
        Ok(ActionReply { completed_before, ..self.reply(caller, result, format, find.as_deref()).await? })
    }
}
