//! Goes back to the form that the turn before has saved and left, for a goal such as "make his username kim".

use std::rc::Rc;

use super::{
    Deed, Halt, Reason, Run,
    plan::{digest_of_value, holding},
};
use crate::{
    Frame,
    conversation::Topic,
    digest,
    words::{is_any, mentions, words},
};

const POSSESSIVES: &str = "his her its their";
const LEADING_IN: &str = "oh ok and then also now please can could you make set change update put";

impl Run<'_> {
    /// Whether the goal calls its record "his" or "its", and names a field of that form which this screen lacks.
    pub(super) fn is_about_the_last_form(&self, frame: &Frame) -> bool {
        let goal = self.progress.goal();
        let points_back =
            words(goal).find(|word| !is_any(word, LEADING_IN)).is_some_and(|word| is_any(word, POSSESSIVES));
        let is_missing = |label: &String| {
            mentions(goal, label) && !frame.interactive().any(|node| node.editable && node.label() == label)
        };
        // The user may have gone on to another record since.
        let is_where_it_ended = self.last_place == digest(0, &frame.route);
        let names_a_field = self.topic.as_ref().is_some_and(|topic| {
            topic.turn + 1 == self.progress.turn
                && topic.was_saved
                && matches!(topic.deed, Some(Deed::Enter(_)))
                && topic.neighbours.iter().any(is_missing)
        });
        points_back && is_where_it_ended && names_a_field && self.progress.settings.max_steps > 1
    }

    /// Takes the next look on the way there. The run then starts over, as if the goal had been said on that form.
    pub(super) async fn return_to_the_form(&mut self, frame: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        let lost = || Halt::Stopped(Reason::Abstained);
        let Topic { spot, deed, .. } = self.topic.clone().ok_or_else(lost)?;
        let Some(field) = spot.find(&frame).one() else {
            return self.approach(&spot, &frame).await?.ok_or_else(lost);
        };
        // Each record's form may have the same title, so this one must show the value that was saved.
        let held = holding(field, &*self.agent.executor.surface);
        if !matches!(deed, Some(Deed::Enter(saved)) if held == Some(digest_of_value(&saved))) {
            return Err(lost());
        }
        self.progress.start_over();
        Ok(frame)
    }
}
