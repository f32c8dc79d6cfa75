//! The routes.

mod agents;
mod callers;
mod extract;
mod openapi;
mod tabs;

use axum::{
    Router,
    extract::Request,
    http::{HeaderName, Method, StatusCode, header},
    middleware::{Next, from_fn},
    response::{IntoResponse, Response},
};
use tower_http::cors::CorsLayer;

use crate::{Gateway, GatewayError};

const API_KEY: HeaderName = HeaderName::from_static("x-geometra-api-key");
const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");

pub(crate) fn router<S: Clone + Send + Sync + 'static>(gateway: &Gateway) -> Router<S> {
    let origins =
        gateway.settings.allowed_origins.iter().map(|listed| listed.trim_end_matches('/').to_ascii_lowercase());
    let cors = CorsLayer::new()
        .allow_origin(origins.filter_map(|origin| origin.parse().ok()).collect::<Vec<_>>())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE, API_KEY, IDEMPOTENCY_KEY]);
    let router = agents::router().nest("/tab", tabs::router());
    #[cfg(feature = "mcp")]
    let router = router.route("/mcp", crate::mcp::route(gateway));
    router
        .fallback(async || GatewayError::NotFound("there is no such route"))
        .method_not_allowed_fallback(async || GatewayError::NotFound("the route does not take this method"))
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
