//! The routes that the app's own pages call, under the host's login. All are checked for their origin.

use axum::{
    Json, Router,
    extract::{State, WebSocketUpgrade, ws::rejection::WebSocketUpgradeRejection},
    http::request::Parts,
    response::Response,
    routing::{any, post},
};
use usher_link::messages::{Admission, Answer, CutOff, InboxEntry, Invoke, Petition, Receipt, Reported};

use super::{callers::SignedIn, extract::JsonBody};
use crate::{
    Caller, Gateway, GatewayError,
    error::Result,
    tabs::{MAX_MESSAGE_BYTES, serve_socket},
    wire::ListQuery,
};

/// The library's default is 128 kB for every socket, idle or not.
const READ_BUFFER_BYTES: usize = 4 << 10;

pub(super) fn router() -> Router<Gateway> {
    Router::new()
        .route("/socket", any(socket))
        .route("/request", post(request))
        .route("/report", post(report))
        .route("/command", post(command))
        .route("/changes", post(changes))
        .route("/cut-off", post(cut_off))
        .route("/let-in", post(let_in))
        .route("/inbox", post(inbox))
        .route("/answer", post(answer))
}

async fn socket(
    State(gateway): State<Gateway>,
    SignedIn(login): SignedIn,
    request: Parts,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let upgrade = upgrade.map_err(|rejection| GatewayError::Invalid(rejection.body_text()))?;
    let place = gateway
        .tabs
        .room
        .clone()
        .try_acquire_owned()
        .map_err(|_| GatewayError::TooMany("too many tabs are connected"))?;
    let upgrade = upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES);
    Ok(upgrade.on_upgrade(move |socket| async move {
        let _held = (place, gateway.background.token());
        serve_socket(gateway, login, request, socket).await;
    }))
}

async fn request(
    State(gateway): State<Gateway>,
    SignedIn(login): SignedIn,
    JsonBody(petition): JsonBody<Petition, MAX_MESSAGE_BYTES>,
) -> Result<Json<Admission>> {
    gateway.petition(&login, petition).await.map(Json)
}

async fn report(
    State(gateway): State<Gateway>,
    SignedIn(login): SignedIn,
    JsonBody(Reported { session, action, report }): JsonBody<Reported, MAX_MESSAGE_BYTES>,
) -> Result<Json<Receipt>> {
    let session = gateway.store.own_session(&session, &login).await?;
    gateway.finish(&session.id, action, report).await?;
    Ok(Json(gateway.result(&session.id, action).await?.receipt()))
}

async fn command(
    State(gateway): State<Gateway>,
    SignedIn(login): SignedIn,
    JsonBody(invoke): JsonBody<Invoke>,
) -> Result<Json<Receipt>> {
    Ok(Json(gateway.invoke(login, invoke).await?.receipt()))
}

async fn changes(State(gateway): State<Gateway>, SignedIn(login): SignedIn) -> Result<Json<i64>> {
    gateway.command_count(&login).await.map(Json)
}

async fn cut_off(
    State(gateway): State<Gateway>,
    SignedIn(login): SignedIn,
    JsonBody(CutOff { session }): JsonBody<CutOff>,
) -> Result<Json<()>> {
    gateway.cut_off(&login, &gateway.store.own_session(&session, &login).await?).await.map(Json)
}

async fn let_in(State(gateway): State<Gateway>, SignedIn(login): SignedIn) -> Result<Json<()>> {
    gateway.let_in(&login).await.map(Json)
}

async fn inbox(State(gateway): State<Gateway>, SignedIn(login): SignedIn) -> Result<Json<Vec<InboxEntry>>> {
    let caller = Caller::from(login);
    let pending = gateway.pending(&caller, &ListQuery::default()).await?;
    Ok(Json(pending.into_iter().map(|approval| approval.for_inbox(&caller)).collect()))
}

async fn answer(
    State(gateway): State<Gateway>,
    SignedIn(login): SignedIn,
    JsonBody(answer): JsonBody<Answer>,
) -> Result<Json<Receipt>> {
    Ok(Json(gateway.answer(&login.into(), &answer.approval_id, answer.approved).await?.receipt()))
}
