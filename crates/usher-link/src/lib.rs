//! What Usher's browser half and its server half share: contracts, the messages between a tab and the gateway, the
//! shape of a refusal, and the door that every request comes through.

#![deny(missing_docs)]

mod contract;
mod error;
#[doc(hidden)]
pub mod messages;
mod secrets;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub mod server;
#[doc(hidden)]
pub mod socket_headers;

pub use contract::{Contract, field_schema};
pub use error::{ErrorCode, UsherError};
pub use secrets::Secrets;
