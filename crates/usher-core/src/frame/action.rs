//! Business actions, as a page declares them.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::Bounds;

/// What a business action does.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "each is its own word")]
pub enum ActionKind {
    Navigate,
    Open,
    Select,
    Input,
    Submit,
    Approve,
    Reject,
    Mutate,
    Export,
    #[default]
    Custom,
}

/// How much harm a business action can do.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Risk {
    /// It changes nothing.
    Read,
    /// It changes the app's data.
    #[default]
    Write,
    /// It has effects outside the app, and needs confirmation.
    External,
    /// It is hard to undo, and needs confirmation.
    Destructive,
}

impl ActionKind {
    /// The word for it in JSON and in attributes.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

impl Risk {
    /// The word for it in JSON and in attributes.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// A control that the host declared as a business action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FrameAction {
    /// The action's id.
    pub id: String,
    /// What it does.
    pub kind: ActionKind,
    /// How much harm it can do.
    pub risk: Risk,
    /// Whether a person has to confirm it.
    pub requires_confirmation: bool,
    /// Whether it can be used now.
    pub enabled: bool,
    /// Its control's box.
    pub bounds: Bounds,
}
