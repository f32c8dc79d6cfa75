//! Takes one step through the gate, and sees how it went.

use std::rc::Rc;

use super::{Halt, Reason, Remark, Run, RunError, RunEvent, setback::Before};
use crate::{
    ActionError, Authority, Command, Commit, ConfirmReason, Effect, Executor, Fill, Frame, Intent, Invoked, Leave,
    MAX_CANDIDATES, Node, Served, Trouble, Via, privacy::path_of, words::is_any,
};

pub(super) struct Step {
    pub intent: Intent,
    /// By the decider's judgement. Without one, the executor asks its own judge.
    pub is_harmless: Option<bool>,
    /// The words of the goal that it serves.
    pub part: String,
    pub is_look: bool,
    /// Why the user is to be asked first, whatever the control.
    pub asks: Option<ConfirmReason>,
}

impl Step {
    /// A look serves no part of the goal, so it is no evidence of "done".
    pub fn look(target: &Node, command: Command) -> Self {
        Self { is_look: true, ..Self::planned(Intent::new(target.clone(), command), Some(false)) }
    }

    pub fn planned(intent: Intent, is_harmless: Option<bool>) -> Self {
        Self::chosen(intent, is_harmless, String::new(), None)
    }

    pub fn chosen(intent: Intent, is_harmless: Option<bool>, part: String, fill: Option<&Fill>) -> Self {
        let asks = matches!(fill, Some(Fill::Written(_))).then_some(ConfirmReason::Written);
        Self { intent, is_harmless, part, is_look: false, asks }
    }

    /// An action that belongs to this step, such as the Enter after its fill.
    fn sequel(&self, intent: Intent) -> Self {
        Self { is_look: self.is_look, ..Self::planned(intent, None) }
    }
}

