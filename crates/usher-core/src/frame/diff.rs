//! What changed between two frames.

use std::collections::{HashMap, VecDeque};

use serde::Serialize;

use super::{Frame, Node};
use crate::digest;

/// A node that is in both frames and differs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NodeChange {
    /// The node in the earlier frame.
    pub before: Node,
    /// The node in the later frame.
    pub after: Node,
}

/// The difference in meaning between two frames. Scrolling and layout are no difference.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FrameDiff {
    /// The new route, if it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<String>,
    /// The name of the new view, if it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<String>,
    /// Nodes only in the later frame.
    pub added: Vec<Node>,
    /// Nodes only in the earlier frame.
    pub removed: Vec<Node>,
    /// Nodes with another state, name or id.
    pub changed: Vec<NodeChange>,
}

impl FrameDiff {
    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A path shifts when a sibling comes or goes, so nodes with one are paired by what they mean.
fn pairing_key(node: &Node) -> u32 {
    let meaning =
        || node.within.iter().fold(digest(digest(0, &node.role), node.label()), |key, name| digest(key, name));
    if node.has_path_id() { meaning() } else { digest(1, &node.id) }
}

impl Frame {
    /// What changed from this frame to `after`.
    pub fn diff(&self, after: &Self) -> FrameDiff {
        let mut diff = FrameDiff {
            route: (self.route != after.route).then(|| after.route.clone()),
            view: (self.context.view != after.context.view).then(|| after.context.view.clone()),
            ..FrameDiff::default()
        };
        let mut unpaired: HashMap<u32, VecDeque<usize>> = HashMap::new();
        for (index, node) in self.nodes.iter().enumerate() {
            unpaired.entry(pairing_key(node)).or_default().push_back(index);
        }
        let mut is_paired = vec![false; self.nodes.len()];
        for node in &after.nodes {
            let Some(index) = unpaired.get_mut(&pairing_key(node)).and_then(VecDeque::pop_front) else {
                diff.added.push(node.clone());
                continue;
            };
            is_paired[index] = true;
            let before = &self.nodes[index];
            if !before.means_the_same_as(node)
                || before.id != node.id
                || before.state != node.state
                || before.options != node.options
            {
                diff.changed.push(NodeChange { before: before.clone(), after: node.clone() });
            }
        }
        diff.removed =
            self.nodes.iter().zip(is_paired).filter(|(_, paired)| !paired).map(|(node, _)| node.clone()).collect();
        diff
    }
}
