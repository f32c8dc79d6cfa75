//! How the gateway refuses. An action that is denied or fails is a result, not one of these.

use axum::{
    Extension,
    response::{IntoResponse, Response},
};
use usher_link::{ErrorCode, UsherError};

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
    /// 403
    #[error("the token has neither `usher:read` nor `usher:request`")]
    InsufficientScope,
    /// 404. What belongs to another tenant is not found either.
    #[error("{0}")]
    NotFound(&'static str),
    /// 409
    #[error("the idempotency key was already used for another request")]
    KeyReused,
    /// 429
    #[error("{0}")]
    TooMany(&'static str),
    /// 507. It names the setting.
    #[error("the store is at its quota, so nothing was done; raise `{0}`, or set `store.retention_days`")]
    StoreFull(&'static str),
    /// 503
    #[error("{0}")]
    Unavailable(&'static str),
    /// The server's door turned the caller away.
    #[error(transparent)]
    Refused(#[from] UsherError),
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

/// Marks a refusal that OAuth has a challenge for.
#[derive(Clone, Copy)]
pub(crate) struct LacksAScope;

pub(crate) type Result<T, E = GatewayError> = std::result::Result<T, E>;

impl GatewayError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Invalid(_) => ErrorCode::InvalidRequest,
            Self::Unauthenticated(_) => ErrorCode::Unauthenticated,
            Self::WrongKey | Self::InsufficientScope | Self::Forbidden(_) => ErrorCode::Forbidden,
            Self::NotFound(_) => ErrorCode::NotFound,
            Self::KeyReused => ErrorCode::Conflict,
            Self::TooMany(_) => ErrorCode::RateLimited,
            Self::StoreFull(_) => ErrorCode::StoreFull,
            Self::Unavailable(_) | Self::Store(_) => ErrorCode::Unavailable,
            Self::Refused(refusal) => refusal.code,
            Self::Setup(_) => ErrorCode::Misconfigured,
            Self::Corrupt(_) | Self::Interrupted(_) => ErrorCode::Internal,
        }
    }

    /// Whether the fault is the server's own, so that it is not known what was done.
    pub(crate) fn is_ours(&self) -> bool {
        matches!(self, Self::Setup(_) | Self::Store(_) | Self::Corrupt(_) | Self::Interrupted(_))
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

impl From<GatewayError> for UsherError {
    fn from(error: GatewayError) -> Self {
        Self::new(error.code(), error.public_message())
    }
}

impl IntoResponse for GatewayError {
    fn into_response(self) -> Response {
        let mark = matches!(self, Self::InsufficientScope).then_some(Extension(LacksAScope));
        (mark, UsherError::from(self)).into_response()
    }
}
