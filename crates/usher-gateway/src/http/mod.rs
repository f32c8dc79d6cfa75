//! The routes.

mod agents;
mod callers;
mod extract;
mod openapi;
mod tabs;

use axum::{
    Json, Router,
    extract::{Request, State},
    http::{HeaderName, Method, StatusCode, header},
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Response},
    routing::get,
};
use serde_json::Value;
use tower_http::cors::CorsLayer;

use crate::{
    Gateway, GatewayError,
    error::{LacksAScope, Result},
    oauth::METADATA_PATH,
};

const MCP_HEADERS: [&str; 5] = ["last-event-id", "mcp-method", "mcp-name", "mcp-protocol-version", "mcp-session-id"];
const API_KEY: HeaderName = HeaderName::from_static("x-geometra-api-key");
const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");

pub(crate) fn router<S: Clone + Send + Sync + 'static>(gateway: &Gateway) -> Router<S> {
    let origins =
        gateway.settings.allowed_origins.iter().map(|listed| listed.trim_end_matches('/').to_ascii_lowercase());
    let cors = CorsLayer::new()
        .allow_origin(origins.filter_map(|origin| origin.parse().ok()).collect::<Vec<_>>())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(
            [header::AUTHORIZATION, header::CONTENT_TYPE, API_KEY, IDEMPOTENCY_KEY]
                .into_iter()
                .chain(MCP_HEADERS.map(HeaderName::from_static))
                .collect::<Vec<_>>(),
        )
        .expose_headers([header::WWW_AUTHENTICATE, header::RETRY_AFTER]);
    let router = agents::router().nest("/tab", tabs::router());
    #[cfg(feature = "mcp")]
    let router = router.route("/mcp", crate::mcp::route(gateway));
    router
        .fallback(async || GatewayError::NotFound("there is no such route"))
        .method_not_allowed_fallback(async || GatewayError::NotFound("the route does not take this method"))
        .layer(cors)
        .route(METADATA_PATH, get(metadata).layer(CorsLayer::permissive()))
        .layer(from_fn_with_state(gateway.clone(), finish_reply))
        .with_state(gateway.clone())
}

async fn metadata(State(gateway): State<Gateway>) -> Result<Json<Value>> {
    gateway
        .oauth
        .as_ref()
        .map(|oauth| Json(oauth.metadata()))
        .ok_or(GatewayError::NotFound("the gateway takes no OAuth tokens"))
}

async fn finish_reply(State(gateway): State<Gateway>, request: Request, next: Next) -> Response {
    let is_preflight = request.method() == Method::OPTIONS;
    let reply = next.run(request).await;
    let status = if is_preflight { StatusCode::NO_CONTENT } else { reply.status() };
    let lacks_a_scope = reply.extensions().get::<LacksAScope>().is_some();
    let oauth = gateway.oauth.as_ref().filter(|_| lacks_a_scope || status == StatusCode::UNAUTHORIZED);
    let challenge = oauth.and_then(|oauth| Some([(header::WWW_AUTHENTICATE, oauth.challenge(lacks_a_scope)?)]));
    (status, [(header::CACHE_CONTROL, "no-store")], challenge, reply).into_response()
}
