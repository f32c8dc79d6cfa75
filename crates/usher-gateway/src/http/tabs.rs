//! The routes that the app's own pages call, under the host's login. All are checked for their origin.

use axum::{
    Json, Router,
    extract::{FromRequestParts, State, WebSocketUpgrade, ws::rejection::WebSocketUpgradeRejection},
    http::{HeaderName, HeaderValue, header, request::Parts},
    response::Response,
    routing::{any, post},
};
use usher_link::{
    messages::{Admission, Answer, CutOff, InboxEntry, Invoke, KeyName, OwnKey, Petition, Receipt, Reported},
    socket_headers,
};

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
        .route("/keys", post(keys))
        .route("/add-key", post(add_key))
        .route("/revoke-key", post(revoke_key))
}

async fn socket(
    State(gateway): State<Gateway>,
    mut request: Parts,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    restore_headers(&mut request);
    let SignedIn(login) = SignedIn::from_request_parts(&mut request, &gateway).await?;
    let upgrade = upgrade.map_err(|rejection| GatewayError::Invalid(rejection.body_text()))?;
    let place = gateway
        .tabs
        .room
        .clone()
        .try_acquire_owned()
        .map_err(|_| GatewayError::TooMany("too many tabs are connected"))?;
    let upgrade = upgrade
        .protocols([socket_headers::PROTOCOL])
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES);
    Ok(upgrade.on_upgrade(move |socket| async move {
        let _held = (place, gateway.background.token());
        serve_socket(gateway, login, request, socket).await;
    }))
}

/// Puts the host's headers where its `login` hook looks for them.
fn restore_headers(request: &mut Parts) {
    let offered = request.headers.get(header::SEC_WEBSOCKET_PROTOCOL).and_then(|offered| offered.to_str().ok());
    for (name, value) in socket_headers::unpack(offered.unwrap_or_default()) {
        if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) {
            request.headers.entry(name).or_insert(value);
        }
    }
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

async fn keys(State(gateway): State<Gateway>, SignedIn(login): SignedIn) -> Result<Json<Vec<OwnKey>>> {
    gateway.own_keys(&login).await.map(Json)
}

async fn add_key(
    State(gateway): State<Gateway>,
    SignedIn(login): SignedIn,
    JsonBody(key): JsonBody<KeyName>,
) -> Result<Json<String>> {
    gateway.add_own_key(&login, &key.name).await.map(Json)
}

async fn revoke_key(
    State(gateway): State<Gateway>,
    SignedIn(login): SignedIn,
    JsonBody(key): JsonBody<KeyName>,
) -> Result<Json<()>> {
    gateway.revoke_own_key(&login, &key.name).await.map(Json)
}
