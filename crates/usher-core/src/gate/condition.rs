//! What a contract says must hold on the page.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

use crate::{Frame, Node};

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
                Test::On(wanted) => node.and_then(Node::is_on) == Some(*wanted),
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
