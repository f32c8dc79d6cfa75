//! A refusal as an HTTP response.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde_json::json;

use crate::{ErrorCode, UsherError};

impl ErrorCode {
    /// The status that a refusal of this kind is sent with.
    pub fn status(self) -> StatusCode {
        match self {
            Self::InvalidRequest => StatusCode::BAD_REQUEST,
            Self::Unauthenticated => StatusCode::UNAUTHORIZED,
            Self::Forbidden | Self::ForbiddenOrigin => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Conflict => StatusCode::CONFLICT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Self::Misconfigured | Self::Internal | Self::Network => StatusCode::INTERNAL_SERVER_ERROR,
            Self::DeciderFailed => StatusCode::BAD_GATEWAY,
            Self::Overloaded | Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Self::Deadline => StatusCode::GATEWAY_TIMEOUT,
            Self::StoreFull => StatusCode::INSUFFICIENT_STORAGE,
        }
    }
}

impl IntoResponse for UsherError {
    fn into_response(self) -> Response {
        let advice = match self.code {
            ErrorCode::Unauthenticated => Some([(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))]),
            // Every rate is by the second.
            ErrorCode::RateLimited | ErrorCode::Overloaded | ErrorCode::Unavailable => {
                Some([(header::RETRY_AFTER, HeaderValue::from(1))])
            }
            // A body that is left unread ends the connection, on which the client would send its next request.
            ErrorCode::InvalidRequest | ErrorCode::TooLarge => {
                Some([(header::CONNECTION, HeaderValue::from_static("close"))])
            }
            _ => None,
        };
        // Geometra's clients read `error`.
        let body = json!({ "code": self.code, "message": self.message, "error": self.message });
        (self.code.status(), advice, Json(body)).into_response()
    }
}
