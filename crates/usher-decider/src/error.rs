//! Why there is no decision.

use usher_core::{InvalidRequest, MalformedDecision};

/// A failure to decide. It is never turned into an abstention.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeciderError {
    /// The request is past a limit, or contradicts itself.
    #[error(transparent)]
    Invalid(#[from] InvalidRequest),
    /// Too many decisions are waiting already.
    #[error("the decider is busy; try again in a moment")]
    Overloaded,
    /// No answer came before the deadline.
    #[error("the decider did not answer in time")]
    Deadline,
    /// The model or its provider failed.
    #[error("the model failed: {0}")]
    Provider(String),
    /// The model's answer cannot be used.
    #[error(transparent)]
    Malformed(#[from] MalformedDecision),
}
