//! Requests: from an outside agent, or from the tab itself.

use std::time::Duration;

use serde_json::json;
use usher_core::Via;
use usher_link::messages::{Admission, Invoke, Petition};

use super::{
    Errand, Request,
    enter::{Entered, Frames, Retry},
};
use crate::{
    ActionRequest, ActionResult, Caller, Gateway, Login, Scope, Status,
    error::{GatewayError, Result},
    ids::{self, Kind},
    input,
    store::{Session, Stored},
    time,
};

const RETRY_POLL: Duration = Duration::from_millis(50);

impl Gateway {
    /// Requests an action for an agent that the host runs itself, as `POST /actions/request` does for a key.
    pub async fn request(&self, caller: &Caller, request: ActionRequest) -> Result<ActionResult> {
        if !request.then.is_empty() {
            return Err(GatewayError::Invalid("`then` is for HTTP and MCP; request each action by itself".to_owned()));
        }
        self.request_via(Via::Host, caller, request).await
    }

    pub(super) async fn request_via(&self, via: Via, caller: &Caller, asked: ActionRequest) -> Result<ActionResult> {
        caller.require(Scope::Request)?;
        asked.check_limits()?;
        let (gateway, caller) = (self.clone(), caller.clone());
        self.to_the_end(async move { gateway.serve(via, &caller, asked, false).await }).await
    }

    async fn serve(&self, via: Via, caller: &Caller, asked: ActionRequest, confirmed: bool) -> Result<ActionResult> {
        let ActionRequest { action_id, frame_id, input, idempotency_key, then, .. } = asked;
        let retry = idempotency_key.map(|key| Retry {
            id: ids::digest(&json!([caller.tenant, caller.actor, key]).to_string()),
            fingerprint: then
                .iter()
                .fold(ids::digest(&json!([key, action_id, frame_id, input]).to_string()), |digest, next| {
                    ids::digest(&json!([digest, next.action_id, next.input]).to_string())
                }),
        });
        if let Some(result) = self.earlier_result(retry.as_ref()).await? {
            return Ok(result);
        }
        let (actor, key, patron) = (caller.actor.clone(), caller.key.clone(), caller.patron().map(str::to_owned));
        let request = Request {
            actor,
            key,
            via,
            action_id,
            command: None,
            input,
            confirmed,
            is_private: via.is_in_tab(),
            patron,
        };
        let (frame_id, catalogue) = (frame_id.unwrap_or_default(), self.catalogue_with(&request.action_id));
        let session = match catalogue {
            Some(catalogue) => Some(self.command_session(catalogue, caller, via, &frame_id).await?),
            None => self.session_of(caller, &frame_id).await?,
        };
        let Some(session) = session else {
            return Ok(ActionResult::unrecorded(Status::NoFrame, &request.action_id, "no tab allows outside agents"));
        };

        let _turn = self.take_turn(&session).await?;
        if let Some(result) = self.earlier_result(retry.as_ref()).await? {
            return Ok(result);
        }
        self.store.check_room(&session.tenant, &session.owner, via.is_outside()).await?;
        // The user may have cut agents off while this waited for its turn.
        let session = self.store.session(&session.id).await?.unwrap_or(session);
        let now = self.present(&session, &request).await?;
        let seen = if catalogue.is_some() {
            now.clone()
        } else {
            self.store.frame_for(caller, &session.id, &frame_id).await?
        };
        let frames = Frames { seen: seen.as_ref(), now: now.as_ref() };
        let action = match self.enter(&session, request, frames, retry.as_ref()).await? {
            Entered::Repeat | Entered::NeedsInput => {
                return self.earlier_result(retry.as_ref()).await?.ok_or(GatewayError::KeyReused);
            }
            Entered::Refused(action) => action,
            Entered::Held(action) => {
                self.nudge(&session);
                action
            }
            Entered::Running(action) => self.run(&session, *action).await?,
        };
        let result = self.result(&session.id, action).await?;
        let id = |stored: Option<Stored>| stored.map(|stored| stored.reference.id);
        Ok(ActionResult { frame_id: result.frame_id.or(id(now)), frame_seen_id: id(seen), ..result })
    }

