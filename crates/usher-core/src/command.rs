//! What can be done to a control, and the record of doing it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::{Frame, FrameDiff, Node};

/// What to do to a control.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// Click it.
    Click,
    /// Give it the keyboard focus.
    Focus,
    /// Replace its value.
    Fill(String),
    /// Add to the end of its value.
    Type(String),
    /// Press a key in it, such as `Enter` or `Shift+Tab`.
    Key(String),
}

impl Command {
    /// The command's name, which holds no value.
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Click => "click",
            Self::Focus => "focus",
            Self::Fill(_) => "fill",
            Self::Type(_) => "type",
            Self::Key(_) => "key",
        }
    }
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// The root function gave no element.
    #[error("the root is not in the document; give `root` an element that is rendered")]
    NoRoot,
    /// The page could not be read or operated.
    #[error("the page failed: {0}")]
    Page(String),
    /// No control has the id.
    #[error("no control has the id `{0}`")]
    NotFound(String),
    /// Several controls claim the id.
    #[error("several controls have the id `{0}`")]
    Ambiguous(String),
    /// The control is not what it was when it was seen.
    #[error("the control is stale: {0}")]
    Stale(&'static str),
    /// The control is shown but cannot be used.
    #[error("the control is disabled")]
    Disabled,
    /// A value was given to a control that takes none.
    #[error("the control does not take a value")]
    NotEditable,
    /// The field did not take the value. The reason never repeats the value.
    #[error("the field rejected the value: {0}")]
    Rejected(&'static str),
    /// The value breaks one of the field's own constraints, which this names. It never repeats the value.
    #[error("{0}")]
    Invalid(String),
    /// The text is in a combobox whose list is open. Picking an option is an action of its own.
    #[error("its list is open, and an option has yet to be picked")]
    Unpicked {
        /// The handles of the options that hold the text.
        options: Vec<String>,
        /// There is one, it is exactly that text, and a click would choose it.
        is_exact: bool,
    },
    /// A person has to confirm it, and there is nobody to ask.
    #[error("the action needs confirmation")]
    ConfirmationRequired,
    /// A person was asked, and said no.
    #[error("the action was refused")]
    Denied,
    /// It was cancelled before it was invoked.
    #[error("it was stopped before it was invoked")]
    Cancelled,
    /// The gateway holds it until someone else approves, and then runs it.
    #[error("the action is waiting for approval")]
    AwaitingApproval,
    /// The gateway's policy does not allow it.
    #[error("the action is not allowed: {0}")]
    Forbidden(String),
    /// The gateway could not be asked, or found that the action broke its contract.
    #[error("{0}")]
    Gateway(String),
}

impl ActionError {
    /// The error for a handle that no longer means anything.
    #[doc(hidden)]
    pub const GONE: Self = Self::Stale("it was removed, replaced, renamed or covered");

    /// Whether the gateway held or refused the action.
    pub(crate) fn is_the_gateways(&self) -> bool {
        matches!(self, Self::AwaitingApproval | Self::Forbidden(_))
    }

    /// The status that a log entry gets for this error.
    pub fn status(&self) -> Status {
        match self {
            Self::NotFound(_) => Status::NotFound,
            Self::Stale(_) => Status::Stale,
            Self::Disabled => Status::Disabled,
            Self::ConfirmationRequired | Self::AwaitingApproval => Status::ConfirmationRequired,
            Self::Denied | Self::Forbidden(_) => Status::Denied,
            _ => Status::Failed,
        }
    }
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The control's handler was invoked. That does not prove that anything was saved.
    Completed,
    /// See [`ActionError::NotFound`].
    NotFound,
    /// See [`ActionError::Stale`].
    Stale,
    /// See [`ActionError::Disabled`].
    Disabled,
    /// See [`ActionError::ConfirmationRequired`].
    ConfirmationRequired,
    /// See [`ActionError::Denied`].
    Denied,
    /// Any other error.
    Failed,
}

/// One command, with what the agent saw before and after it.
///
/// The command holds any value that was entered, so a log is as private as the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LogEntry {
    /// What was done.
    pub command: Command,
    /// The id that it was aimed at.
    pub target_id: String,
    /// That node, as it was beforehand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Node>,
    /// How it ended.
    pub status: Status,
    /// Why, when it was not completed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// A person confirmed it.
    #[serde(default, skip_serializing_if = "crate::wire::is_default")]
    pub confirmed: bool,
    /// The frame that the command was checked against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame_before: Option<Rc<Frame>>,
    /// The frame once the page had settled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame_after: Option<Rc<Frame>>,
}

impl LogEntry {
    /// The receipt for a command that reached `target`'s handler.
    pub(crate) fn invoked(command: Command, target: &Node, before: Rc<Frame>, confirmed: bool) -> Self {
        Self {
            command,
            target_id: target.id.clone(),
            target: Some(target.clone()),
            status: Status::Completed,
            error: None,
            confirmed,
            frame_before: Some(before),
            frame_after: None,
        }
    }

    /// What changed on the screen, if the page was seen again afterwards.
    pub fn observed(&self) -> Option<FrameDiff> {
        Some(self.frame_before.as_ref()?.diff(self.frame_after.as_ref()?))
    }
}
