//! The compact format: only what an agent needs for its next step.

use serde_json::json;
use usher_core::{Frame, Node};

use crate::{ActionResult, Status};

/// An alert is always kept, since it may say that something went wrong.
fn keep_found(nodes: &mut Vec<Node>, find: Option<&str>) {
    let Some(find) = find.map(str::to_lowercase) else { return };
    let terms: Vec<&str> = find.split('|').map(str::trim).filter(|term| !term.is_empty()).take(16).collect();
    nodes.retain(|node| {
        let texts = [node.label()].into_iter().chain(node.within.last().map(String::as_str));
        node.role == "alert" || texts.map(str::to_lowercase).any(|text| terms.iter().any(|term| text.contains(term)))
    });
}

pub(crate) fn frame_text(mut frame: Frame, find: Option<&str>) -> String {
    keep_found(&mut frame.nodes, find);
    frame.to_string()
}

/// On another route, what is there says more than what has gone.
pub(crate) fn changes_text(before: &Frame, after: Frame, find: Option<&str>) -> String {
    if before.address() != after.address() {
        return frame_text(after, find);
    }
    let mut diff = before.diff(&after);
    // Text has not gone just because it was not asked for this time.
    diff.removed.retain(|node| node.role != "text" || after.nodes.iter().any(|node| node.role == "text"));
    keep_found(&mut diff.added, find);
    diff.to_string()
}

impl ActionResult {
    /// Leaves out what the status already says.
    pub(crate) fn compact(mut self) -> Self {
        if self.status == Status::Completed {
            (self.frame_id, self.approval_id) = (None, None);
            self.output.take_if(|output| *output == json!({ "accepted": true }));
        }
        Self {
            target: None,
            replay_id: None,
            evidence: self.evidence.filter(|_| self.status != Status::Completed),
            ..self
        }
    }
}