    /// The session that a frame's id names, or else the default one, in which the request will be found stale.
    async fn session_of(&self, caller: &Caller, frame_id: &str) -> Result<Option<Session>> {
        let named = Kind::Frame.parse(frame_id).map_or("", |(session, _)| session);
        match self.store.session(named).await?.filter(|session| caller.sees(session)) {
            Some(session) => Ok(Some(session)),
            None => self.store.default_session(caller).await,
        }
    }

    /// A command from the chat, under its user's login.
    pub(crate) async fn invoke(&self, login: Login, Invoke { id, input, confirmed }: Invoke) -> Result<ActionResult> {
        let unknown = GatewayError::NotFound("the gateway has no such command");
        self.catalogue_with(&id).ok_or(unknown)?;
        let (gateway, asked) = (self.clone(), ActionRequest::command(id).input(input));
        asked.check_limits()?;
        self.to_the_end(async move { gateway.serve(Via::Chat, &login.into(), asked, confirmed).await }).await
    }

    /// What the first request with this key came to, once it has stopped running.
    async fn earlier_result(&self, retry: Option<&Retry>) -> Result<Option<ActionResult>> {
        let Some(retry) = retry else { return Ok(None) };
        let Some((fingerprint, session, action)) = self.store.retry(&retry.id).await? else { return Ok(None) };
        if fingerprint != retry.fingerprint {
            return Err(GatewayError::KeyReused);
        }
        let patience = time::after(self.settings.action_time());
        loop {
            let result = self.result(&session, action).await?;
            if result.status != Status::Running || time::now() > patience {
                return Ok(Some(result));
            }
            tokio::time::sleep(RETRY_POLL).await;
        }
    }

    /// A request that the chat, the runtime or WebMCP makes in a tab. The tab runs it and reports back.
    pub(crate) async fn petition(&self, login: &Login, petition: Petition) -> Result<Admission> {
        if !petition.via.is_in_tab() {
            return Err(GatewayError::Invalid("a tab's request comes from its chat, its runtime or WebMCP".to_owned()));
        }
        let session = self.store.own_session(&petition.session, login).await?;
        self.admit(&session, petition, None, None).await
    }

    /// The request is the tab's own user's, unless it is a step of an errand.
    pub(super) async fn admit(
        &self,
        session: &Session,
        Petition { via, frame, target, command, input, confirmed, .. }: Petition,
        errand: Option<&Errand>,
        retry: Option<&Retry>,
    ) -> Result<Admission> {
        ids::check_name("the target", &target)?;
        input.iter().try_for_each(|input| input::check_size("`input`", input))?;
        let via = errand.map_or(via, |errand| errand.via);
        self.store.check_room(&session.tenant, &session.owner, via.is_outside()).await?;
        let frame = self.store.put_frame(&session.id, frame, !session.is_open).await?;
        let request = Request {
            actor: errand.map_or(&session.owner, |errand| &errand.actor).clone(),
            key: errand.and_then(|errand| errand.key.clone()),
            via,
            action_id: target,
            command,
            input,
            confirmed: confirmed && errand.is_none(),
            is_private: !session.is_open,
            // It is the tab that chooses an errand's steps.
            patron: errand.map(|_| session.owner.clone()),
        };
        Ok(match self.enter(session, request, Frames { seen: Some(&frame), now: Some(&frame) }, retry).await? {
            Entered::Running(action) => Admission::Run(Box::new(action.order)),
            Entered::Held(action) => Admission::Wait { action, approval_id: Kind::Approval.id(&session.id, action) },
            Entered::Refused(action) => Admission::Refused(self.result(&session.id, action).await?.receipt()),
            Entered::NeedsInput => Admission::NeedsInput,
            Entered::Repeat => return Err(GatewayError::KeyReused),
        })
    }
}
