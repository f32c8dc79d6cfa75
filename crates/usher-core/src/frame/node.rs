//! One entry of a frame.

use serde::{Deserialize, Serialize};

use super::{Bounds, Effect};
use crate::{Control, wire::is_default};

/// A node's ARIA states. Each is absent where it does not apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct State {
    /// It is shown, but cannot be used.
    #[serde(skip_serializing_if = "is_default")]
    pub disabled: bool,
    /// Its value cannot be edited.
    #[serde(skip_serializing_if = "is_default")]
    pub read_only: bool,
    /// The state of a checkbox, radio or switch. `None` when it is mixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    /// Whether what it opens is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<bool>,
    /// The state of a tab or an option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<bool>,
    /// The state of a toggle button.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pressed: Option<bool>,
    /// Whether it stands for the current page or step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<bool>,
}

/// A control, or a text that tells where the user is or what happened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Node {
    /// An explicit id, else the action's id, else a key, else a path such as `node:0.2`.
    pub id: String,
    /// The ARIA role.
    pub role: String,
    /// The accessible name.
    pub name: String,
    /// The accessible description.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// The index of each element on the way down from the root.
    pub path: Vec<u32>,
    /// The element's box.
    pub bounds: Bounds,
    /// Where a person would click: the box of its label, if the element itself is hidden.
    pub hit_target: Bounds,
    /// Whether a person can see it, after scrolling if need be.
    pub visible: bool,
    /// Whether it can be used now.
    pub enabled: bool,
    /// Whether it can take the keyboard focus.
    pub focusable: bool,
    /// Whether it is a control.
    pub interactive: bool,
    /// Whether it takes a value.
    #[serde(skip_serializing_if = "is_default")]
    pub editable: bool,
    /// Its ARIA states.
    #[serde(skip_serializing_if = "is_default")]
    pub state: State,
    /// The business action that it carries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_id: Option<String>,
    /// See [`Control::within`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<String>,
    /// See [`Control::hint`].
    #[serde(skip_serializing_if = "String::is_empty")]
    pub hint: String,
    /// See [`Control::guessed`].
    #[serde(skip_serializing_if = "is_default")]
    pub guessed: bool,
    /// See [`Control::options`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// What clicking or filling it can do.
    pub effect: Effect,
    /// The path that a link within the app leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub href: Option<String>,
    /// A digest of the record that it acts on: its row's text and its section's heading.
    pub record: u32,
    /// What pressing Enter in this field can do, when that submits a form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submit_effect: Option<Effect>,
    /// The id of the action or button that pressing Enter in this field sets off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submit_action: Option<String>,
    /// The id that it claims, when another element claims it too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimed_id: Option<String>,
    /// The host's key for that record: the nearest `data-usher-key`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// In a gateway's frame, a digest of the values and the text around it, with a salt that stays in the tab.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seal: Option<u32>,
    /// The inspector's handle. It is empty in a frame that was stored.
    #[serde(skip)]
    pub handle: String,
    /// Identifies the element for as long as it stays on the screen, even if it is renamed.
    #[serde(skip)]
    pub element: u32,
}

/// The role of a node that stands for a server's command.
const COMMAND_ROLE: &str = "command";

impl Node {
    /// Stands for a server's command, which the gate treats as a button.
    pub fn command(id: &str, title: &str, effect: Effect) -> Self {
        Self {
            id: id.to_owned(),
            handle: id.to_owned(),
            action_id: Some(id.to_owned()),
            role: COMMAND_ROLE.to_owned(),
            name: title.to_owned(),
            interactive: true,
            enabled: true,
            effect,
            ..Self::default()
        }
    }

    /// Whether it stands for a server's command.
    pub fn is_command(&self) -> bool {
        self.role == COMMAND_ROLE
    }

    /// Every text of the page's that it holds.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let Self { name, description, hint, within, options, .. } = self;
        [name, description, hint].into_iter().chain(within).chain(options)
    }

    /// The projection that a decider reads.
    pub fn to_control(&self) -> Control {
        let State { disabled, checked, expanded, selected, pressed, current, .. } = self.state;
        Control {
            id: self.handle.clone(),
            role: self.role.clone(),
            name: self.name.clone(),
            description: self.description.clone(),
            disabled,
            editable: self.editable,
            checked,
            expanded,
            selected,
            pressed,
            current,
            within: self.within.clone(),
            hint: self.hint.clone(),
            guessed: self.guessed,
            options: self.options.clone(),
            behind: Vec::new(),
        }
    }

    /// What to call it: its name, or else its hint.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.hint } else { &self.name }
    }

    /// Whether it is on, if it is a switch, a checkbox, a radio or a toggle button.
    pub fn is_on(&self) -> Option<bool> {
        self.state.checked.or(self.state.pressed)
    }

    /// Whether it is called like what shows more of a list.
    pub fn turns_the_page(&self) -> bool {
        [&self.name, &self.hint].into_iter().any(|name| crate::consequence::is_next_page(name))
    }

    /// The innermost of what encloses it.
    pub(crate) fn row(&self) -> &str {
        self.within.last().map_or("", String::as_str)
    }

    pub(crate) fn is_radio(&self) -> bool {
        self.role.ends_with("radio")
    }

    /// Whether both are the same control for the same record, whatever their state and place.
    pub fn means_the_same_as(&self, other: &Self) -> bool {
        self.record == other.record
            && self.role == other.role
            && self.label() == other.label()
            && self.within == other.within
    }

    /// Whether the id is only a position, which another element may come to have.
    pub(crate) fn has_path_id(&self) -> bool {
        self.id.starts_with(PATH_ID_PREFIX)
    }
}

/// What a path id starts with.
pub const PATH_ID_PREFIX: &str = "node:";
