//! How the endpoint refuses.

use leptos::server_fn::{
    codec::JsonEncoding,
    error::{FromServerFnError, ServerFnErrorErr},
};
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
    /// 403: the request comes from another origin.
    ForbiddenOrigin,
    /// 413: the body, a text or a list is past its limit.
    TooLarge,
    /// 429: the caller is past the rate limit.
    RateLimited,
    /// 500: the server is not set up for Usher.
    Misconfigured,
    /// 502: the model failed, or its answer was malformed.
    DeciderFailed,
    /// 503: too many decisions are waiting.
    Overloaded,
    /// 504: no answer came in time.
    Deadline,
    /// The server could not be reached, or its reply is not Usher's.
    Network,
}

/// Why there is no decision. It is the JSON body of every refusal.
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
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl FromServerFnError for UsherError {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        match error {
            ServerFnErrorErr::Args(cause) | ServerFnErrorErr::Deserialization(cause) => {
                Self::new(ErrorCode::InvalidRequest, format!("the body is not a valid request: {cause}"))
            }
            error => Self::new(ErrorCode::Misconfigured, error.to_string()),
        }
    }
}