impl Run<'_> {
    pub(super) async fn take_pick(&mut self, step: Step) -> Result<Rc<Frame>, Halt> {
        let pick = Served::new(step.part.clone(), (&step.intent.target).into());
        let result = self.take(step).await;
        // An option answers no words of the goal, and its label may hold a value that must stay here.
        if !self.actions.is_empty() && !pick.part.is_empty() {
            self.agent.memory.borrow_mut().remember_pick(pick);
        }
        result
    }

    /// Gives the frame that follows the step.
    pub(super) async fn take(&mut self, step: Step) -> Result<Rc<Frame>, Halt> {
        let Intent { target, command, .. } = &step.intent;
        (self.agent.listener)(RunEvent::Chosen(target));
        let is_repeated = !step.is_look && self.progress.plan.is_none() && self.progress.has_operated(target);
        let leave = match step.asks {
            _ if self.would_lose_a_draft(&step.intent) => Leave::Nothing(ConfirmReason::Draft),
            Some(reason) => Leave::Nothing(reason),
            None if is_repeated => Leave::Navigation(ConfirmReason::Repeat),
            None => Leave::Harmless { judged_harmless: step.is_harmless },
        };
        let (agent, held) = (self.agent, self.before(&step));
        match (self.execute(&agent.executor, &step, leave).await, command) {
            (Err(Halt::Failed(RunError::Action(ActionError::Unpicked { options, is_exact }))), _) => {
                self.pick_option(&step, &options, is_exact).await
            }
            (Ok(after), Command::Fill(_)) => self.finish_typing(&step, &held, after).await,
            (after, _) => after,
        }
    }

    fn would_lose_a_draft(&self, Intent { target, command, .. }: &Intent) -> bool {
        let drafts = self.agent.executor.surface.drafts();
        match command {
            _ if drafts.is_empty() => false,
            Command::Fill(text) => {
                let kept = self.agent.executor.surface.value(target).is_some_and(|draft| text.starts_with(&draft));
                drafts.contains(&target.handle) && !kept
            }
            _ => self.observe().is_ok_and(|frame| leaves(target, &frame)),
        }
    }

    /// A search is finished with Enter, and so is a field that takes its value no other way.
    async fn finish_typing(&mut self, fill: &Step, held: &Before, after: Rc<Frame>) -> Result<Rc<Frame>, Halt> {
        let field = &fill.intent.target;
        let enter = Intent::new(field.clone(), Command::Key("Enter".to_owned()));
        // In fill mode the host asked for the fill alone.
        if self.progress.settings.value.is_some() || self.progress.is_at_limit() || enter.find(&after).is_err() {
            return Ok(after);
        }
        // In a form, "Search engine name" may be a setting, which Enter would save.
        let is_plainly_one = field.label().split(' ').count() <= 2 || field.label().starts_with("Find ");
        let is_a_search = self.is_a_search(field, &after)
            && (field.role == "searchbox" || field.submit_effect.is_none() || is_plainly_one);
        let surface = &self.agent.executor.surface;
        if is_a_search && field.effect_of(&enter.command) <= Effect::Safe {
            let found = self.follow_up(fill.sequel(enter), Leave::Unmarked).await?;
            let is_unmoved = found.reads_the_same_as(&after) && !self.progress.is_at_limit();
            return match search_button(field, &found).filter(|_| is_unmoved) {
                Some(button) => {
                    // "Go" may carry out something else, such as an action on the rows that are ticked.
                    let judged_harmless = is_any(button.label(), "search find").then_some(true);
                    let press = fill.sequel(Intent::new(button.clone(), Command::Click));
                    self.follow_up(press, Leave::Harmless { judged_harmless }).await
                }
                None => Ok(found),
            };
        }
        // Enter in a text of several lines sends it, which writing one does not ask for.
        let is_a_draft = surface.appending(field, "").is_some() && !self.progress.wants_it_sent();
        let is_left = is_a_search || is_a_draft || self.progress.plan.is_some();
        let Some(chord) = surface.key_to_send(field).filter(|_| !is_left) else { return Ok(after) };
        let enter = Intent::new(field.clone(), Command::Key(chord.to_owned()));

        let unsaved = self.progress.unsaved.clone();
        let after = self.follow_up(fill.sequel(enter), Leave::Harmless { judged_harmless: None }).await?;
        if held.is_back(&fill.intent, &after, &**surface) {
            self.check_for_trouble(Some(Trouble::TurnedBack(field.label().to_owned())))?;
        }
        // The field may only have made a tag of its text, and left its form unsent.
        if !surface.has_written() && after.by_handle(&field.handle).is_some() {
            self.progress.unsaved = unsaved;
        }
        Ok(after)
    }

    /// A field called "Filter" is a setting, where its form has a Save.
    pub(super) fn is_a_search(&self, field: &Node, frame: &Frame) -> bool {
        let is_saved_by = |commit: Commit| match commit {
            Commit::Button(handle) => frame.by_handle(&handle).is_some_and(|button| is_any(button.label(), "save")),
            Commit::Covered(name) => is_any(&name, "save"),
        };
        field.to_control().is_search()
            && (field.role == "searchbox"
                || field.submit_effect.is_none()
                || !self.agent.executor.surface.commit(field).is_some_and(is_saved_by))
    }

    /// It shares the showing of the fill before it.
    async fn follow_up(&mut self, step: Step, leave: Leave) -> Result<Rc<Frame>, Halt> {
        let executor = Executor { show: None, ..self.agent.executor.clone() };
        self.execute(&executor, &step, leave).await
    }

    /// Text in a combobox is no choice yet. Where it leaves a doubt, the user is offered the options that hold it.
    async fn pick_option(&mut self, fill: &Step, handles: &[String], is_exact: bool) -> Result<Rc<Frame>, Halt> {
        let frame = self.observe()?;
        for option in handles.iter().filter_map(|handle| frame.by_handle(handle)).take(MAX_CANDIDATES) {
            if is_exact && option.effect <= Effect::Write && !self.progress.is_at_limit() {
                return self.follow_up(fill.sequel(Intent::new(option.clone(), Command::Click)), Leave::Unmarked).await;
            }
            self.offers.push(self.offer(option));
        }
        Err(Halt::Stopped(Reason::Abstained))
    }

    async fn execute(&mut self, executor: &Executor, step: &Step, leave: Leave) -> Result<Rc<Frame>, Halt> {
        let (intent, held) = (&step.intent, self.before(step));
        let invoked = executor.execute(intent.clone(), Authority { via: Via::Chat, leave }, &self.cancel).await;
        let Invoked { mut entry, settling } =
            invoked.inspect_err(|error| self.refusal = error.is_the_gateways().then(|| error.clone()))?;
        self.progress.record(step);
        entry.frame_before.iter().for_each(|frame| self.note_invoked(step, held.clone(), frame));
        (self.agent.listener)(RunEvent::Invoked(&entry, &self.progress));
        let settled = self.wait(settling).await;
        let mut after = settled.and_then(|result| Ok(result.and_then(|()| self.observe())?));
        if let (Ok(now), Some(before)) = (&after, entry.frame_before.clone()) {
            self.learn(&before, &intent.target, now);
            self.note_settled(step, &before, now);
            entry.frame_after = Some(now.clone());
            (self.agent.listener)(RunEvent::Settled(&entry));
            let trouble = held.setback(intent, &before, now, &*executor.surface);
            let trouble = trouble.or_else(|| self.undone_by_the_save(&intent.target, &before, now));
            after = self.check_for_trouble(trouble).and(after);
        } else if matches!(after, Err(Halt::Failed(RunError::Action(ActionError::Rejected(_))))) {
            // The app's own words for why it did not take a value say more than that it did not.
            after = self.check_for_trouble(None).and(after);
        }
        self.actions.push(entry);
        after
    }

    /// A run neither goes on nor says "done" after an action that did not take.
    pub(super) fn check_for_trouble(&mut self, seen: Option<Trouble>) -> Result<(), Halt> {
        // "Sign out" is meant to end there.
        let counts = |trouble: &Trouble| *trouble != Trouble::SignedOut || self.progress.has_entered();
        match self.agent.executor.surface.trouble().or(seen).filter(|_| self.progress.has_just_written()).filter(counts)
        {
            Some(trouble) => Err(self.stop(Reason::Abstained, Remark::Trouble(trouble))),
            None => Ok(()),
        }
    }

    fn learn(&self, before: &Frame, via: &Node, after: &Frame) {
        let mut memory = self.agent.memory.borrow_mut();
        memory.learn_passage(before, via, after);
        self.progress.supplied_values().for_each(|value| memory.forget_mentions(value));
    }
}

/// Whether it is a link to another page.
pub(super) fn leaves(link: &Node, frame: &Frame) -> bool {
    link.href.as_deref().is_some_and(|href| path_of(href) != path_of(&frame.route))
}

/// The "Search" that follows a search field.
fn search_button<'a>(field: &Node, frame: &'a Frame) -> Option<&'a Node> {
    let next = frame.interactive().skip_while(|node| node.handle != field.handle).nth(1)?;
    (next.role == "button" && next.effect <= Effect::Write && is_any(next.label(), "search find go")).then_some(next)
}
