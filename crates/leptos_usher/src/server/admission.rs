//! Takes a request to one of Usher's server functions through the door, before its body is decoded.

use std::{convert::Infallible, sync::Arc};

use axum::{
    body::{Body, to_bytes},
    extract::Request,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use futures::lock::Mutex;
use leptos::{
    prelude::provide_context,
    server_fn::middleware::{BoxedService, Layer},
};
use usher_link::server::{Meter, read_body};

use super::UsherServer;
use crate::{ErrorCode, UsherError};

type ServerFunction = BoxedService<Request, Response>;

/// Gives the function the caller's `Login` as context.
pub(crate) fn admission() -> impl Layer<Request, Response> {
    tower::layer::layer_fn(|function: ServerFunction| {
        let function = Arc::new(Mutex::new(function));
        tower::service_fn(move |request| {
            let function = function.clone();
            async move { Ok::<_, Infallible>(call(&function, request).await.into_response()) }
        })
    })
}

async fn call(function: &Mutex<ServerFunction>, request: Request) -> Result<Response, UsherError> {
    let UsherServer(server) = UsherServer::from_context()?;
    let (head, body) = request.into_parts();
    let login = server.door.admit_user(&head, &server.limits.allowed_origins, Meter::Decider).await?;
    let body = read_body(body, server.limits.max_body_bytes).await?;
    // However much one user sends, they hold one place in the model's queue.
    let turn = server.turns.take(&login.memory_id, server.patience).await;
    let _turn =
        turn.ok_or_else(|| UsherError::new(ErrorCode::Overloaded, "too many of this user's requests are waiting"))?;
    provide_context(login);

    let pending = function.lock().await.run(Request::from_parts(head, Body::from(body)));
    let response = pending.await;
    if response.status() != StatusCode::INTERNAL_SERVER_ERROR {
        return Ok(response);
    }
    // A server function sends every error as a 500, so the status is put right here.
    let body = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    Err(serde_json::from_slice(&body)
        .unwrap_or_else(|_| UsherError::new(ErrorCode::Internal, "the server function failed")))
}
