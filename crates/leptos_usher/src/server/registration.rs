//! What the code that `#[command]` writes calls. It is no public API.

use std::fmt::Display;

use axum::{extract::Request, response::Response};
use futures::future::BoxFuture;
pub use leptos::server_fn::inventory;
use leptos::server_fn::middleware::Layer;
pub use schemars;
use schemars::JsonSchema;
pub use serde;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use usher_core::Risk;

pub(super) type Outcome = Result<Value, String>;
type Layers = Vec<Box<dyn Layer<Request, Response>>>;

/// What `#[command]` submits.
pub struct Registered {
    pub(super) name: &'static str,
    pub(super) risk: Risk,
    pub(super) confirm: bool,
    pub(super) schema: fn() -> Value,
    pub(super) reads_input: fn(&Value) -> bool,
    pub(super) layers: fn() -> Layers,
    pub(super) call: fn(Value) -> BoxFuture<'static, Outcome>,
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
