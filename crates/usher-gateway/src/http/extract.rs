//! Bodies and queries, refused in JSON. As in Geometra, `Content-Type` does not matter.

use axum::{
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
};
use serde::de::DeserializeOwned;
use usher_link::server::read_body;

use crate::{
    error::{GatewayError, Result},
    input,
};

pub(super) struct JsonBody<T, const LIMIT: usize = { input::MAX_BYTES }>(pub T);

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for JsonBody<T, LIMIT> {
    type Rejection = GatewayError;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let invalid = |error| GatewayError::Invalid(format!("the body is not valid: {error}"));
        // Geometra's clients expect 400 for a body that is too large.
        let body = read_body(request.into_body(), LIMIT).await.map_err(|error| GatewayError::Invalid(error.message))?;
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
