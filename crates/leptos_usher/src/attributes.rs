//! Typed ways to give elements the ids that frames use. Spread each onto an element with `{..}`.

use leptos::{attr::Attribute, attr::custom::custom_attribute};
use usher_core::{ActionKind, Risk};

/// A stable id for frames, commands and replays. It must be unique under the root.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_usher::usher_id;
/// let note = view! { <textarea aria-label="Note" {..usher_id("agent-note")}></textarea> };
/// ```
pub fn usher_id(id: impl Into<String>) -> impl Attribute {
    custom_attribute("data-usher-id", id.into())
}

/// The key of the record that a row shows. When it changes, the row's handles go stale.
pub fn usher_key(key: impl ToString) -> impl Attribute {
    custom_attribute("data-usher-key", key.to_string())
}

/// Declares a control to be a business action, which frames list under `actions`.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_usher::{ActionKind, AgentAction};
/// let approval = AgentAction::new("approve-payout").kind(ActionKind::Approve).confirm();
/// let button = view! { <button {..approval.attributes()}>"Approve payout"</button> };
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AgentAction {
    id: String,
    kind: ActionKind,
    risk: Risk,
    needs_confirmation: bool,
}

impl AgentAction {
    /// An action with this id, which is also its control's unless that has its own.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), kind: ActionKind::default(), risk: Risk::default(), needs_confirmation: false }
    }

    /// What it does. The default is [`ActionKind::Custom`].
    pub fn kind(self, kind: ActionKind) -> Self {
        Self { kind, ..self }
    }

    /// How much harm it can do. The default is [`Risk::Write`].
    pub fn risk(self, risk: Risk) -> Self {
        Self { risk, ..self }
    }

    /// Makes it wait for the user's confirmation, whatever its name and risk.
    pub fn confirm(self) -> Self {
        Self { needs_confirmation: true, ..self }
    }

    /// The attributes to spread.
    pub fn attributes(self) -> impl Attribute {
        (
            custom_attribute("data-usher-action", self.id),
            custom_attribute("data-usher-kind", self.kind.as_str()),
            custom_attribute("data-usher-risk", self.risk.as_str()),
            custom_attribute("data-usher-confirm", self.needs_confirmation),
        )
    }
}
