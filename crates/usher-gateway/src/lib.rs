//! Lets outside agents operate a user's live tab, with policy, approvals, trace and replay.
//!
//! A [`Gateway`] gives the host a router to nest. Every request for an action, from a key or from the tab itself,
//! passes one gate and is written to one hash-chained trace before it runs. This crate knows no model and no Leptos.

#![deny(missing_docs)]

mod access;
mod builder;
mod error;
mod event;
mod gate;
mod gateway;
mod history;
mod hooks;
mod http;
mod ids;
mod input;
#[cfg(feature = "mcp")]
mod mcp;
mod oauth;
mod own_keys;
mod policy;
mod reading;
mod redact;
mod settings;
mod store;
mod tabs;
mod terms;
mod time;
mod upkeep;
mod wire;

pub use access::{Caller, Reach, Scope};
pub use builder::GatewayBuilder;
pub use error::GatewayError;
pub use event::{Event, EventStatus, Evidence, FrameRef, Ruling, Status};
pub use gate::{Actor, Approval, CommandCall, CommandFault, Commands};
pub use gateway::Gateway;
pub use hooks::Notice;
pub use oauth::{Grant, OAuth};
pub use policy::{Proposal, Verdict};
pub use settings::{Exposure, GatewaySettings, StoreSettings};
pub use store::{Key, Store, Verification};
pub use usher_core::{Condition, Via};
pub use usher_link::{Contract, server::Login};
pub use wire::{ActionRequest, ActionResult, FORMAT_VERSION, Paging, Replay, SessionSummary};
