//! Acts on a message that is about the turns before it.

use std::rc::Rc;

use super::{Deed, Halt, Offer, Plan, Planned, Reason, Remark, Run};
use crate::{
    Candidate, ControlName, Courtesy, Decision, Fill, Frame, Node, Talk,
    spot::{Sighting, Spot},
    words::{is_any, is_idle, mentions, words},
};

const PRONOUNS: &str = "it him her his its";
const FRAMING: &str = "oops no sorry wait actually ok and then also again make set change move put as";
const UNKNOWN: Halt = Halt::Stopped(Reason::Abstained);

impl Run<'_> {
    pub(super) async fn converse(&mut self, talk: Talk, frame: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        let (offers, topic) = (&self.agent.offers, self.topic.take());
        let planned = match talk {
            Talk::Courtesy(courtesy) => {
                if courtesy == Courtesy::NotYet {
                    (self.agent.conversation.borrow_mut().topic, self.offers) = (topic, offers.clone());
                }
                return Err(self.stop(Reason::Answered, Remark::Courtesy(courtesy)));
            }
            Talk::RepeatWith { name, value } => {
                self.progress.aim_at(&topic.ok_or(UNKNOWN)?.spot.control.name, &name, &value);
                return Ok(frame);
            }
            Talk::Undo => return self.begin_undo(None).map(|()| frame),
            Talk::UndoOf(name) => {
                let is_known = self.agent.conversation.borrow_mut().set_apart(&name, self.progress.turn);
                return match is_known {
                    true => self.begin_undo(None).map(|()| frame),
                    false => Err(self.stop(Reason::Abstained, Remark::NotFound(name))),
                };
            }
            Talk::Pick(index) => return self.accept(offers.get(index).cloned()).await,
            Talk::PickRow(handle) => {
                let in_its_place = offers.first().zip(frame.by_handle(&handle));
                let moved =
                    |(offer, row): (&Offer, &Node)| Offer { target: row.clone(), is_harmless: false, ..offer.clone() };
                return self.accept(in_its_place.map(moved)).await;
            }
            Talk::Repeat(name) => {
                let topic = topic.as_ref().ok_or(UNKNOWN)?;
                let again = topic.plan(topic.deed.clone().ok_or(UNKNOWN)?);
                let spot = Spot { instead: Some(name.clone()), ..again.spot };
                // The field is in a dialog that each row opens for itself.
                let opens_it = |node: &Node| {
                    mentions(node.row(), &name)
                        && spot
                            .way
                            .last()
                            .is_some_and(|opener| opener.name == node.label() && opener.within != node.within)
                };
                if let Deed::Enter(value) = &again.deed
                    && let Some(value) = as_one_value(value)
                    && frame.interactive().any(opens_it)
                {
                    self.progress.aim_at(&spot.control.name, &name, &value);
                    return Ok(frame);
                }
                // The other row may have to be opened before it shows its button.
                let is_out_of_sight = spot.is_on(&frame) && matches!(spot.find(&frame), Sighting::None);
                if again.deed == Deed::Press && is_out_of_sight && words(&spot.control.name).count() == 1 {
                    self.progress.aim_again(&spot.control.name, &name);
                    return Ok(frame);
                }
                Planned { spot, ..again }
            }
            Talk::Turn(on) => topic.as_ref().ok_or(UNKNOWN)?.plan(Deed::Turn(on)),
            Talk::Enter(fill) => {
                let (topic, value) = (topic.as_ref().ok_or(UNKNOWN)?, fill.text().unwrap_or_default());
                // After an answer, "I meant 1043" is about another record, and gives no value.
                let was_only_asked_about = topic.deed.is_none() && !topic.referent.awaits_value;
                let says = |any_of| words(self.progress.goal()).any(|word| is_any(word, any_of));
                if was_only_asked_about && says("mean meant") {
                    return Err(UNKNOWN);
                }
                if topic.is_only_shown {
                    let ControlName { name, within, .. } = &topic.spot.control;
                    let value =
                        as_one_value(value).filter(|_| topic.spot.is_on(&frame) && says("it that")).ok_or(UNKNOWN)?;
                    self.progress.aim_at(name, within.last().map_or("", String::as_str), &value);
                    return Ok(frame);
                }
                topic.plan(Deed::Enter(value.to_owned()))
            }
        };
        self.progress.keeping = topic.and_then(|topic| topic.keeping);
        self.progress.way.clone_from(&planned.spot.way);
        self.progress.plan = Some(Plan::of([planned]));
        Ok(frame)
    }

    /// The offer in the row that the turn before was about, where the goal names the deed and calls its row "it" or "her".
    pub(super) fn in_the_same_row(&self, decision: &Decision, frame: &Frame) -> Option<Offer> {
        let (goal, topic) =
            (self.progress.goal(), self.topic.as_ref().filter(|_| decision.is_unclear && self.progress.is_fresh())?);
        let Candidate { target, fill, .. } = decision.candidates.first()?;
        let deed = frame.by_handle(target)?.label();
        let value = fill.as_ref().and_then(Fill::text).unwrap_or_default();
        let is_small = |word: &str| is_idle(word) || is_any(word, PRONOUNS) || is_any(word, FRAMING);
        let says_no_more = words(goal).all(|word| is_small(word) || mentions(deed, word) || mentions(value, word));
        let points = words(goal).any(|word| is_any(word, PRONOUNS)) && (mentions(goal, deed) || mentions(goal, value));
        let is_it = |node: &&Node| node.label() == deed && node.enabled && node.within == topic.spot.control.within;
        let target = frame.interactive().find(is_it).filter(|_| points && says_no_more && topic.spot.is_on(frame))?;
        let mut offer = self.offer(target);
        (offer.fill, offer.part, offer.progress.was_pointed_out) = (fill.clone(), goal.to_owned(), true);
        Some(offer)
    }

    async fn accept(&mut self, offer: Option<Offer>) -> Result<Rc<Frame>, Halt> {
        let step = self.take_up(offer.ok_or(UNKNOWN)?);
        self.take_pick(step).await
    }
}

/// A value as it stands in a goal, where none of its words may be taken for an order.
fn as_one_value(value: &str) -> Option<String> {
    (!value.contains('"')).then(|| if value.contains(' ') { format!("\"{value}\"") } else { value.to_owned() })
}
