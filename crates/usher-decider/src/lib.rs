//! Picks the control that a request asks for.
//!
//! A [`Decider`] applies the threshold and the deadline to an [`Evaluator`]: the embedded model, a hosted one, a
//! cascade of both, or a script. A [`CommandGuard`] judges a typed command against a request.
//!
//! Nothing here causes an effect, and a choice is never permission.

#![deny(missing_docs)]

mod cascade;
mod conversation;
mod correction;
mod decider;
#[cfg(feature = "embedded")]
mod embedded;
mod error;
mod evaluator;
mod guard;
#[cfg(feature = "hosted")]
mod hosted;
mod jargon;
#[cfg_attr(not(feature = "embedded"), allow(dead_code, reason = "a hosted model needs only part of it"))]
mod language;
mod leads;
mod message;
mod routes;
mod scripted;
mod shortlist;

pub use cascade::Cascade;
pub use decider::Decider;
#[cfg(feature = "training")]
pub use embedded::{Analysis, Guess, Opinion, Read, Reading, Span};
#[cfg(feature = "embedded")]
pub use embedded::{EmbeddedEvaluator, ModelError, ModelSource};
pub use error::DeciderError;
pub use evaluator::{Evaluation, Evaluator, Purpose, Usage};
#[cfg(feature = "training")]
pub use guard::Statement;
pub use guard::{CommandGuard, Mismatch};
#[cfg(feature = "hosted")]
pub use hosted::{HostedEvaluator, HostedSettings, Pairs, Provider, SettingsError};
pub use message::{Kind, Message};
pub use scripted::ScriptedEvaluator;
