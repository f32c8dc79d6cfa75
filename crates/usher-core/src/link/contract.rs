//! What the host promises about a business action.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{ActionKind, Frame, Risk};

/// A business action as the server's policy knows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Contract {
    /// The id that agents request it by.
    pub id: String,
    /// What it does.
    pub kind: ActionKind,
    /// What it does, in a sentence for agents and approvers.
    pub description: String,
    /// How much harm it can do.
    pub risk: Risk,
    /// Whether it needs approval, whatever its risk.
    pub requires_confirmation: bool,
    /// The JSON Schema of its input. No input is checked as `{}`.
    pub input_schema: Option<Value>,
    /// Whether an input that fits the schema can also be read as the handler's type.
    #[serde(skip)]
    pub reads_input: Option<fn(&Value) -> bool>,
    /// The JSON Schema of what its handler reports.
    pub output_schema: Option<Value>,
    /// What must hold on the page before it runs.
    pub preconditions: Vec<Condition>,
    /// What must hold on the page afterwards, for it to count as completed.
    pub postconditions: Vec<Condition>,
}

impl Contract {
    /// A write with no schema and no conditions.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), ..Self::default() }
    }

    /// Whether it needs approval, by its own word or by its risk.
    pub fn needs_approval(&self) -> bool {
        self.requires_confirmation || self.risk >= Risk::External
    }

    /// Its id as words: "Assign claim" for `assign_claim`.
    pub fn title(&self) -> String {
        let mut title = self.id.replace(['_', '-'], " ");
        title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        title
    }
}

/// What a field takes when its contract says nothing else.
pub fn field_schema() -> Value {
    json!({"type": "object", "properties": {
        "value": {"type": "string", "description": "Replaces the field's value, or picks the option with this label"},
        "text": {"type": "string", "description": "Is added to the end of the field's value"},
        "key": {"type": "string", "description": "Is pressed in the field, as Enter is"},
    }, "minProperties": 1, "maxProperties": 1})
}

/// Something that is true or false of a frame. It names a node by its id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    node: String,
    test: Test,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Test {
    Present(bool),
    Enabled(bool),
    On(bool),
    Says(String),
}

impl Condition {
    /// The node is on the page.
    pub fn present(node: impl Into<String>) -> Self {
        Self { node: node.into(), test: Test::Present(true) }
    }

    /// The node is not on the page. That cannot be known while a modal is open.
    pub fn absent(node: impl Into<String>) -> Self {
        Self { node: node.into(), test: Test::Present(false) }
    }

    /// The control is there, and can or cannot be used.
    pub fn enabled(node: impl Into<String>, is_enabled: bool) -> Self {
        Self { node: node.into(), test: Test::Enabled(is_enabled) }
    }

    /// The switch, checkbox or toggle button is on, or is off.
    pub fn on(node: impl Into<String>, is_on: bool) -> Self {
        Self { node: node.into(), test: Test::On(is_on) }
    }

    /// The node's name is exactly `text`. A heading, or an element with the role `status`, is named by its text.
    pub fn says(node: impl Into<String>, text: impl Into<String>) -> Self {
        Self { node: node.into(), test: Test::Says(text.into()) }
    }

    /// Whether it is true of `frame`. Nothing is true of an id that several nodes claim.
    pub fn holds(&self, frame: &Frame) -> bool {
        let node = frame.node(&self.node);
        !frame.duplicate_ids.contains(&self.node)
            && match &self.test {
                Test::Present(true) => node.is_some(),
                Test::Present(false) => node.is_none() && !frame.modal,
                Test::Enabled(wanted) => node.is_some_and(|node| node.enabled == *wanted),
                Test::On(wanted) => node.and_then(|node| node.state.checked.or(node.state.pressed)) == Some(*wanted),
                Test::Says(text) => node.is_some_and(|node| node.name == *text),
            }
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let state = match &self.test {
            Test::Says(text) => return write!(f, "{} says “{text}”", self.node),
            Test::Present(true) => "present",
            Test::Present(false) => "absent",
            Test::Enabled(true) => "enabled",
            Test::Enabled(false) => "disabled",
            Test::On(true) => "on",
            Test::On(false) => "off",
        };
        write!(f, "{} is {state}", self.node)
    }
}
