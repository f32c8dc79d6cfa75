//! Asks the decider, and turns its answer into the next action or an ending.

use std::rc::Rc;

use super::{Deed, Halt, Offer, Plan, Reason, Remark, Run, RunError, RunEvent, Step, act::leaves, search::next_page};
use crate::{
    Candidate, Decision, Effect, Fill, Frame, Intent, Node, Outcome, Talk, consequence::asks_again, words::keywords,
};

impl Run<'_> {
    /// Takes the next action, and gives the frame after it.
    pub(super) async fn advance(&mut self, frame: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        let decision = self.decide(&frame).await?;
        if decision.is_foreign {
            return Err(self.stop(Reason::Abstained, Remark::Foreign));
        }
        if let Some(talk) = decision.talk.clone() {
            return self.converse(talk, frame).await;
        }
        if let Some(question) = &decision.question {
            return self.look_up(question, &decision, &frame).await;
        }
        let is_sure = decision.confidence() >= self.progress.settings.threshold;
        let node = |handle: &Option<String>| frame.by_handle(handle.as_deref()?);
        match (decision.outcome, node(&decision.target), node(&decision.ask)) {
            (Outcome::Completed, ..) if is_sure && !self.progress.search.has_gone_in_a_circle(&frame) => {
                let is_current = frame.reads_the_same_as(&*self.observe()?);
                Err(if is_current { self.finish(&frame) } else { Halt::Stopped(Reason::Stale) })
            }
            (Outcome::Selected, Some(target), _) if is_sure => self.operate(target, &decision, &frame).await,
            (.., Some(field)) => {
                self.speak_of(field, &frame, true);
                Err(self.stop(Reason::Abstained, Remark::NeedsValue(field.label().to_owned())))
            }
            _ => self.search(&decision, &frame).await?.ok_or_else(|| self.abstain(decision, &frame)),
        }
    }

    async fn decide(&mut self, frame: &Frame) -> Result<Decision, Halt> {
        let mut request = self.progress.request(frame, &self.agent.memory.borrow());
        if !request.controls.iter().any(|control| request.is_eligible(control)) {
            return Err(Halt::Stopped(Reason::Abstained));
        }
        if self.progress.is_fresh() && self.progress.settings.value.is_none() {
            request.referent = self.topic.as_ref().map(|topic| topic.referent.clone());
            request.offered = self.agent.offers.iter().map(|offer| (&offer.target).into()).collect();
            request.can_undo = self.agent.conversation.borrow().has_deeds();
        }
        if self.agent.shares_page_text {
            request.page_text = self.agent.executor.surface.prose();
        }
        self.progress.withhold(&mut request);
        request.validate()?;
        (self.agent.listener)(RunEvent::Deciding);
        let decision = self.wait((self.agent.decide)(request.clone())).await?.map_err(RunError::Decider)?;
        decision.validate(&request)?;
        (self.agent.listener)(RunEvent::Decided(&request, &decision));
        Ok(decision)
    }

    async fn converse(&mut self, talk: Talk, frame: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        let deed = match talk {
            Talk::Courtesy(courtesy) => return Err(self.stop(Reason::Answered, Remark::Courtesy(courtesy))),
            Talk::Undo => return self.begin_undo(None).map(|()| frame),
            Talk::Pick(index) => {
                let offer = self.agent.offers.get(index).cloned().ok_or(Halt::Stopped(Reason::Abstained))?;
                let step = self.take_up(offer);
                return self.take_pick(step).await;
            }
            Talk::Turn(on) => Deed::Turn(on),
            Talk::Enter(fill) => Deed::Enter(fill.text().unwrap_or_default().to_owned()),
        };
        let topic = self.topic.take().ok_or(Halt::Stopped(Reason::Abstained))?;
        self.progress.way.clone_from(&topic.spot.way);
        self.progress.plan = Some(Plan::of([topic.plan(deed)]));
        Ok(frame)
    }

    async fn operate(&mut self, target: &Node, decision: &Decision, frame: &Frame) -> Result<Rc<Frame>, Halt> {
        if leaves(target, frame) && self.save_button(frame).is_some() {
            return Err(self.offer_to_save(frame, None));
        }
        let command = self.progress.command(target, decision.fill.as_ref());
        let intent = Intent::new(target.clone(), self.agent.keeping_text(target, command, decision.adds));
        let (is_harmless, part) = (decision.harmless.contains(&target.handle), self.part_of(decision));
        // Half a name may fit a row on another page as well.
        if !decision.seek.is_empty() && next_page(frame).is_some() {
            if let Some(narrowed) = self.use_the_search(&decision.seek, frame).await? {
                return Ok(narrowed);
            }
            self.offers.push(Offer { fill: decision.fill.clone(), is_harmless, part, ..self.offer(target) });
            return Err(Halt::Stopped(Reason::Abstained));
        }
        self.take(Step::chosen(intent, Some(is_harmless), part, decision.fill.as_ref())).await
    }

    fn part_of(&self, decision: &Decision) -> String {
        if decision.part.is_empty() { self.progress.goal() } else { &decision.part }.to_owned()
    }

    /// The goal is met, unless a form is still to be saved or a grave action still to be confirmed.
    pub(super) fn finish(&mut self, frame: &Frame) -> Halt {
        if self.progress.unsaved.is_some() && self.progress.settings.only_the_users_words() {
            return self.offer_to_save(frame, Some(Plan::default()));
        }
        let grave = self.actions.last().and_then(|last| last.target.as_ref()).filter(|last| last.effect > Effect::Safe);
        let confirming = frame.interactive().filter(|node| node.enabled && node.effect >= Effect::Consequential);
        let is_a_question = frame.interactive().all(|node| !node.editable);
        let in_a_dialog =
            confirming.last().filter(|_| grave.is_some() && self.progress.has_opened_a_dialog && is_a_question);
        let in_its_place = |pressed: &Node| {
            let is_armed = |node: &&Node| node.element == pressed.element && node.label() != pressed.label();
            frame.interactive().find(is_armed).filter(|node| node.enabled && asks_again(node.label()))
        };
        match in_a_dialog.or_else(|| grave.and_then(in_its_place)) {
            Some(button) => {
                let mut offer = self.offer(button);
                offer.progress.plan = Some(Plan::default());
                self.offers.push(offer);
                Halt::Stopped(Reason::Abstained)
            }
            None => Halt::Stopped(Reason::Completed),
        }
    }

    /// An empty plan ends the run once the button has been pressed. With none, the decider goes on.
    fn offer_to_save(&mut self, frame: &Frame, then: Option<Plan>) -> Halt {
        if let Some(mut offer) = self.save_button(frame).map(|button| self.offer(button)) {
            offer.progress.plan = then;
            self.offers.push(offer);
        }
        self.stop(Reason::Abstained, Remark::Unsaved)
    }

    fn abstain(&mut self, decision: Decision, frame: &Frame) -> Halt {
        let (part, done) = (self.part_of(&decision), self.progress.parts_served());
        for Candidate { target, probability, fill } in decision.candidates {
            if let Some(node) = frame.by_handle(&target) {
                let (is_harmless, adds, part) = (decision.harmless.contains(&target), decision.adds, part.clone());
                self.offers.push(Offer { probability, fill, adds, is_harmless, part, ..self.offer(node) });
            }
        }
        self.remark = match &self.offers[..] {
            _ if !done.is_empty() && !done.iter().any(|served| served.contains(&part) || part.contains(served)) => {
                Some(Remark::Partial { done, left: part })
            }
            _ if !decision.seek.is_empty() && done.is_empty() => {
                // The fields on this screen are another record's. One word may be jargon, and no name at all.
                let is_a_record =
                    decision.seek.contains(|character: char| character == ' ' || character.is_ascii_digit());
                self.offers.retain(|offer| {
                    offer.target.effect <= if is_a_record { Effect::Navigation } else { Effect::Write }
                });
                Some(Remark::NotFound(decision.seek))
            }
            [first, second, ..] if are_namesakes(first, second, self.progress.goal()) => {
                let label = first.target.label().to_owned();
                self.offers.retain(|offer| offer.target.label() == label);
                // "The first one" is then the same row in the chat and on the page.
                self.offers
                    .sort_by_key(|offer| frame.interactive().position(|node| node.handle == offer.target.handle));
                Some(Remark::Which)
            }
            _ => None,
        };
        if let Some(button) =
            self.save_button(frame).filter(|button| self.offers.iter().all(|offer| offer.target != **button))
        {
            self.offers.truncate(crate::MAX_CANDIDATES - 1);
            self.offers.push(self.offer(button));
        }
        Halt::Stopped(Reason::Abstained)
    }
}

/// Whether they are one control in two rows, and no word of the goal tells those apart.
fn are_namesakes(first: &Offer, second: &Offer, goal: &str) -> bool {
    let value = keywords(first.fill.as_ref().and_then(Fill::text).unwrap_or_default());
    let [one, other] = [first, second].map(|offer| keywords(&offer.target.within.join(" ")));
    let tells_apart = |word: &String| !value.contains(word) && one.contains(word) != other.contains(word);
    first.target.label() == second.target.label()
        && first.fill == second.fill
        && !keywords(goal).iter().any(tells_apart)
}
