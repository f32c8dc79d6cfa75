//! Whether a run has plainly done all that it was asked to, where the decider sees nothing on the screen that says so.

use super::Run;
use crate::{
    Command, Decision, Effect, Frame, Node, Served,
    consequence::{agrees, asks_again, backs_out, creates, saves},
    words::{is_akin, is_any, keywords, mentions},
};

/// They ask for nothing that the run's steps would not show.
const FRAMING: &str = "and then as it by set change update make open go mark from with named called new click press tap button rate \
    choose select pick enter under into";
/// A control this likely may be the next step.
const MAY_BE_NEXT: f64 = 0.5;

impl Run<'_> {
    pub(super) fn is_plainly_done(&self, decision: &Decision, frame: &Frame) -> bool {
        let Some(last) = self.progress.served().next_back().filter(|last| last.state.is_none()) else { return false };
        let likely = decision.candidates.iter().filter(|next| next.probability >= MAY_BE_NEXT);
        let is_another_next = likely
            .filter_map(|next| frame.by_handle(&next.target))
            .any(|next| next.effect > Effect::Navigation && next.label() != last.control.name);
        let is_all = match self.progress.was_pointed_out {
            true => self.progress.is_last_part(&last.part),
            false => !is_another_next && self.accounts_for_the_goal(last, frame),
        };
        is_all && self.progress.has_just_written() && self.progress.unsaved.is_none() && self.has_taken(last, frame)
    }

    /// Whether each word of the goal is a name, a place or a value of the run's steps.
    fn accounts_for_the_goal(&self, last: &Served, frame: &Frame) -> bool {
        let (goal, steps) = (self.progress.goal(), || self.progress.served());
        let controls = steps().map(|step| &step.control).chain(&self.progress.way);
        let views = self.actions.iter().filter_map(|action| action.frame_before.as_deref()).chain([frame]);
        let texts = controls.flat_map(|control| control.within.iter().chain([&control.name]));
        let texts = texts.chain(steps().map(|step| &step.value)).chain(views.map(|frame| &frame.context.view));
        let texts = texts.chain(self.actions.iter().filter_map(|action| Some(&action.target.as_ref()?.hint)));
        let mut seen: Vec<String> = texts.flat_map(|text| keywords(text)).collect();
        if self
            .actions
            .last()
            .is_some_and(|action| matches!(&action.command, Command::Key(chord) if chord.ends_with("Enter")))
        {
            seen.extend(keywords("send post"));
        }
        // A row's text may have the captions of its other buttons.
        let is_left = |node: &Node| {
            node.effect > Effect::Navigation
                && node.within == last.control.within
                && mentions(goal, node.label())
                && steps().all(|step| step.control.name != node.label())
        };
        let rest = goal.rsplit_once(&last.part).map_or(goal, |(_, rest)| rest);
        keywords(rest)
            .iter()
            .all(|word| is_any(word, "and then it click press tap button") || mentions(&last.control.name, word))
            && keywords(goal).iter().all(|word| is_any(word, FRAMING) || seen.iter().any(|other| is_akin(other, word)))
            && !frame.interactive().any(is_left)
    }

    /// Whether the last step has had an effect, and has opened nothing that waits for more.
    fn has_taken(&self, last: &Served, frame: &Frame) -> bool {
        let has_written = self.agent.executor.surface.has_written();
        let is_spent = !frame.interactive().any(|node| node.enabled && last.control == node.into());
        // With no frame before, the step has loaded this page.
        let Some(before) = self.actions.last().and_then(|action| action.frame_before.as_deref()) else {
            let is_in_another_row =
                |node: &Node| node.label() == last.control.name && node.within.len() == last.control.within.len();
            let sends = saves(&last.control.name) || creates(&last.control.name) || !last.value.is_empty();
            return (sends && self.progress.has_entered())
                || (is_spent && !last.control.within.is_empty() && frame.interactive().any(is_in_another_row));
        };
        let waits =
            |node: &Node| node.editable || [agrees, asks_again, backs_out, saves].iter().any(|says| says(node.label()));
        let has_opened = frame.new_since(before, Node::label).into_iter().any(|node| !has_written || waits(node));
        (has_written || is_spent) && !has_opened && !self.progress.has_opened_a_dialog
    }
}
