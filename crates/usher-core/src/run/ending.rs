//! How a run ends: it saves the form that it has changed, answers the app's "Are you sure?", or says why it stops.

use std::rc::Rc;

use super::{Halt, Offer, Plan, Reason, Remark, Run, Step};
use crate::{
    Candidate, Command, ControlName, Decision, Effect, Frame, Intent, Keeping, MAX_CANDIDATES, Node,
    consequence::{backs_out, creates, is_a_tick, saves},
    words::{mentions, words},
};

/// A toast that covers a form's Save is waited for this many pauses.
const MAX_PAUSES: usize = 32;
/// With another control this likely, the form may not be finished.
const MAY_BE_NEXT: f64 = 0.15;
const LIKELY_NEXT: f64 = 0.25;

impl Run<'_> {
    /// The goal is met, unless a form is still to be saved or a grave action still to be confirmed.
    pub(super) async fn finish(&mut self, frame: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        let is_unsaved = self.progress.unsaved.is_some() && self.progress.settings.only_the_users_words();
        if !is_unsaved && self.second_presses(&frame).is_empty() {
            if self.has_only_typed(&frame) {
                return Err(self.stop(Reason::Abstained, Remark::Unsaved));
            }
            if let Some(menu) = self.menu_left_open(&frame) {
                self.take(Step::look(menu, Command::Click)).await?;
                if let Some(trouble) = self.agent.executor.surface.trouble() {
                    return Err(self.stop(Reason::Abstained, Remark::Trouble(trouble)));
                }
            }
            return Err(Halt::Stopped(Reason::Completed));
        }
        // With an empty plan the decider is not asked again, on the page that a save loads either.
        self.progress.plan.get_or_insert_default();
        if !is_unsaved {
            return self.press_again(&frame).await;
        }
        let frame = self.uncovered(frame).await?;
        self.save(&frame).await?.ok_or_else(|| self.offer_to_save(&frame, Some(Plan::default())))
    }

    /// Whether a text that was to be sent is still in its field.
    fn has_only_typed(&self, frame: &Frame) -> bool {
        let (surface, last) = (&self.agent.executor.surface, self.actions.last());
        let filled = last.filter(|last| matches!(last.command, Command::Fill(_))).and_then(|last| last.target.as_ref());
        let holds_a_text =
            |field: &Node| surface.appending(field, "").is_some() && frame.by_handle(&field.handle).is_some();
        self.progress.wants_it_sent() && !surface.has_written() && filled.is_some_and(holds_a_text)
    }

    /// A menu of tick boxes that has sent nothing yet may do so as it closes.
    fn menu_left_open<'a>(&self, frame: &'a Frame) -> Option<&'a Node> {
        let ticked = self.actions.last()?.target.as_ref().filter(|last| last.role.ends_with("checkbox"))?;
        let opener = self.progress.way.last().filter(|opener| ticked.within.last() == Some(&opener.name))?;
        let is_open = |node: &&Node| node.state.expanded == Some(true) && node.effect == Effect::Navigation;
        find_button(frame, opener).filter(is_open).filter(|_| !self.agent.executor.surface.has_written())
    }

    /// The option that was just picked, in a list of several choices that stays open and covers the rest of its form.
    fn list_left_open<'a>(&self, decision: &Decision, frame: &'a Frame) -> Option<&'a Node> {
        let picked = self
            .actions
            .last()?
            .target
            .as_ref()
            .filter(|last| last.role == "option" && !self.progress.has_just_looked())?;
        let covers_all = frame.interactive().all(|node| node.role == "option");
        let has_more_to_pick = decision.candidates.iter().any(|next| next.probability >= MAY_BE_NEXT);
        frame.interactive().find(|node| node.element == picked.element).filter(|_| covers_all && !has_more_to_pick)
    }

    /// Where the decider is unsure, the run still does what its last step plainly calls for.
    pub(super) async fn see_through(&mut self, decision: &Decision, frame: &Frame) -> Result<Option<Rc<Frame>>, Halt> {
        let is_at_the_end = self.progress.is_last_part(self.progress.last_part());
        if !self.second_presses(frame).is_empty() {
            if is_at_the_end {
                self.progress.plan.get_or_insert_default();
            }
            return self.press_again(frame).await.map(Some);
        }
        if self.is_plainly_done(decision, frame) {
            return Err(Halt::Stopped(Reason::Completed));
        }
        if let Some(option) = self.list_left_open(decision, frame) {
            return self.take(Step::look(option, Command::Key("Escape".to_owned()))).await.map(Some);
        }
        let Some(button) = self.save_button(frame) else { return Ok(None) };
        let may_be_next = |other: &Candidate| {
            let is_of_the_form = |node: &Node| node != button && self.may_come_before_the_save(node, decision);
            other.probability >= MAY_BE_NEXT && frame.by_handle(&other.target).is_some_and(is_of_the_form)
        };
        if decision.candidates.iter().any(may_be_next) { Ok(None) } else { self.save(frame).await }
    }

    fn may_come_before_the_save(&self, node: &Node, decision: &Decision) -> bool {
        let (progress, part) = (&self.progress, self.part_of(decision));
        // A change is saved before the run looks elsewhere for the request's next part.
        let is_for_later = node.effect == Effect::Navigation
            && progress.keeping == Some(Keeping::Change)
            && part != progress.last_part();
        // The user has said which of the boxes was meant.
        let is_passed_over = progress.was_pointed_out && node.is_on().is_some() && part == progress.goal();
        let is_an_unasked_way_out = backs_out(node.label()) && !mentions(progress.goal(), node.label());
        !(is_for_later || is_passed_over || is_an_unasked_way_out || progress.has_operated(node))
    }

    /// The button of the form that the run has changed and not saved.
    pub(super) fn save_button<'a>(&self, frame: &'a Frame) -> Option<&'a Node> {
        let (button, _) = self.progress.unsaved.as_ref()?;
        find_button(frame, button).filter(|button| button.enabled)
    }

    /// The frame in which that button can be pressed, or else the last one that was tried.
    pub(super) async fn uncovered(&self, mut frame: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        let Some((button, _)) = &self.progress.unsaved else { return Ok(frame) };
        for _ in 0..MAX_PAUSES {
            if find_button(&frame, button).is_some() {
                break;
            }
            self.wait(self.agent.executor.surface.pause()).await?;
            frame = self.observe()?;
        }
        Ok(frame)
    }

    /// Whether pressing `button` makes something new, and does not change what is there.
    pub(super) fn makes_a_record(&self, button: &Node, frame: &Frame) -> bool {
        let around = button.within.iter().chain(self.progress.way.last().map(|link| &link.name));
        around.chain([&button.name, &frame.context.view]).any(|name| creates(name))
    }

    /// Presses that button, if the goal asks for what it does and it would send nothing of the user's own.
    pub(super) async fn save(&mut self, frame: &Frame) -> Result<Option<Rc<Frame>>, Halt> {
        let executor = &self.agent.executor;
        let first_word = |text: &str| words(text).next().map(str::to_lowercase);
        // A tick that was there from the start may approve its row.
        let first = self.actions.first().and_then(|first| first.frame_before.as_deref());
        let is_the_editors = |button: &Node| {
            is_a_tick(button.label()) && first.is_some_and(|first| first.by_handle(&button.handle).is_none())
        };
        let is_asked_for = |button: &&Node| match self.progress.keeping {
            // "Log time" ends "log two hours".
            Some(_) if first_word(button.label()) == first_word(self.progress.goal()) => true,
            Some(Keeping::Change) => {
                (saves(button.label()) || is_the_editors(button)) && !self.makes_a_record(button, frame)
            }
            Some(Keeping::Record) => saves(button.label()) || creates(button.label()),
            None => false,
        };
        let is_free = executor.confirm.is_some()
            && executor.surface.drafts().is_empty()
            && self.progress.settings.only_the_users_words()
            && !self.progress.is_at_limit();
        let Some(button) = self.save_button(frame).filter(|button| is_free && is_asked_for(button)) else {
            return Ok(None);
        };
        let (press, part) = (Intent::new(button.clone(), Command::Click), self.progress.last_part().to_owned());
        self.take(Step::chosen(press, None, part, None)).await.map(Some)
    }

    /// An empty plan ends the run once the button has been pressed. With none, the decider goes on.
    pub(super) fn offer_to_save(&mut self, frame: &Frame, then: Option<Plan>) -> Halt {
        if let Some(mut offer) = self.save_button(frame).map(|button| self.offer(button)) {
            offer.progress.plan = then;
            self.offers.push(offer);
        }
        self.stop(Reason::Abstained, Remark::Unsaved)
    }

    pub(super) fn abstain(&mut self, decision: Decision, frame: &Frame) -> Halt {
        let (part, done) = (self.part_of(&decision), self.progress.parts_served());
        // A correction that follows is of this request, and not of the change before it.
        self.agent.conversation.borrow_mut().topic.take_if(|_| done.is_empty());
        for Candidate { target, probability, fill } in decision.candidates {
            if let Some(node) = frame.by_handle(&target) {
                let (is_harmless, adds, part) = (decision.harmless.contains(&target), decision.adds, part.clone());
                self.offers.push(Offer { probability, fill, adds, is_harmless, part, ..self.offer(node) });
            }
        }
        self.remark = match () {
            () if !done.is_empty() && !done.iter().any(|served| served.contains(&part) || part.contains(served)) => {
                Some(Remark::Partial { done, left: part, is_unsaved: self.progress.unsaved.is_some() })
            }
            () if decision.is_unclear => {
                self.offers.iter_mut().for_each(|offer| offer.progress.was_pointed_out = true);
                Some(Remark::Which)
            }
            () if !decision.seek.is_empty() && done.is_empty() => {
                // The fields on this screen are another record's. One word may be jargon, and no name at all.
                let is_a_record =
                    decision.seek.contains(|character: char| character == ' ' || character.is_ascii_digit());
                self.offers.retain(|offer| {
                    offer.target.effect <= if is_a_record { Effect::Navigation } else { Effect::Write }
                });
                Some(Remark::NotFound(decision.seek))
            }
            () => self.progress.unsaved.is_some().then_some(Remark::Unsaved),
        };
        if let Some(button) =
            self.save_button(frame).filter(|button| self.offers.iter().all(|offer| offer.target != **button))
        {
            self.offers.truncate(MAX_CANDIDATES - 1);
            self.offers.push(self.offer(button));
        }
        // The remark says that the change is not saved, so that comes first unless a field is likely to be next.
        let has_a_likely_step = self.offers.iter().any(|offer| offer.probability >= LIKELY_NEXT);
        let save = self.save_button(frame).filter(|_| self.remark == Some(Remark::Unsaved) && !has_a_likely_step);
        if let Some(at) = self.offers.iter().position(|offer| Some(&offer.target) == save) {
            let save = self.offers.remove(at);
            self.offers.insert(0, save);
        }
        Halt::Stopped(Reason::Abstained)
    }
}

/// A button that was covered is known by its field's groups, and may stand outside the innermost of them.
fn find_button<'a>(frame: &'a Frame, button: &ControlName) -> Option<&'a Node> {
    let fits = |node: &&Node| {
        node.role == button.role && node.label() == button.name && button.within.starts_with(&node.within)
    };
    frame.interactive().filter(fits).min_by_key(|node| button.within.len() - node.within.len())
}
