//! The signs, in the controls themselves, that an action did not take.

use super::{Deed, Run, plan::digest_of_value};
use crate::{
    Command, ControlName, Frame, Intent, Keeping, Node, Surface, Trouble,
    consequence::saves,
    conversation::Change,
    words::{is_any, mentions, words},
};

/// What can be known of an action's target only before it.
#[derive(Clone)]
pub(super) struct Before {
    pub value: Option<String>,
    pub landmark: Option<String>,
}

impl Before {
    /// What the page's controls show of an action that did not take.
    pub fn setback(&self, intent: &Intent, before: &Frame, after: &Frame, surface: &dyn Surface) -> Option<Trouble> {
        let is_back = has_flipped_back(intent, before, after) || self.is_back(intent, after, surface);
        (is_back.then(|| Trouble::TurnedBack(intent.target.label().to_owned())))
            .or_else(|| (surface.has_written() && is_still_listed(intent, before, after)).then_some(Trouble::NotShown))
    }

    /// Whether a field has its old value again.
    pub fn is_back(&self, Intent { target, command, .. }: &Intent, after: &Frame, surface: &dyn Surface) -> bool {
        let (Command::Fill(new), Some(old)) = (command, &self.value) else { return false };
        let essence = |value: &str| digest_of_value(&value.to_lowercase().replace([' ', ',', '-', '(', ')'], ""));
        !is_a_prompt(old, target)
            && essence(old) != essence(new)
            && redrawn(target, after).and_then(|now| surface.value(now)).as_ref() == Some(old)
    }
}

impl Run<'_> {
    /// Whether a Save has left the page as it was, but with the old value in each field that the run had changed.
    pub(super) fn undone_by_the_save(&self, button: &Node, before: &Frame, after: &Frame) -> Option<Trouble> {
        let is_unmoved = || after.by_handle(&button.handle).is_some() && after.new_since(before, Node::row).is_empty();
        if !saves(button.label()) || self.progress.keeping != Some(Keeping::Change) || !is_unmoved() {
            return None;
        }
        let (_, deeds) = self.agent.conversation.borrow().deeds_to_undo(Some(self.progress.turn))?;
        let is_back = |Change { back, .. }: &Change| match (&back.deed, &back.only_if, back.spot.find(after).one()) {
            (Deed::Enter(old), Some((_, new)), Some(field)) => {
                !is_a_prompt(old, field)
                    && digest_of_value(old) != *new
                    && self.agent.executor.surface.value(field).as_ref() == Some(old)
            }
            _ => false,
        };
        let first = deeds.changes.first().filter(|_| deeds.changes.iter().all(is_back))?;
        Some(Trouble::TurnedBack(first.changed.name.clone()))
    }
}

/// A field that was empty, or a list that said "Choose…", is so again after it has been used.
fn is_a_prompt(value: &str, field: &Node) -> bool {
    let asks = ["…", "...", "--"].iter().any(|end| value.ends_with(end))
        || mentions(value, "choose")
        || mentions(value, "select");
    value.is_empty() || (asks && !field.options.is_empty())
}

/// A switch that opens a dialog waits for the answer to that. A link that comes with a refusal asks nothing.
fn has_flipped_back(Intent { target, command, .. }: &Intent, before: &Frame, after: &Frame) -> bool {
    let is_the_same = |node: &&Node| node.element == target.element && node.means_the_same_as(target);
    let now = after.interactive().find(is_the_same).or_else(|| redrawn(target, after));
    let is_as_it_was = now.is_some_and(|now| now.is_on() == target.is_on());
    let would_flip =
        target.is_on().is_some_and(|is_on| !is_on || (target.state.checked.is_some() && !target.is_radio()));
    let adds_only_links = || after.new_since(before, Node::label).iter().all(|node| node.role == "link");
    let asks_nothing = || after.reads_the_same_as(before) || (target.state.checked.is_some() && adds_only_links());
    *command == Command::Click && would_flip && is_as_it_was && asks_nothing()
}

/// Whether a row is as it was after its "Delete", among as many of its like, and the app asks nothing about it.
fn is_still_listed(Intent { target, .. }: &Intent, before: &Frame, after: &Frame) -> bool {
    let rows = |frame: &Frame| frame.interactive().filter(|node| node.label() == target.label()).count();
    words(target.label()).next().is_some_and(|verb| is_any(verb, "delete remove"))
        && rows(before) > 1
        && rows(after) == rows(before)
        && redrawn(target, after).is_some_and(|button| button.enabled)
        && after.new_since(before, Node::label).is_empty()
}

/// The same control, or the only one of its name after the page has drawn it anew.
fn redrawn<'a>(target: &Node, after: &'a Frame) -> Option<&'a Node> {
    let name = ControlName::from(target);
    let mut namesakes =
        after.interactive().filter(|node| ControlName::from(*node) == name && node.record == target.record);
    after.by_handle(&target.handle).or_else(|| namesakes.next().filter(|_| namesakes.next().is_none()))
}
