//! What the code that `#[command]` writes calls. It is no public API.

#![allow(missing_docs, reason = "only the macro names these")]

use std::fmt::Display;

use axum::body::Bytes;
use futures::future::BoxFuture;
pub use leptos::server_fn::inventory;
use leptos::server_fn::{
    ContentType, Http, ServerFn,
    codec::{FromRes, IntoReq},
    error::FromServerFnError,
};
pub use schemars;
use schemars::JsonSchema;
pub use serde;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use usher_core::Risk;

use super::codec::Output;
use crate::call::Call;

/// What `ServerFnError` puts before the app's own message.
const SERVER_FN_PREAMBLE: &str = "error running server function: ";

/// The options of `#[command]`.
pub struct Options {
    pub risk: Risk,
    pub confirm: bool,
    pub safe: bool,
}

/// What `#[command]` submits.
pub struct Registered {
    pub(super) name: &'static str,
    pub(super) options: Options,
    pub(super) schema: fn() -> Value,
    pub(super) reads_input: fn(&Value) -> bool,
    pub(super) write_call: fn(&Value) -> Result<Call, String>,
    #[cfg_attr(not(any(feature = "sqlite", feature = "postgres")), expect(dead_code, reason = "the browser reads it"))]
    pub(super) reader: ReplyReader,
}

#[cfg_attr(not(any(feature = "sqlite", feature = "postgres")), expect(dead_code, reason = "the browser reads it"))]
pub(super) struct ReplyReader {
    pub output: fn(Bytes) -> BoxFuture<'static, Result<Value, String>>,
    pub error: fn(Bytes) -> String,
}

inventory::collect!(Registered);

/// A command's arguments as JSON gives them.
pub trait Arguments: JsonSchema + DeserializeOwned {
    /// The struct that `#[server]` writes.
    type Function;

    fn into_function(self) -> Self::Function;
}

impl Registered {
    pub const fn new<A, F, In, Out>(name: &'static str, options: Options) -> Self
    where
        A: Arguments<Function = F>,
        F: ServerFn<Protocol = Http<In, Out>> + IntoReq<In, Call, F::Error> + 'static,
        F::Output: Serialize + FromRes<Out, Output, F::Error>,
        F::Error: Display,
        Out: ContentType + 'static,
    {
        Self {
            name,
            options,
            schema: || schemars::schema_for!(A).into(),
            reads_input: |input| A::deserialize(input).is_ok(),
            write_call: |input| {
                let arguments = A::deserialize(input).map_err(|error| format!("the arguments do not fit: {error}"))?;
                arguments.into_function().into_req(F::PATH, Out::CONTENT_TYPE).map_err(|error| error.to_string())
            },
            reader: ReplyReader {
                output: |body| {
                    Box::pin(async {
                        let output = F::Output::from_res(Output(body)).await.map_err(|error| error.to_string())?;
                        serde_json::to_value(output).map_err(|error| error.to_string())
                    })
                },
                error: |body| {
                    let said = F::Error::de(body).to_string();
                    said.strip_prefix(SERVER_FN_PREAMBLE).unwrap_or(&said).to_owned()
                },
            },
        }
    }
}
