//! The app's own "Are you sure?", in each form that it takes.

use std::rc::Rc;

use super::{Halt, Reason, Run, Step};
use crate::{
    Command, ConfirmReason, ControlName, Effect, Frame, Intent, LogEntry, MAX_CANDIDATES, Node,
    consequence::{agrees, asks_again, saves},
};

impl Run<'_> {
    /// The buttons with which the app asks whether the last action is really meant.
    pub(super) fn second_presses<'a>(&self, frame: &'a Frame) -> Vec<&'a Node> {
        let after = Aftermath::of(self, frame);
        let beside_a_switch = after.beside_a_held_switch();
        let (in_a_dialog, for_a_yes, for_a_summary) =
            (after.is_in_a_dialog(), after.wants_a_yes(), after.follows_a_form());
        let asks = |node: &&Node| {
            (in_a_dialog && node.effect >= Effect::Consequential)
                || (for_a_yes && agrees(node.label()) && node.is_on().is_none())
                || (beside_a_switch.contains(node) && (agrees(node.label()) || asks_again(node.label())))
                || after.is_armed(node)
                || (for_a_summary && after.is_a_new_confirm(node))
        };
        // One that is disabled waits for something first, such as a tick in "I understand".
        let (usable, waiting): (Vec<&Node>, _) = frame.interactive().filter(asks).partition(|node| node.enabled);
        if usable.is_empty() { waiting } else { usable }
    }

    /// The app's question is the user's to answer, so this always asks. Several answers are offered.
    pub(super) async fn press_again(&mut self, frame: &Frame) -> Result<Rc<Frame>, Halt> {
        match self.second_presses(frame)[..] {
            [button] if button.enabled && self.agent.executor.confirm.is_some() && !self.progress.is_at_limit() => {
                let (press, part) = (Intent::new(button.clone(), Command::Click), self.progress.last_part().to_owned());
                let step = Step { asks: Some(ConfirmReason::Consequential), ..Step::chosen(press, None, part, None) };
                self.take(step).await
            }
            ref buttons => {
                self.offers = buttons
                    .iter()
                    .filter(|button| button.enabled)
                    .take(MAX_CANDIDATES)
                    .map(|button| self.offer(button))
                    .collect();
                Err(Halt::Stopped(Reason::Abstained))
            }
        }
    }
}

/// A screen beside the action that led to it.
struct Aftermath<'r, 'a> {
    run: &'r Run<'r>,
    frame: &'a Frame,
    /// The last action's control, if that may have written.
    pressed: Option<&'r Node>,
    has_no_field: bool,
}

impl<'r, 'a> Aftermath<'r, 'a> {
    fn of(run: &'r Run<'r>, frame: &'a Frame) -> Self {
        let pressed =
            run.actions.last().and_then(|last| last.target.as_ref()).filter(|last| last.effect > Effect::Safe);
        let has_no_field = frame.interactive().all(|node| !node.editable || node.to_control().is_search());
        Self { run, frame, pressed, has_no_field }
    }

    fn has_sent_nothing(&self) -> bool {
        self.has_no_field && !self.run.agent.executor.surface.has_written()
    }

    fn is_in_a_dialog(&self) -> bool {
        self.pressed.is_some() && self.run.progress.has_opened_a_dialog && self.has_no_field
    }

    /// A link may be all that opens it. It may also have a page of its own, or a dialog that does not say it is one.
    fn wants_a_yes(&self) -> bool {
        let progress = &self.run.progress;
        let has_gone = |last: &ControlName| !agrees(&last.name) && !shows(self.frame, last);
        (progress.has_opened_a_dialog && self.has_sent_nothing() && !progress.has_just_looked())
            || (self.has_no_field && progress.last_grave().is_some_and(has_gone))
    }

    /// What has appeared since a switch was pressed and did not move.
    fn beside_a_held_switch(&self) -> Vec<&'a Node> {
        let is_held_back = |switch: &&Node| {
            switch.is_on().is_some()
                && self.frame.by_handle(&switch.handle).is_some_and(|now| now.is_on() == switch.is_on())
        };
        let last = self.pressed.filter(is_held_back).and(self.run.actions.last());
        let before = last.and_then(|last| last.frame_before.as_deref());
        before.map(|before| self.frame.new_since(before, Node::label)).unwrap_or_default()
    }

    /// Whether it is the button that was pressed, and now says "Really?" or the like.
    fn is_armed(&self, button: &Node) -> bool {
        let is_it = |pressed: &Node| button.element == pressed.element && button.label() != pressed.label();
        self.pressed.is_some_and(is_it) && asks_again(button.label())
    }

    /// A Save that has sent nothing may have led to a summary.
    fn follows_a_form(&self) -> bool {
        let has_gone = |button: &Node| saves(button.label()) && self.frame.by_handle(&button.handle).is_none();
        self.has_sent_nothing() && self.pressed.is_some_and(has_gone)
    }

    fn is_a_new_confirm(&self, button: &Node) -> bool {
        let was_there =
            |action: &LogEntry| action.frame_before.as_ref().is_some_and(|then| shows(then, &button.into()));
        button.label().starts_with("Confirm") && !self.run.actions.iter().any(was_there)
    }
}

fn shows(frame: &Frame, control: &ControlName) -> bool {
    frame.interactive().any(|node| ControlName::from(node) == *control)
}
