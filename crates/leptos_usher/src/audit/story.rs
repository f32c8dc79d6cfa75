//! One recorded request in a supervisor's words.

use serde_json::Value;
use usher_core::{Effect, Frame, FrameDiff, Node, NodeChange};

use super::packet::Action;
use crate::{Text, text::Sentence};

const REDACTED: &str = "[redacted]";

pub(super) struct Story {
    pub action: Action,
    pub before: Option<Frame>,
    pub after: Option<Frame>,
    pub target: Option<Node>,
}

/// JSON as a person would write it.
pub(super) fn plainly(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Object(fields) => {
            fields.iter().map(|(name, value)| format!("{name}: {}", plainly(value))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

impl Story {
    pub fn of(mut action: Action) -> Self {
        let (before, after) = (action.frame_before.take().map(Frame::from), action.frame_after.take().map(Frame::from));
        let id = action.target.as_ref().and_then(|target| target.node_id.as_ref()).unwrap_or(&action.action_id);
        let target = before.as_ref().and_then(|frame| frame.node(id)).cloned();
        Self { action, before, after, target }
    }

    pub fn title(&self) -> &str {
        self.action.target.as_ref().map_or(&self.action.action_id, |target| &target.title)
    }

    fn is_a_link(&self) -> bool {
        self.target.as_ref().is_some_and(|target| target.href.is_some() && target.effect == Effect::Navigation)
    }

    fn is_a_fill(&self) -> bool {
        matches!(self.action.request.command.as_deref(), Some("fill" | "type"))
    }

    pub fn input(&self) -> Option<String> {
        self.action.request.input.as_ref().map(plainly).filter(|input| !input.is_empty() && !input.ends_with(REDACTED))
    }

    pub fn deed(&self) -> Sentence {
        let (title, is_done) = (self.title(), self.action.status == "completed");
        let is_a_command = self.target.as_ref().is_some_and(Node::is_command);
        let text = match (self.input().filter(|_| is_a_command), &self.target) {
            (Some(input), _) => {
                return if is_done { Text::RanWith } else { Text::AuditAskedWith }.with([title, &input]);
            }
            _ if !is_done => Text::AuditAskedFor,
            _ if is_a_command => Text::Ran,
            _ if self.is_a_fill() => Text::Filled,
            _ if self.is_a_link() => Text::Opened,
            (_, Some(target)) if target.role.ends_with("radio") => Text::Chose,
            (_, Some(target)) if target.is_on() == Some(true) => Text::TurnedOff,
            (_, Some(target)) if target.is_on() == Some(false) => Text::TurnedOn,
            _ => Text::Pressed,
        };
        text.with([title])
    }

    /// The name of what encloses the control. A link acts on no record.
    pub fn record(&self) -> Option<&str> {
        let within = self.action.target.as_ref()?.within.last().filter(|_| !self.is_a_link());
        within.map(String::as_str)
    }

    pub fn who(&self) -> Sentence {
        let actor = &self.action.request.actor;
        match self.action.request.via.as_deref() {
            Some("chat") => Text::AuditThroughChat.with([actor]),
            Some("webmcp") => Text::AuditThroughBrowser.with([actor]),
            Some("http" | "mcp" | "host") => Text::AuditOutside.with([actor]),
            _ => Sentence::worded(actor),
        }
    }

    pub fn when(&self) -> String {
        let time = &self.action.requested_at;
        let parts = time.get(..10).zip(time.get(11..19)).filter(|_| time.ends_with('Z'));
        parts.map_or_else(|| time.clone(), |(day, clock)| format!("{day} {clock} UTC"))
    }

    /// Whose yes or no it had.
    pub fn consent(&self) -> Option<Sentence> {
        let answer = self.action.approval.as_ref().map(|approval| {
            if approval.approved { Text::AuditApprovedBy } else { Text::AuditDeniedBy }.with([&approval.actor])
        });
        answer.or(self.action.confirmed.then(|| Text::AuditConfirmed.into()))
    }

    pub fn needed_no_approval(&self) -> bool {
        self.action.status == "completed" && self.action.policy.as_ref().is_some_and(|policy| !policy.requires_approval)
    }

    /// Another page, or another record on the same page, is no change to this one.
    pub fn diff(&self) -> FrameDiff {
        let frames = self.before.as_ref().zip(self.after.as_ref()).filter(|_| !self.is_a_link());
        frames.map(|(before, after)| before.diff(after)).filter(|diff| diff.route.is_none()).unwrap_or_default()
    }

    pub fn changes(&self, FrameDiff { added, removed, changed, .. }: &FrameDiff) -> Vec<Sentence> {
        let name = |node: &Node| match node.within.last().filter(|place| Some(place.as_str()) != self.record()) {
            Some(place) => format!("{} ({place})", node.label()),
            None => node.label().to_owned(),
        };
        let of_change = |NodeChange { before, after }: &NodeChange| match after.state.words().join(", ") {
            _ if before.label() != after.label() => Some(Text::AuditBecame.with([before.label(), after.label()])),
            _ if before.state == after.state => None,
            state if state.is_empty() => Some(Text::AuditIsUsable.with([&name(after)])),
            state => Some(Text::AuditIsNow.with([&name(after), &state])),
        };
        let own = match (self.action.status == "completed", self.input()) {
            (true, _) if self.is_a_link() => Some(Text::AuditOnlyLooked.into()),
            (true, None) if self.is_a_fill() => Some(Text::AuditNewValue.with([self.title()])),
            _ => None,
        };
        (own.into_iter().chain(changed.iter().filter_map(of_change)))
            .chain(added.iter().map(|node| Text::AuditAppeared.with([&name(node)])))
            .chain(removed.iter().map(|node| Text::AuditWentAway.with([&name(node)])))
            .collect()
    }
}
