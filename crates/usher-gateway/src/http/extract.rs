//! Bodies and queries, refused in JSON. As in Geometra, `Content-Type` does not matter.

use std::time::Duration;

use axum::{
    body::{Body, Bytes, HttpBody, to_bytes},
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
};
use serde::de::DeserializeOwned;

use crate::{
    error::{GatewayError, Result},
    input,
};

const BODY_TIMEOUT: Duration = Duration::from_secs(10);

async fn read(body: Body, limit: usize) -> Result<Bytes> {
    let too_large = || GatewayError::Invalid(format!("the body is larger than {limit} bytes"));
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let read = tokio::time::timeout(BODY_TIMEOUT, to_bytes(body, limit)).await;
    read.map_err(|_| GatewayError::Invalid("the body took too long to arrive".to_owned()))?.map_err(|_| too_large())
}

pub(super) struct JsonBody<T, const LIMIT: usize = { input::MAX_BYTES }>(pub T);

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for JsonBody<T, LIMIT> {
    type Rejection = GatewayError;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let invalid = |error| GatewayError::Invalid(format!("the body is not valid: {error}"));
        let body = read(request.into_body(), LIMIT).await?;
        input::check_density(&body)?;
        // Serde would also fill a struct from an array, and would skip an unknown field at any depth.
        let object: serde_json::Map<_, _> = serde_json::from_slice(&body).map_err(invalid)?;
        serde_json::from_value(object.into()).map(Self).map_err(invalid)
    }
}

pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = GatewayError;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&request.uri);
        query.map(|query| Self(query.0)).map_err(|rejection| GatewayError::Invalid(rejection.body_text()))
    }
}
