//! The starter's modules, from where they lie before `scripts/new-app` puts them together.

#![recursion_limit = "256"]

#[path = "../../base/src/data.rs"]
mod data;
#[path = "../../base/src/layout.rs"]
mod layout;
#[path = "../src/page.rs"]
mod page;
#[cfg(feature = "ssr")]
#[path = "../../base/src/server.rs"]
pub mod server;

pub use layout::App;
