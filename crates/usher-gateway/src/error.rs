//! How the gateway refuses. An action that is denied or fails is a result, not one of these.

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};

/// Why a call to the gateway was not served.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GatewayError {
    /// The gateway cannot start. The message says what to do.
    #[error("{0}")]
    Setup(String),
    /// 400
    #[error("{0}")]
    Invalid(String),
    /// 401
    #[error("{0}")]
    Unauthenticated(&'static str),
    /// 403, or 401 for MCP
    #[error("the key is not valid")]
    WrongKey,
    /// 403
    #[error("{0}")]
    Forbidden(String),
    /// 404. What belongs to another tenant is not found either.
    #[error("{0}")]
    NotFound(&'static str),
    /// 409
    #[error("the idempotency key was already used for another request")]
    KeyReused,
    /// 429
    #[error("{0}")]
    TooMany(&'static str),
    /// 503
    #[error("the store failed: {0}")]
    Store(#[from] sqlx::Error),
    /// 500
    #[error("stored data cannot be read: {0}")]
    Corrupt(#[from] serde_json::Error),
    /// 500
    #[error("the request was interrupted: {0}")]
    Interrupted(#[from] tokio::task::JoinError),
}

pub(crate) type Result<T, E = GatewayError> = std::result::Result<T, E>;

impl GatewayError {
    fn status(&self) -> StatusCode {
        match self {
            Self::Invalid(_) => StatusCode::BAD_REQUEST,
            Self::Unauthenticated(_) => StatusCode::UNAUTHORIZED,
            Self::WrongKey | Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::KeyReused => StatusCode::CONFLICT,
            Self::TooMany(_) => StatusCode::TOO_MANY_REQUESTS,
            Self::Store(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Setup(_) | Self::Corrupt(_) | Self::Interrupted(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    /// Whether the fault is the server's own, so that it is not known what was done.
    pub(crate) fn is_ours(&self) -> bool {
        self.status().is_server_error()
    }

    /// What a caller may be told. The server's own faults go to its log instead.
    pub(crate) fn public_message(&self) -> String {
        if !self.is_ours() {
            return self.to_string();
        }
        tracing::error!(error = %self, "the gateway failed");
        "the gateway failed, and an action may or may not have run; retry with the same idempotency key".to_owned()
    }
}

impl IntoResponse for GatewayError {
    fn into_response(self) -> Response {
        let advice = match self {
            Self::Unauthenticated(_) => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            Self::TooMany(_) | Self::Store(_) => Some([(header::RETRY_AFTER, "1")]),
            _ => None,
        };
        (self.status(), advice, Json(serde_json::json!({ "error": self.public_message() }))).into_response()
    }
}
