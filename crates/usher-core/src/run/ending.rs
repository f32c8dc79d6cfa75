//! How a run ends: it saves the form that it has changed, answers the app's "Are you sure?", or says why it stops.

use std::rc::Rc;

use super::{Halt, Offer, Plan, Reason, Remark, Run, Step};
use crate::{
    Candidate, Command, ConfirmReason, ControlName, Decision, Effect, Frame, Intent, Keeping, LogEntry, MAX_CANDIDATES,
    Node,
    consequence::{agrees, asks_again, creates, is_a_tick, saves},
    words::words,
};

/// A toast that covers a form's Save is waited for this many pauses.
const MAX_PAUSES: usize = 32;
/// With another control this likely, the form may not be finished.
const MAY_BE_NEXT: f64 = 0.15;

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
        let Some(button) = self.save_button(frame) else { return Ok(None) };
        // A change is saved before the run looks elsewhere for the request's next part.
        let has_moved_on =
            self.progress.keeping == Some(Keeping::Change) && self.part_of(decision) != self.progress.last_part();
        let is_of_the_form = |node: &Node| {
            node != button && !self.progress.has_operated(node) && !(has_moved_on && node.effect == Effect::Navigation)
        };
        let may_be_next = |other: &Candidate| {
            other.probability >= MAY_BE_NEXT && frame.by_handle(&other.target).is_some_and(is_of_the_form)
        };
        if decision.candidates.iter().any(may_be_next) { Ok(None) } else { self.save(frame).await }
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

    /// The buttons with which the app asks whether the last action is really meant.
    pub(super) fn second_presses<'a>(&self, frame: &'a Frame) -> Vec<&'a Node> {
        let pressed =
            self.actions.last().and_then(|last| last.target.as_ref()).filter(|last| last.effect > Effect::Safe);
        let has_no_field = frame.interactive().all(|node| !node.editable || node.to_control().is_search());
        let is_in_a_dialog = pressed.is_some() && self.progress.has_opened_a_dialog && has_no_field;
        // A link may be all that opens the question.
        let has_sent_nothing = has_no_field && !self.agent.executor.surface.has_written();
        let was_asked_for = self.progress.has_opened_a_dialog && has_sent_nothing && !self.progress.has_just_looked();
        // The question may have a page of its own, or a dialog that does not say it is one.
        let has_moved_on =
            has_no_field && self.progress.last_grave().is_some_and(|last| !agrees(&last.name) && !shows(frame, last));
        let is_held_back = |switch: &&Node| {
            switch.is_on().is_some() && frame.by_handle(&switch.handle).is_some_and(|now| now.is_on() == switch.is_on())
        };
        let before =
            pressed.filter(is_held_back).and(self.actions.last()).and_then(|last| last.frame_before.as_deref());
        let beside_a_switch = before.map(|before| frame.new_since(before, Node::label)).unwrap_or_default();
        // A Save that has sent nothing may have led to a summary with a "Confirm".
        let has_left_its_form = has_sent_nothing
            && pressed.is_some_and(|button| saves(button.label()) && frame.by_handle(&button.handle).is_none());
        let confirms_a_summary = |node: &Node| {
            let was_there =
                |action: &LogEntry| action.frame_before.as_ref().is_some_and(|then| shows(then, &node.into()));
            has_left_its_form && node.label().starts_with("Confirm") && !self.actions.iter().any(was_there)
        };
        let asks = |node: &Node| {
            let is_armed = |pressed: &Node| node.element == pressed.element && node.label() != pressed.label();
            (is_in_a_dialog && node.effect >= Effect::Consequential)
                || ((has_moved_on || was_asked_for) && agrees(node.label()) && node.is_on().is_none())
                || (beside_a_switch.contains(&node) && (agrees(node.label()) || asks_again(node.label())))
                || (pressed.is_some_and(is_armed) && asks_again(node.label()))
                || confirms_a_summary(node)
        };
        // One that is disabled waits for something first, such as a tick in "I understand".
        let (usable, waiting): (Vec<&Node>, _) =
            frame.interactive().filter(|node| asks(node)).partition(|node| node.enabled);
        if usable.is_empty() { waiting } else { usable }
    }

    /// The app's question is the user's to answer, so this always asks. Several answers are offered.
    async fn press_again(&mut self, frame: &Frame) -> Result<Rc<Frame>, Halt> {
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
        Halt::Stopped(Reason::Abstained)
    }
}

fn shows(frame: &Frame, control: &ControlName) -> bool {
    frame.interactive().any(|node| ControlName::from(node) == *control)
}

/// A button that was covered is known by its field's groups, and may stand outside the innermost of them.
fn find_button<'a>(frame: &'a Frame, button: &ControlName) -> Option<&'a Node> {
    let fits = |node: &&Node| {
        node.role == button.role && node.label() == button.name && button.within.starts_with(&node.within)
    };
    frame.interactive().filter(fits).min_by_key(|node| button.within.len() - node.within.len())
}
