//! The run loop: observe, decide, invoke, settle, repeat.

mod options;
mod outcome;
mod progress;

use std::{cell::RefCell, rc::Rc};

pub use self::{
    options::RunOptions,
    outcome::{Offer, Reason, RunError, RunOutcome},
    progress::Progress,
};
use crate::{
    ActionError, CancelToken, Candidate, Command, ConfirmPolicy, Confirmation, ControlName, Decision, DecisionRequest,
    Effect, Fill, Frame, Hook, LogEntry, MAX_CANDIDATES, Memory, Node, Outcome, Served, Surface, gate,
    memory::destination,
};

/// What a run is doing, for a host that shows progress.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum RunEvent<'a> {
    /// The decider is being asked.
    Deciding,
    /// This control was chosen, and is about to be shown and confirmed.
    Chosen(&'a Node),
    /// An action was invoked. If it loads a new page, the run can go on from this progress.
    Invoked(&'a LogEntry, &'a Progress),
    /// The page has settled after that action.
    Settled(&'a LogEntry),
}

/// Everything that a run needs from its host.
#[derive(Clone)]
pub struct Agent {
    /// The interface to operate.
    pub surface: Rc<dyn Surface>,
    /// Answers a request, or fails with a message.
    pub decide: Hook<DecisionRequest, Result<Decision, String>>,
    /// Shows the target before it is confirmed and invoked.
    pub before_action: Option<Hook<Node, Result<(), ActionError>>>,
    /// Asks the user. Without it, an action that needs confirmation ends the run.
    pub confirm: Option<Hook<Confirmation, bool>>,
    /// Which actions need confirmation.
    pub policy: ConfirmPolicy,
    /// The user's map and picks.
    pub memory: Rc<RefCell<Memory>>,
    /// Hears what the run is doing.
    pub listener: Rc<dyn Fn(RunEvent<'_>)>,
}

/// Where a run begins.
#[derive(Clone, Debug)]
pub enum Start {
    /// With a new goal.
    Goal(String),
    /// Where a page load interrupted it. Of the options, only the cancel token applies.
    Resume(Progress),
    /// With the user's pick, which is remembered. Of the options, only the cancel token applies.
    Pick(Box<Offer>),
}

impl Agent {
    /// Runs until the goal is met or there is a [`Reason`] to stop.
    pub async fn run(&self, start: Start, options: RunOptions) -> Result<RunOutcome, RunError> {
        let RunOptions { settings, cancel } = options;
        let (progress, pick) = match start {
            Start::Goal(goal) => (Progress::new(&goal, settings), None),
            Start::Resume(progress) => (progress, None),
            Start::Pick(offer) => {
                let Offer { target, fill, part, progress, .. } = *offer;
                let command = progress.command(&target, fill.as_ref());
                (progress, Some(Step { target, command, part }))
            }
        };
        progress.settings.validate()?;
        DecisionRequest::new(progress.goal(), Vec::new()).validate()?;
        let mut run = Run { agent: self, cancel, progress, actions: Vec::new(), offers: Vec::new(), refusal: None };
        let reason = match run.drive(pick).await {
            Ok(reason) | Err(Halt::Stopped(reason)) => reason,
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(RunOutcome { reason, actions: run.actions, offers: run.offers, refusal: run.refusal })
    }
}

/// Leaves the loop early.
enum Halt {
    Stopped(Reason),
    Failed(RunError),
}

impl<E: Into<RunError>> From<E> for Halt {
    fn from(error: E) -> Self {
        match error.into() {
            RunError::Action(ActionError::Stale(_)) => Self::Stopped(Reason::Stale),
            RunError::Action(ActionError::ConfirmationRequired | ActionError::AwaitingApproval) => {
                Self::Stopped(Reason::ConfirmationRequired)
            }
            RunError::Action(ActionError::Denied | ActionError::Forbidden(_)) => Self::Stopped(Reason::Denied),
            error => Self::Failed(error),
        }
    }
}

struct Step {
    target: Node,
    command: Command,
    part: String,
}

struct Run<'a> {
    agent: &'a Agent,
    cancel: CancelToken,
    progress: Progress,
    actions: Vec<LogEntry>,
    offers: Vec<Offer>,
    refusal: Option<ActionError>,
}

impl Run<'_> {
    async fn drive(&mut self, pick: Option<Step>) -> Result<Reason, Halt> {
        self.wait(async {}).await?;
        let mut frame = match pick {
            Some(step) => self.take_pick(step).await?,
            None => self.observe()?,
        };
        self.agent.memory.borrow_mut().learn_route(&frame);
        while !self.progress.is_at_limit() {
            let step = self.choose(&frame).await?;
            frame = self.take(step).await?;
        }
        Ok(Reason::Limit)
    }

    async fn wait<T>(&self, work: impl Future<Output = T>) -> Result<T, Halt> {
        self.cancel.guard(work).await.ok_or(Halt::Stopped(Reason::Cancelled))
    }

    fn observe(&self) -> Result<Rc<Frame>, ActionError> {
        self.agent.surface.observe().map(Rc::new)
    }

    async fn choose(&mut self, frame: &Frame) -> Result<Step, Halt> {
        let request = self.progress.request(frame, &self.agent.memory.borrow());
        if !request.controls.iter().any(|control| request.is_eligible(control)) {
            return Err(Halt::Stopped(Reason::Abstained));
        }
        request.validate()?;
        (self.agent.listener)(RunEvent::Deciding);
        let decision = self.wait((self.agent.decide)(request.clone())).await?.map_err(RunError::Decider)?;
        decision.validate(&request)?;

        let is_sure = decision.confidence() >= self.progress.settings.threshold;
        let node = |handle: &Option<String>| frame.by_handle(handle.as_deref()?);
        let part = if decision.part.is_empty() { request.goal } else { decision.part.clone() };
        if is_sure && decision.outcome == Outcome::Completed {
            let is_current = frame.reads_the_same_as(&*self.observe()?);
            return Err(Halt::Stopped(if is_current { Reason::Completed } else { Reason::Stale }));
        }
        if let Some(target) = node(&decision.target).filter(|_| is_sure && decision.outcome == Outcome::Selected) {
            return Ok(Step {
                target: target.clone(),
                command: self.progress.command(target, decision.fill.as_ref()),
                part,
            });
        }
        if let Some(target) = node(&decision.explore).filter(|target| self.may_explore(frame, target)) {
            // A look around serves no part of the goal, so it is no evidence of "done".
            return Ok(Step { target: target.clone(), command: Command::Click, part: String::new() });
        }
        for Candidate { target, probability, fill } in decision.candidates {
            frame
                .by_handle(&target)
                .into_iter()
                .for_each(|target| self.offer(target, probability, fill.clone(), &part));
        }
        Err(Halt::Stopped(Reason::Abstained))
    }

    /// Only safe navigation, to a place that the map knows nothing of.
    fn may_explore(&self, frame: &Frame, target: &Node) -> bool {
        let is_unknown = destination(&frame.route, target).is_some_and(|key| !self.agent.memory.borrow().knows(&key));
        is_unknown && !self.progress.has_operated(target)
    }

    async fn take_pick(&mut self, step: Step) -> Result<Rc<Frame>, Halt> {
        let pick = Served { part: step.part.clone(), control: ControlName::from(&step.target.to_control()) };
        let result = self.take(step).await;
        // An option answers no words of the goal, and its label may hold a value that must stay here.
        if !self.actions.is_empty() && !pick.part.is_empty() {
            self.agent.memory.borrow_mut().remember_pick(pick);
        }
        result
    }

    /// Takes one step through the gate, and gives the frame that follows it.
    async fn take(&mut self, Step { target, command, part }: Step) -> Result<Rc<Frame>, Halt> {
        (self.agent.listener)(RunEvent::Chosen(&target));
        if let Some(show) = &self.agent.before_action {
            self.wait(show(target.clone())).await??;
        }
        let reason = self.agent.policy.reason(target.effect_of(&command), self.progress.has_operated(&target));
        if let Some(reason) = reason {
            gate::recheck(&target, &command, &*self.observe()?)?;
            let question = Confirmation { target: target.clone(), command: command.clone(), reason };
            self.wait(gate::confirm(self.agent.confirm.as_ref(), question)).await??;
        }
        self.progress.record(&target, &command, part);
        match (self.invoke(&target, &command, reason.is_some()).await, &command) {
            (Err(Halt::Failed(RunError::Action(ActionError::Unpicked { options, is_exact }))), _) => {
                self.pick_option(&options, is_exact).await
            }
            (Ok(after), Command::Fill(_)) if self.finishes_with_enter(&target, &after) => {
                self.follow_up(&target, enter()).await
            }
            (after, _) => after,
        }
    }

    /// A harmless action that belongs to the fill before it.
    async fn follow_up(&mut self, target: &Node, command: Command) -> Result<Rc<Frame>, Halt> {
        self.progress.record(target, &command, String::new());
        self.invoke(target, &command, false).await
    }

    /// Text in a combobox is no choice yet. Where it leaves a doubt, the user is offered the options that hold it.
    async fn pick_option(&mut self, handles: &[String], is_exact: bool) -> Result<Rc<Frame>, Halt> {
        let frame = self.observe()?;
        for option in handles.iter().filter_map(|handle| frame.by_handle(handle)).take(MAX_CANDIDATES) {
            if is_exact && option.effect <= Effect::Write && !self.progress.is_at_limit() {
                return self.follow_up(option, Command::Click).await;
            }
            self.offer(option, 0.0, None, "");
        }
        Err(Halt::Stopped(Reason::Abstained))
    }

    fn offer(&mut self, target: &Node, probability: f64, fill: Option<Fill>, part: &str) {
        let (target, part, progress) = (target.clone(), part.to_owned(), self.progress.clone());
        self.offers.push(Offer { target, probability, fill, part, progress });
    }

    /// A search is finished with Enter, unless that would submit something grave or the host only asked for a fill.
    fn finishes_with_enter(&self, field: &Node, frame: &Frame) -> bool {
        self.progress.settings.value.is_none()
            && !self.progress.is_at_limit()
            && (field.role == "searchbox" || field.submit_effect.is_none() || field.label().split(' ').count() <= 2)
            && field.to_control().is_search()
            && field.effect_of(&enter()) <= Effect::Write
            && gate::recheck(field, &enter(), frame).is_ok()
    }

    async fn invoke(&mut self, seen: &Node, command: &Command, confirmed: bool) -> Result<Rc<Frame>, Halt> {
        let admitted = self.wait(gate::admit(&*self.agent.surface, seen, command, confirmed)).await?;
        let permit = admitted.inspect_err(|error| self.refusal = Some(error.clone()))?;
        if let Command::Fill(_) = command {
            self.wait(self.agent.surface.approach(seen)).await?;
        }
        let before = self.observe()?;
        let target = gate::recheck(seen, command, &before)?;
        let (mut entry, settling) = gate::invoke(&*self.agent.surface, &before, target, command, confirmed, permit)?;
        (self.agent.listener)(RunEvent::Invoked(&entry, &self.progress));
        let settled = self.wait(settling).await;
        let after = settled.and_then(|result| Ok(result.and_then(|()| self.observe())?));
        if let Ok(after) = &after {
            entry.frame_after = Some(after.clone());
            self.agent.memory.borrow_mut().learn_passage(&before, target, after);
            self.progress.supplied_values().for_each(|value| self.agent.memory.borrow_mut().forget_mentions(value));
            (self.agent.listener)(RunEvent::Settled(&entry));
        }
        self.actions.push(entry);
        after
    }
}

fn enter() -> Command {
    Command::Key("Enter".to_owned())
}
