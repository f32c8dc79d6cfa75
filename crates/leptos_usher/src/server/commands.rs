//! The server functions that are marked as commands. Each runs behind its own middleware, as it does over HTTP.

use std::{
    fmt::Display,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use axum::{body::Body, extract::Request, http::request::Parts, response::Response};
use futures::{FutureExt, future::BoxFuture};
pub use leptos::server_fn::inventory;
use leptos::{
    prelude::provide_context,
    server_fn::middleware::{BoxedService, Layer},
};
pub use schemars;
use schemars::JsonSchema;
pub use serde;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use usher_core::{ActionKind, Risk, consequence::is_grave_name, link::Contract};
use usher_decider::CommandGuard;

use crate::endpoint::Proposed;

type Outcome = Result<Value, String>;
type Layers = Vec<Box<dyn Layer<Request, Response>>>;

/// What `#[command]` submits.
pub struct Registered {
    name: &'static str,
    risk: Risk,
    confirm: bool,
    schema: fn() -> Value,
    reads_input: fn(&Value) -> bool,
    layers: fn() -> Layers,
    call: fn(Value) -> BoxFuture<'static, Outcome>,
}

inventory::collect!(Registered);

impl Registered {
    /// Called only by the macro.
    pub const fn new<Arguments: JsonSchema + DeserializeOwned>(
        name: &'static str,
        risk: Risk,
        confirm: bool,
        layers: fn() -> Layers,
        call: fn(Value) -> BoxFuture<'static, Outcome>,
    ) -> Self {
        Self {
            name,
            risk,
            confirm,
            layers,
            call,
            schema: || schemars::schema_for!(Arguments).into(),
            reads_input: |input| Arguments::deserialize(input).is_ok(),
        }
    }
}

/// Called only by the macro.
pub fn call<Arguments: DeserializeOwned + Send + 'static, Output: Serialize, Error: Display, Work>(
    input: Value,
    function: fn(Arguments) -> Work,
) -> BoxFuture<'static, Outcome>
where
    Work: Future<Output = Result<Output, Error>> + Send + 'static,
{
    Box::pin(async move {
        let arguments = serde_json::from_value(input).map_err(|error| format!("the arguments do not fit: {error}"))?;
        let output = function(arguments).await.map_err(|error| error.to_string())?;
        serde_json::to_value(output).map_err(|error| error.to_string())
    })
}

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
        let is_grave = contract.requires_confirmation || contract.risk >= Risk::External || is_grave_name(&title);
        Some(Proposed { id: contract.id.clone(), title, input, is_grave })
    }

    /// Runs it under the current reactive owner, as if `request` had called it.
    pub async fn run(&self, request: Parts, input: Value) -> Outcome {
        let (outcome, call) = (Arc::new(Mutex::new(None)), self.registered.call);
        let slot = outcome.clone();
        let function = tower::service_fn(move |request: Request| {
            let (slot, input) = (slot.clone(), input.clone());
            async move {
                provide_context(request.into_parts().0);
                let result = call(input).await;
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
