//! The server functions that are marked as commands. Each runs behind its own middleware, as it does over HTTP.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use axum::{
    body::Body,
    extract::Request,
    http::{header::LOCATION, request::Parts},
    response::Response,
};
use futures::FutureExt;
use leptos::{
    prelude::provide_context,
    server_fn::{inventory, middleware::BoxedService},
};
use leptos_axum::ResponseOptions;
use serde_json::Value;
use usher_core::{ActionKind, consequence::is_grave_name, link::Contract};
use usher_decider::CommandGuard;

use super::registration::{Outcome, Registered};
use crate::endpoint::Proposed;

pub(crate) struct ServerCommand {
    pub contract: Contract,
    guard: CommandGuard,
    registered: &'static Registered,
}

pub(crate) static COMMANDS: LazyLock<Vec<ServerCommand>> = LazyLock::new(|| {
    let mut commands: Vec<ServerCommand> = inventory::iter::<Registered>().map(ServerCommand::of).collect();
    commands.sort_by_key(|command| command.registered.name);
    commands
});

impl ServerCommand {
    fn of(registered: &'static Registered) -> Self {
        let (mut schema, mut contract) = ((registered.schema)(), Contract::new(registered.name));
        schema["title"] = registered.name.into();
        contract.description = schema["description"].as_str().unwrap_or_default().to_owned();
        (contract.kind, contract.risk, contract.requires_confirmation) =
            (ActionKind::Mutate, registered.risk, registered.confirm);
        (contract.input_schema, contract.reads_input) = (Some(schema.clone()), Some(registered.reads_input));
        Self { contract, guard: CommandGuard::from_schema(registered.name, schema), registered }
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|command| command.contract.id == id)
    }

    /// The one command that the request spells out, if there is one.
    pub fn propose(request: &str) -> Option<Proposed> {
        let mut fitting =
            COMMANDS.iter().filter_map(|command| Some((&command.contract, command.guard.propose(request)?)));
        let (contract, input) = fitting.next().filter(|_| fitting.next().is_none())?;
        let title = contract.title();
        let is_grave = contract.needs_approval() || is_grave_name(&title);
        let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let arguments = input.as_object()?.iter().map(|(name, value)| (name.clone(), shown(value))).collect();
        Some(Proposed { id: contract.id.clone(), title, input: input.to_string(), arguments, is_grave })
    }

    /// Runs it under the current reactive owner, as if `request` had called it.
    pub async fn run(&self, request: Parts, input: Value) -> Outcome {
        let (outcome, call) = (Arc::new(Mutex::new(None)), self.registered.call);
        let slot = outcome.clone();
        let function = tower::service_fn(move |request: Request| {
            let (slot, input) = (slot.clone(), input.clone());
            async move {
                provide_context(request.into_parts().0);
                let response = ResponseOptions::default();
                provide_context(response.clone());
                let result = call(input).await.and_then(|output| check_response(&response).map(|()| output));
                *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
                Ok::<_, std::convert::Infallible>(Response::new(Body::empty()))
            }
        });
        let service = BoxedService::new(|error| error.to_string().into(), function);
        let running = (self.registered.layers)()
            .iter()
            .fold(service, |service, layer| layer.layer(service))
            .run(Request::from_parts(request, Body::empty()));
        let status = running.map(|response| response.status()).await;
        let outcome = outcome.lock().unwrap_or_else(PoisonError::into_inner).take();
        outcome.unwrap_or_else(|| Err(format!("its middleware answered {status}")))
    }
}

/// A function may turn its caller away and still return `Ok`. A redirect may be to a sign-in page, so it proves nothing.
fn check_response(response: &ResponseOptions) -> Result<(), String> {
    let response = response.0.read().unwrap_or_else(PoisonError::into_inner);
    match response.status.filter(|status| status.as_u16() >= 400) {
        Some(status) => Err(format!("it answered {status}")),
        None if response.headers.contains_key(LOCATION) => {
            Err("it answered with a redirect, so its effect is not known".to_owned())
        }
        None => Ok(()),
    }
}
