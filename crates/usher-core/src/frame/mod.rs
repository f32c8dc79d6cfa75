//! A frame: one observation of a page.

mod action;
mod bounds;
mod compact;
mod diff;
mod effect;
mod node;

use serde::{Deserialize, Serialize};

pub use self::{
    action::{ActionKind, FrameAction, Risk},
    bounds::Bounds,
    diff::{FrameDiff, NodeChange},
    effect::Effect,
    node::{Node, PATH_ID_PREFIX, State},
};
use crate::{Address, Control, ViewContext, privacy::path_of, wire::is_default, words::mentions};

/// One observation: controls with their roles, names, states and bounds. It holds no field's value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// `ROUTE:frame:N`.
    pub id: String,
    /// The host's name for the screen, or else the page's path. In a gateway's frame it has no query or fragment.
    #[serde(default)]
    pub route: String,
    /// In a gateway's frame, a digest of the query and the fragment, with a salt that stays in the tab.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub query_digest: Option<u32>,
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
    /// The page that it shows.
    pub fn address(&self) -> Address {
        Address { route: self.route.clone(), query_digest: self.query_digest }
    }

    /// Cuts every address down to its path, since a query or a fragment may hold a token.
    pub fn drop_queries(&mut self) {
        let links = self.nodes.iter_mut().filter_map(|node| node.href.as_mut());
        for address in links.chain([&mut self.route]) {
            address.truncate(path_of(address).len());
        }
    }

    /// Every text of the page's that it holds.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.nodes.iter_mut().flat_map(Node::texts_mut).chain([&mut self.context.view])
    }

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
    pub fn find_same(&self, target: &Node) -> Option<&Node> {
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

    /// The record that the screen is about, which more controls act on than any other: the first part of its key that shows.
    pub fn open_record(&self) -> Option<&str> {
        let keys: Vec<&str> = self.interactive().filter_map(|node| node.key.as_deref()).collect();
        let runs: Vec<&[&str]> = keys.chunk_by(|a, b| a == b).collect();
        let longest = runs.iter().max_by_key(|run| run.len())?;
        runs.iter().all(|run| run.len() < longest.len() || run[0] == longest[0]).then_some(())?;
        let is_shown = |part: &&str| {
            self.nodes.iter().flat_map(|node| node.within.iter().chain([&node.name])).any(|text| mentions(text, part))
        };
        longest[0].split([':', '/', ' ']).find(is_shown)
    }

    /// Whether a decider would read the same from both frames.
    pub(crate) fn reads_the_same_as(&self, other: &Self) -> bool {
        self.context == other.context
            && self.interactive().count() == other.interactive().count()
            && self.interactive().zip(other.interactive()).all(|(a, b)| a.means_the_same_as(b) && a.state == b.state)
    }

    /// The controls whose `text`, such as their label, no control of `before` has.
    pub(crate) fn new_since(&self, before: &Self, text: fn(&Node) -> &str) -> Vec<&Node> {
        let known: std::collections::HashSet<&str> = before.interactive().map(text).collect();
        self.interactive().filter(|node| !known.contains(text(node))).collect()
    }
}
