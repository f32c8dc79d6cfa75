//! A goal in plain words from an outside agent. The tab's own loop chooses each step, which passes the gate as that agent's.

use serde::{Deserialize, Serialize};
use serde_json::json;
use usher_core::Via;
use usher_link::messages::{Admission, Petition};

use super::enter::Retry;
use crate::{
    Caller, Gateway, Scope,
    error::{GatewayError, Result},
    ids,
    tabs::{Job, Reply},
    wire::{AskRequest, AskResult},
};

/// An errand travels between replicas in one notification, which holds 8,000 bytes.
const MAX_GOAL_BYTES: usize = 1_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Errand {
    pub goal: String,
    pub via: Via,
    pub(super) actor: String,
    pub(super) key: Option<String>,
    /// Its first step uses this up.
    retry: Option<Retry>,
}

impl Gateway {
    pub(crate) async fn ask(&self, via: Via, caller: &Caller, asked: AskRequest) -> Result<AskResult> {
        caller.require(Scope::Request)?;
        let AskRequest { goal, session_id, idempotency_key } = asked;
        if goal.trim().is_empty() || goal.len() > MAX_GOAL_BYTES {
            return Err(GatewayError::Invalid(format!("`goal` must have from 1 to {MAX_GOAL_BYTES} bytes")));
        }
        idempotency_key.iter().try_for_each(|key| ids::check_name("the idempotency key", key))?;
        let retry = idempotency_key.map(|key| Retry {
            id: ids::digest(&json!([caller.tenant, caller.actor, key]).to_string()),
            fingerprint: ids::digest(&json!([key, goal]).to_string()),
        });
        let Some(session) = self.readable(caller, session_id.as_deref()).await? else { return Ok(AskResult::no_tab()) };
        let errand = Errand { goal, via, actor: caller.actor.clone(), key: caller.key.clone(), retry };
        let gateway = self.clone();
        self.to_the_end(async move {
            let _turn = gateway.take_turn(&session).await?;
            if gateway.has_begun(errand.retry.as_ref()).await? {
                return Ok(AskResult::repeated());
            }
            Ok(match gateway.call(&session, Job::Errand(Box::new(errand)), gateway.settings.action_time()).await {
                Reply::Asked(result) => *result,
                Reply::Undelivered => AskResult::no_tab(),
                _ => AskResult::unknown(),
            })
        })
        .await
    }

    async fn has_begun(&self, retry: Option<&Retry>) -> Result<bool> {
        let Some(retry) = retry else { return Ok(false) };
        match self.store.retry(&retry.id).await? {
            Some((fingerprint, ..)) if fingerprint != retry.fingerprint => Err(GatewayError::KeyReused),
            earlier => Ok(earlier.is_some()),
        }
    }

    pub(crate) async fn admit_step(
        &self,
        session: &str,
        errand: &Errand,
        petition: Petition,
        is_first: bool,
    ) -> Result<Admission> {
        if let Some(key) = &errand.key
            && !self.store.is_live_key(key).await?
        {
            return Err(GatewayError::WrongKey);
        }
        let session = self.store.session(session).await?.ok_or(GatewayError::NotFound("there is no such session"))?;
        self.admit(&session, petition, Some(errand), errand.retry.as_ref().filter(|_| is_first)).await
    }
}
