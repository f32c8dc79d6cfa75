//! A frame: one observation of a page.

mod action;
mod bounds;
mod compact;
mod diff;
mod node;

use serde::{Deserialize, Serialize};

pub use self::{
    action::{ActionKind, FrameAction, Risk},
    bounds::Bounds,
    diff::{FrameDiff, NodeChange},
    node::{Effect, Node, PATH_ID_PREFIX, State},
};
use crate::{Control, ViewContext, wire::is_default};

/// One observation: controls with their roles, names, states and bounds. It holds no field's value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// `ROUTE:frame:N`.
    pub id: String,
    /// The host's name for the screen, or else the page's path.
    #[serde(default)]
    pub route: String,
    /// When it was observed, in ISO 8601.
    #[serde(default)]
    pub created_at: String,
    /// The names of the view and its outlet.
    #[serde(default)]
    pub context: ViewContext,
    /// The root's box.
    #[serde(default)]
    pub root_bounds: Bounds,
    /// Controls, headings and messages, in document order.
    pub nodes: Vec<Node>,
    /// The business actions among them.
    #[serde(default)]
    pub actions: Vec<FrameAction>,
    /// Ids that several elements claim. Those elements get path ids instead.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub duplicate_ids: Vec<String>,
    /// A modal is open, so whatever lies behind it is left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modal: bool,
}

impl Frame {
    /// The nodes that are controls.
    pub fn interactive(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.interactive)
    }

    /// The projection that a decider reads.
    pub fn controls(&self) -> Vec<Control> {
        self.interactive().map(Node::to_control).collect()
    }

    /// The node with this id, or the one that carries the action with this id.
    pub fn node(&self, id: &str) -> Option<&Node> {
        let carries = |node: &&Node| node.action_id.as_deref() == Some(id);
        self.nodes.iter().find(|node| node.id == id).or_else(|| self.nodes.iter().find(carries))
    }

    /// A control of another frame: found by its id, or by its meaning when its id is only a path.
    pub(crate) fn find_same(&self, target: &Node) -> Option<&Node> {
        let same: Vec<&Node> = self.interactive().filter(|node| node.means_the_same_as(target)).collect();
        match same[..] {
            [only] if target.has_path_id() => Some(only),
            _ => same.into_iter().find(|node| node.id == target.id),
        }
    }

    /// The control that an inspector's handle means.
    pub fn by_handle(&self, handle: &str) -> Option<&Node> {
        self.interactive().find(|node| node.handle == handle)
    }

    /// Whether a decider would read the same from both frames.
    pub(crate) fn reads_the_same_as(&self, other: &Self) -> bool {
        self.context == other.context
            && self.interactive().count() == other.interactive().count()
            && self.interactive().zip(other.interactive()).all(|(a, b)| a.means_the_same_as(b) && a.state == b.state)
    }
}
