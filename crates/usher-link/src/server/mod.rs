//! What the decider's endpoints, commands and the gateway have in common on the server.

mod door;
mod login;
mod refusal;
mod turns;

use std::{panic::AssertUnwindSafe, time::Duration};

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use futures::FutureExt;

pub use self::{
    door::{Door, LoginHook, Meter, check_origin, is_origin},
    login::Login,
    turns::Turns,
};
use crate::{ErrorCode, UsherError};

const BODY_TIMEOUT: Duration = Duration::from_secs(10);

/// Reads a body of at most `limit` bytes, which must not take long to arrive.
pub async fn read_body(body: Body, limit: usize) -> Result<Bytes, UsherError> {
    let too_large = || UsherError::new(ErrorCode::TooLarge, format!("the body is larger than {limit} bytes"));
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let read = tokio::time::timeout(BODY_TIMEOUT, to_bytes(body, limit)).await;
    read.map_err(|_| UsherError::new(ErrorCode::InvalidRequest, "the body took too long to arrive"))?
        .map_err(|_| too_large())
}

/// Runs the host's code so that neither a hang nor a panic spreads.
pub async fn contained<T>(limit: Duration, work: impl Future<Output = T>) -> Result<T, &'static str> {
    let ended = tokio::time::timeout(limit, AssertUnwindSafe(work).catch_unwind()).await;
    ended.map_err(|_| "took too long")?.map_err(|_| "panicked")
}
