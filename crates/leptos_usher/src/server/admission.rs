//! Checks a request before its body is decoded: origin, caller, rate and size.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use axum::{
    Json,
    body::{Body, to_bytes},
    extract::Request,
    http::{HeaderValue, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use futures::{future::BoxFuture, lock::Mutex};
use governor::{
    DefaultKeyedRateLimiter, Quota, RateLimiter,
    clock::{Clock, DefaultClock},
};
use leptos::{
    prelude::{provide_context, use_context},
    server_fn::middleware::{BoxedService, Layer},
};
use sha2::{Digest, Sha256};
use usher_core::link::is_trusted_origin;

use super::{UsherServer, settings::Limits};
use crate::{ErrorCode, UsherError};

/// How long a client may take to send its body.
const BODY_TIMEOUT: Duration = Duration::from_secs(10);
/// Idle callers are dropped from the rate limiter after this many requests.
const SWEEP_EVERY: usize = 1_024;

pub(super) type Authenticate = Box<dyn Fn(Parts) -> BoxFuture<'static, Option<String>> + Send + Sync>;

/// The host's id for whoever is calling.
#[derive(Clone)]
pub(crate) struct Caller(String);

impl Caller {
    pub fn from_context() -> Result<Self, UsherError> {
        use_context().ok_or_else(unauthenticated)
    }

    /// The id may be a session secret, which scripts must not see.
    pub fn opaque_name(&self) -> String {
        format!("{:.32x}", Sha256::new().chain_update("usher:").chain_update(&self.0).finalize())
    }
}

fn unauthenticated() -> UsherError {
    UsherError::new(ErrorCode::Unauthenticated, "sign in first")
}

pub(super) struct Gatekeeper {
    authenticate: Authenticate,
    limits: Limits,
    limiter: DefaultKeyedRateLimiter<String>,
    requests: AtomicUsize,
}

impl Gatekeeper {
    pub fn new(authenticate: Authenticate, limits: Limits) -> Self {
        Self {
            authenticate,
            limiter: RateLimiter::keyed(Quota::per_second(limits.requests_per_second)),
            limits,
            requests: AtomicUsize::new(0),
        }
    }

    async fn admit(&self, request: Request) -> Result<Request, Refusal> {
        let (parts, body) = request.into_parts();
        self.check_origin(&parts)?;
        let user = (self.authenticate)(parts.clone()).await.ok_or_else(unauthenticated)?;
        self.check_rate(&user)?;
        provide_context(Caller(user));

        let limit = self.limits.max_body_bytes;
        let too_large = || UsherError::new(ErrorCode::TooLarge, format!("the body is larger than {limit} bytes"));
        if axum::body::HttpBody::size_hint(&body).lower() > limit as u64 {
            return Err(too_large().into());
        }
        let read = tokio::time::timeout(BODY_TIMEOUT, to_bytes(body, limit)).await;
        let bytes = read
            .map_err(|_| UsherError::new(ErrorCode::InvalidRequest, "the body took too long to arrive"))?
            .map_err(|_| too_large())?;
        Ok(Request::from_parts(parts, Body::from(bytes)))
    }

    fn check_origin(&self, request: &Parts) -> Result<(), UsherError> {
        let text = |name| request.headers.get(name).and_then(|value: &HeaderValue| value.to_str().ok());
        let host = text(header::HOST).or(request.uri.authority().map(|authority| authority.as_str()));
        let is_allowed =
            text(header::ORIGIN).is_some_and(|origin| is_trusted_origin(origin, host, &self.limits.allowed_origins));
        let refusal = || {
            UsherError::new(
                ErrorCode::ForbiddenOrigin,
                "the Origin header must be this server's, or one of `limits.allowed_origins`",
            )
        };
        is_allowed.then_some(()).ok_or_else(refusal)
    }

    fn check_rate(&self, user: &String) -> Result<(), Refusal> {
        if self.requests.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP_EVERY) {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(user).map_err(|not_until| Refusal {
            error: UsherError::new(
                ErrorCode::RateLimited,
                format!("the limit is {} requests a second", self.limits.requests_per_second),
            ),
            retry_after: Some(not_until.wait_time_from(DefaultClock::default().now())),
        })
    }
}

struct Refusal {
    error: UsherError,
    retry_after: Option<Duration>,
}

impl From<UsherError> for Refusal {
    fn from(error: UsherError) -> Self {
        Self { retry_after: (error.code == ErrorCode::Overloaded).then_some(Duration::ZERO), error }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.error.code {
            ErrorCode::InvalidRequest => StatusCode::BAD_REQUEST,
            ErrorCode::Unauthenticated => StatusCode::UNAUTHORIZED,
            ErrorCode::ForbiddenOrigin => StatusCode::FORBIDDEN,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::Misconfigured | ErrorCode::Network => StatusCode::INTERNAL_SERVER_ERROR,
            ErrorCode::DeciderFailed => StatusCode::BAD_GATEWAY,
            ErrorCode::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
            ErrorCode::Deadline => StatusCode::GATEWAY_TIMEOUT,
        };
        let retry_after = self.retry_after.map(|wait| [(header::RETRY_AFTER, HeaderValue::from(wait.as_secs() + 1))]);
        (status, retry_after, Json(self.error)).into_response()
    }
}

type ServerFunction = BoxedService<Request, Response>;

pub(crate) fn admission() -> impl Layer<Request, Response> {
    tower::layer::layer_fn(|function: ServerFunction| {
        let function = Arc::new(Mutex::new(function));
        tower::service_fn(move |request| {
            let function = function.clone();
            async move { Ok::<_, std::convert::Infallible>(call(&function, request).await.into_response()) }
        })
    })
}

async fn call(function: &Mutex<ServerFunction>, request: Request) -> Result<Response, Refusal> {
    let request = UsherServer::from_context()?.0.gatekeeper.admit(request).await?;
    let pending = function.lock().await.run(request);
    let response = pending.await;
    if response.status() != StatusCode::INTERNAL_SERVER_ERROR {
        return Ok(response);
    }
    // A server function sends every error as a 500, so the status is put right here.
    let body = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    Err(serde_json::from_slice(&body)
        .unwrap_or_else(|_| UsherError::new(ErrorCode::Misconfigured, "the server function failed"))
        .into())
}
