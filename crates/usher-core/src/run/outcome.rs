//! How a run ends.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Progress, Remark};
use crate::{ActionError, Fill, InvalidRequest, LogEntry, MalformedDecision, Node};

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Reason {
    /// The decider judged the whole goal met. That is no proof that anything was saved.
    Completed,
    /// The message was a question or needed only a reply, which is in the outcome's remark. Nothing was changed.
    Answered,
    /// No further action was chosen, and the goal is not known to be met.
    Abstained,
    /// The action limit was reached.
    Limit,
    /// The run was cancelled. Earlier effects remain.
    Cancelled,
    /// The chosen control, or the state that was judged done, changed first.
    Stale,
    /// An action needs confirmation and there is nobody to ask, or it is waiting for approval.
    ConfirmationRequired,
    /// The user, or the gateway's policy, refused an action.
    Denied,
}

impl Reason {
    /// The reason to stop that an error gives, unless it is a failure.
    pub(super) fn of(error: &ActionError) -> Option<Self> {
        match error {
            ActionError::Cancelled => Some(Self::Cancelled),
            ActionError::Stale(_) => Some(Self::Stale),
            ActionError::ConfirmationRequired | ActionError::AwaitingApproval => Some(Self::ConfirmationRequired),
            ActionError::Denied | ActionError::Forbidden(_) => Some(Self::Denied),
            _ => None,
        }
    }

    /// The word for it in JSON and in attributes.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// A control that the user may pick to carry on an unsure run.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// The control.
    pub target: Node,
    /// How likely the decider thought it.
    pub probability: f64,
    /// The value that it would be given.
    pub fill: Option<Fill>,
    pub(super) adds: bool,
    pub(super) is_harmless: bool,
    pub(super) part: String,
    pub(super) progress: Progress,
}

/// What a run did, and why it stopped.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunOutcome {
    /// Why it stopped.
    pub reason: Reason,
    /// A receipt for each action, which [`Runtime::replay`](crate::Runtime::replay) accepts.
    pub actions: Vec<LogEntry>,
    /// After an unsure abstention, up to three controls to pick from, best first.
    pub offers: Vec<Offer>,
    /// Why the gateway held or refused the last action, if it did.
    pub refusal: Option<ActionError>,
    /// What there is to tell the user.
    pub remark: Option<Remark>,
    /// The number by which its changes can be undone, if it made any that can.
    pub turn: Option<u32>,
    /// For a cancelled run, where it could go on from.
    #[doc(hidden)]
    pub rest: Option<Box<Progress>>,
}

impl RunOutcome {
    /// The outcome of a run that operated no control.
    #[doc(hidden)]
    pub fn stopped(reason: Reason) -> Self {
        Self { reason, actions: Vec::new(), offers: Vec::new(), refusal: None, remark: None, turn: None, rest: None }
    }

    /// The same, where the gate stopped its one action. Any other error is the run's.
    #[doc(hidden)]
    pub fn of_refusal(error: ActionError) -> Result<Self, RunError> {
        let reason = Reason::of(&error).ok_or_else(|| error.clone())?;
        Ok(Self { refusal: error.is_the_gateways().then_some(error), ..Self::stopped(reason) })
    }
}

/// Why a run failed. A failure is never reported as an abstention.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// An option is out of range.
    #[error("{0}")]
    InvalidOptions(&'static str),
    /// The goal or the page is past a limit.
    #[error(transparent)]
    InvalidRequest(#[from] InvalidRequest),
    /// Another run is operating this root.
    #[error("another run is operating this root")]
    Busy,
    /// The decider or its provider failed.
    #[error("{0}")]
    Decider(String),
    /// The decider's answer cannot be used.
    #[error(transparent)]
    Malformed(#[from] MalformedDecision),
    /// The page could not be read or operated.
    #[error(transparent)]
    Action(#[from] ActionError),
}
