//! The routes. Every refusal is `{"error": "…"}`.

mod agents;
mod doorman;
mod extract;
mod openapi;
mod tabs;

use axum::{
    Json, Router,
    extract::Request,
    http::{HeaderName, Method, StatusCode, header},
    middleware::{Next, from_fn},
    response::{IntoResponse, Response},
};
use serde_json::json;
use tower_http::cors::CorsLayer;

pub(crate) use self::doorman::{Doorman, LoginHook};
use crate::{Gateway, GatewayError};

const API_KEY: HeaderName = HeaderName::from_static("x-geometra-api-key");
const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");

pub(crate) fn router<S: Clone + Send + Sync + 'static>(gateway: &Gateway) -> Router<S> {
    let cors = CorsLayer::new()
        .allow_origin(gateway.doorman.origins.clone())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE, API_KEY, IDEMPOTENCY_KEY]);
    let router = agents::router().nest("/tab", tabs::router());
    #[cfg(feature = "mcp")]
    let router = router.route("/mcp", crate::mcp::route(gateway));
    router
        .fallback(async || GatewayError::NotFound("there is no such route"))
        .method_not_allowed_fallback(async || {
            (StatusCode::NOT_FOUND, Json(json!({ "error": "the route does not take this method" })))
        })
        .layer(cors)
        .layer(from_fn(finish_reply))
        .with_state(gateway.clone())
}

async fn finish_reply(request: Request, next: Next) -> Response {
    let is_preflight = request.method() == Method::OPTIONS;
    let reply = next.run(request).await;
    let status = if is_preflight { StatusCode::NO_CONTENT } else { reply.status() };
    (status, [(header::CACHE_CONTROL, "no-store")], reply).into_response()
}
