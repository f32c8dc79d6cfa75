//! The routes for outside agents. Each is added together with its description, so the two cannot part.

use axum::{Json, Router, extract::State, http::HeaderMap};
use schemars::JsonSchema;
use serde::Serialize;
use usher_core::Via;

use super::{
    IDEMPOTENCY_KEY,
    extract::{JsonBody, Query},
    openapi::Api,
};
use crate::{
    ActionRequest, Caller, Gateway, GatewayError, Paging, Scope,
    error::Result,
    reading::Extent,
    wire::{
        ActionReply, AnswerRequest, ApprovalPage, AskRequest, AskResult, ListQuery, Look, LookQuery, ReplayPage,
        SessionPage, TracePage,
    },
};

#[derive(Serialize, JsonSchema)]
struct Health {
    ok: bool,
}

pub(super) fn router() -> Router<Gateway> {
    let look = |extent| {
        async move |State(gateway): State<Gateway>, caller: Caller, Query(query): Query<LookQuery>| {
            gateway.look(&caller, query, extent).await.map(Json)
        }
    };
    let (read, request, approve) = (Some(Scope::Read), Some(Scope::Request), Some(Scope::Approve));
    Api::default()
        .get::<(), Health, _>("/health", None, "Whether the gateway is up, and can write to its store", health)
        .get::<LookQuery, Look, _>("/frame", read, "A tab's current frame", look(Extent::Frame))
        .get::<LookQuery, Look, _>(
            "/inspect",
            read,
            "The frame, its geometry and actions, and pending approvals",
            look(Extent::Everything),
        )
        .get::<LookQuery, Look, _>(
            "/actions",
            read,
            "The frame's business actions, and pending approvals",
            look(Extent::Actions),
        )
        .post::<ActionRequest, ActionReply, _>(
            "/actions/request",
            request,
            "Requests an action. Every outcome is a 200",
            request_action,
        )
        .post::<AnswerRequest, ActionReply, _>(
            "/actions/approve",
            approve,
            "Approves or denies a pending action",
            answer,
        )
        .post::<AskRequest, AskResult, _>(
            "/ask",
            request,
            "Works toward a goal in plain words. It also needs `read`",
            ask,
        )
        .get::<ListQuery, ApprovalPage, _>("/approvals", approve, "The pending approvals of every tab", approvals)
        .get::<ListQuery, SessionPage, _>("/sessions", read, "The tabs, most recently active first", sessions)
        .get::<Paging, TracePage, _>("/trace", read, "A page of a tab's events", trace)
        .get::<Paging, ReplayPage, _>("/replay", read, "A page of a tab's requests, with their frames", replay)
        .finish("/openapi.json")
}

async fn health(State(gateway): State<Gateway>) -> Result<Json<Health>> {
    gateway.store.check_writable().await.map(|()| Json(Health { ok: true }))
}

async fn request_action(
    State(gateway): State<Gateway>,
    caller: Caller,
    headers: HeaderMap,
    JsonBody(mut request): JsonBody<ActionRequest>,
) -> Result<Json<ActionReply>> {
    request.idempotency_key = idempotency_key(&headers)?.or(request.idempotency_key);
    gateway.serve_agent(Via::Http, &caller, request).await.map(Json)
}

async fn ask(
    State(gateway): State<Gateway>,
    caller: Caller,
    headers: HeaderMap,
    JsonBody(mut request): JsonBody<AskRequest>,
) -> Result<Json<AskResult>> {
    request.idempotency_key = idempotency_key(&headers)?.or(request.idempotency_key);
    gateway.ask(Via::Http, &caller, request).await.map(Json)
}

fn idempotency_key(headers: &HeaderMap) -> Result<Option<String>> {
    let key = headers.get(IDEMPOTENCY_KEY).map(|key| key.to_str().map(str::to_owned)).transpose();
    key.map_err(|_| GatewayError::Invalid("the idempotency key must be ASCII".to_owned()))
}

async fn answer(
    State(gateway): State<Gateway>,
    caller: Caller,
    JsonBody(answer): JsonBody<AnswerRequest>,
) -> Result<Json<ActionReply>> {
    let result = gateway.answer(&caller, &answer.approval_id, answer.approved).await?;
    gateway.reply(&caller, result, answer.format, None).await.map(Json)
}

async fn approvals(
    State(gateway): State<Gateway>,
    caller: Caller,
    Query(query): Query<ListQuery>,
) -> Result<Json<ApprovalPage>> {
    caller.require(Scope::Approve)?;
    Ok(Json(ApprovalPage { pending_approvals: gateway.pending(&caller, &query).await?, tenant: caller.tenant }))
}

async fn sessions(
    State(gateway): State<Gateway>,
    caller: Caller,
    Query(query): Query<ListQuery>,
) -> Result<Json<SessionPage>> {
    Ok(Json(SessionPage { sessions: gateway.list_sessions(&caller, &query).await?, tenant: caller.tenant }))
}

async fn trace(
    State(gateway): State<Gateway>,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> Result<Json<TracePage>> {
    gateway.trace(&caller, paging).await.map(Json)
}

async fn replay(
    State(gateway): State<Gateway>,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> Result<Json<ReplayPage>> {
    Ok(Json(ReplayPage { replay: gateway.replay(&caller, paging).await?, tenant: caller.tenant }))
}
