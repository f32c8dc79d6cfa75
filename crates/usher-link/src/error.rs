//! How the server refuses, whichever of its routes was called.

use serde::{Deserialize, Serialize};

/// The kind of a refusal. Each has one HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// 400: the body is not a valid request.
    InvalidRequest,
    /// 401: the host does not know the caller.
    Unauthenticated,
    /// 403: the caller may not do this.
    Forbidden,
    /// 403: the request comes from another origin.
    ForbiddenOrigin,
    /// 404: there is no such thing, or it is somebody else's.
    NotFound,
    /// 409: an idempotency key was used for another request.
    Conflict,
    /// 413: the body, a text or a list is past its limit.
    TooLarge,
    /// 429: the caller is past the rate limit.
    RateLimited,
    /// 500: the server is not set up for Usher.
    Misconfigured,
    /// 500: the server failed. The cause is in its log.
    Internal,
    /// 502: the model failed, or its answer was malformed.
    DeciderFailed,
    /// 503: too many decisions are waiting.
    Overloaded,
    /// 503: the store cannot be used, or the server is stopping.
    Unavailable,
    /// 504: no answer came in time.
    Deadline,
    /// 507: the store is at one of its quotas.
    StoreFull,
    /// The server could not be reached, or its reply is not Usher's.
    Network,
}

/// Why a request was not served. It is the JSON body of every refusal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct UsherError {
    /// The kind.
    pub code: ErrorCode,
    /// The cause, for a person.
    pub message: String,
}

impl UsherError {
    /// A refusal of this kind.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

#[cfg(feature = "server-fn")]
impl server_fn::error::FromServerFnError for UsherError {
    type Encoder = server_fn::codec::JsonEncoding;

    fn from_server_fn_error(error: server_fn::error::ServerFnErrorErr) -> Self {
        use server_fn::error::ServerFnErrorErr::{Args, Deserialization, Request};
        match error {
            Request(cause) => Self::new(ErrorCode::Network, format!("the server could not be reached: {cause}")),
            // The browser reads replies, and the server reads requests.
            Deserialization(_) if cfg!(target_arch = "wasm32") => Self::new(
                ErrorCode::Network,
                "the reply is not Usher's; check that the server has leptos_usher's `ssr` feature and serves /api/usher",
            ),
            Args(cause) | Deserialization(cause) => {
                Self::new(ErrorCode::InvalidRequest, format!("the body is not a valid request: {cause}"))
            }
            error => Self::new(ErrorCode::Misconfigured, error.to_string()),
        }
    }
}
