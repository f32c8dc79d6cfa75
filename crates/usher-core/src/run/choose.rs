//! Asks the decider, and turns its answer into the next action or an ending.

use std::rc::Rc;

use super::{
    Halt, Offer, Reason, Remark, Run, RunError, RunEvent, Step, act::leaves, seek::next_page, shown::captions,
};
use crate::{Decision, DecisionRequest, Frame, Intent, MAX_LIST_ENTRIES, Node, Outcome, words::keywords};

impl Run<'_> {
    /// Takes the next action, and gives the frame after it.
    pub(super) async fn advance(&mut self, frame: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        let decision = self.decide(&frame).await?;
        self.progress.keeping = decision.keeping;
        if decision.is_foreign {
            return Err(self.stop(Reason::Abstained, Remark::Foreign));
        }
        if let Some(talk) = decision.talk.clone() {
            return self.converse(talk, frame).await;
        }
        if let Some(question) = &decision.question {
            return self.look_up(question, &decision, &frame).await;
        }
        if let Some(offer) = self.in_the_same_row(&decision, &frame) {
            let step = self.take_up(offer);
            return self.take(step).await;
        }
        let is_sure = decision.confidence() >= self.progress.settings.threshold;
        let node = |handle: &Option<String>| frame.by_handle(handle.as_deref()?);
        match (decision.outcome, node(&decision.target), node(&decision.ask)) {
            (Outcome::Completed, ..) if is_sure && !self.progress.search.has_gone_in_a_circle(&frame) => {
                let is_current = frame.reads_the_same_as(&*self.observe()?);
                if is_current { self.finish(frame).await } else { Err(Halt::Stopped(Reason::Stale)) }
            }
            // A row that the press has reworded may look untouched to the decider.
            (Outcome::Selected, Some(target), _)
                if self.progress.has_operated(target) && self.is_plainly_done(&decision, &frame) =>
            {
                Err(Halt::Stopped(Reason::Completed))
            }
            (Outcome::Selected, Some(target), _)
                if is_sure
                    && !self.progress.has_just_entered(target, decision.fill.as_ref())
                    && !self.waits_for_an_answer(target, &frame) =>
            {
                self.operate(target, &decision, &frame).await
            }
            (.., Some(field)) if !self.progress.has_operated(field) => {
                self.speak_of(field, &frame, true);
                Err(self.stop(Reason::Abstained, Remark::NeedsValue(field.label().to_owned())))
            }
            _ => match self.see_through(&decision, &frame).await? {
                Some(after) => Ok(after),
                None => self.search(&decision, &frame).await?.ok_or_else(|| self.abstain(decision, &frame)),
            },
        }
    }

    /// Whether it is a switch that the run has pressed, and about which the app is asking.
    fn waits_for_an_answer(&self, target: &Node, frame: &Frame) -> bool {
        target.is_on().is_some() && self.progress.has_operated(target) && !self.second_presses(frame).is_empty()
    }

    async fn decide(&mut self, frame: &Frame) -> Result<Decision, Halt> {
        let mut request = self.progress.request(frame, &self.agent.memory.borrow());
        if !request.controls.iter().any(|control| request.is_eligible(control)) {
            let is_done = self.is_plainly_done(&Decision::default(), frame);
            return Err(Halt::Stopped(if is_done { Reason::Completed } else { Reason::Abstained }));
        }
        if self.progress.is_fresh() && self.progress.settings.value.is_none() {
            request.referent = self.topic.as_ref().map(|topic| topic.referent.clone());
            request.offered = self.agent.offers.iter().map(|offer| (&offer.target).into()).collect();
            request.can_undo = self.agent.conversation.borrow().has_deeds();
        }
        if self.agent.shares_page_text {
            request.page_text = self.agent.executor.surface.prose();
        }
        if self.progress.sends_captions {
            request.captions = captions(&*self.agent.executor.surface);
        }
        self.shortlist_options(&mut request, frame);
        self.progress.withhold(&mut request);
        request.validate()?;
        (self.agent.listener)(RunEvent::Deciding);
        let decision = self.wait((self.agent.decide)(request.clone())).await?.map_err(RunError::Decider)?;
        decision.validate(&request)?;
        (self.agent.listener)(RunEvent::Decided(&request, &decision));
        Ok(decision)
    }

    /// Of a list with more options than a request holds, it sends those that share the most words with the goal.
    fn shortlist_options(&self, request: &mut DecisionRequest, frame: &Frame) {
        let said = keywords(&request.goal);
        let shortlist = |list: &Node| {
            let options = self.agent.executor.surface.options(list);
            let unsaid = |option: &String| {
                let shown = keywords(option);
                said.iter().filter(|word| !shown.contains(word)).count()
            };
            let mut ranked: Vec<(usize, usize)> = options.iter().map(unsaid).zip(0..).collect();
            ranked.sort_unstable();
            ranked.into_iter().take(MAX_LIST_ENTRIES).map(|(_, at)| options[at].clone()).collect::<Vec<_>>()
        };
        let is_cut = |list: &&Node| list.options.len() == MAX_LIST_ENTRIES;
        for (control, node) in request.controls.iter_mut().zip(frame.interactive()).filter(|(_, node)| is_cut(node)) {
            control.options = shortlist(node);
        }
        let spoken_of = self.topic.as_ref().and_then(|topic| topic.spot.find(frame).one()).filter(is_cut);
        if let (Some(referent), Some(node)) = (&mut request.referent, spoken_of) {
            referent.control.options = shortlist(node);
        }
    }

    async fn operate(&mut self, target: &Node, decision: &Decision, frame: &Frame) -> Result<Rc<Frame>, Halt> {
        if leaves(target, frame) && self.save_button(frame).is_some() {
            return self.save(frame).await?.ok_or_else(|| self.offer_to_save(frame, None));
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

    pub(super) fn part_of(&self, decision: &Decision) -> String {
        if decision.part.is_empty() { self.progress.goal() } else { &decision.part }.to_owned()
    }
}
