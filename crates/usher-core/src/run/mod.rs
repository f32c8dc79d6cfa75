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
    ActionError, Authority, CancelToken, Candidate, Command, ConfirmReason, ControlName, Decision, DecisionRequest,
    Effect, Executor, Frame, Hook, Intent, Invoked, Leave, LogEntry, MAX_CANDIDATES, Memory, Node, Outcome, Served,
    Via, memory::destination,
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
    /// Carries out what the run chooses.
    pub executor: Executor,
    /// Answers a request, or fails with a message.
    pub decide: Hook<DecisionRequest, Result<Decision, String>>,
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
    /// Where a page load interrupted it. Of the options, only the cancel token and the named values apply.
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
            Start::Resume(mut progress) => {
                progress.settings.values = settings.values;
                (progress, None)
            }
            Start::Pick(offer) => {
                let Offer { target, fill, adds, is_harmless, part, progress, .. } = *offer;
                let command = self.keeping_text(&target, progress.command(&target, fill.as_ref()), adds);
                (progress, Some(Step { intent: Intent::new(target, command), is_harmless, part }))
            }
        };
        progress.settings.validate()?;
        DecisionRequest::new(progress.goal(), Vec::new()).validate()?;
        let mut run = Run {
            agent: self,
            cancel,
            progress,
            actions: Vec::new(),
            offers: Vec::new(),
            refusal: None,
            is_foreign: false,
        };
        let reason = match run.drive(pick).await {
            Ok(reason) | Err(Halt::Stopped(reason)) => reason,
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(RunOutcome {
            reason,
            actions: run.actions,
            offers: run.offers,
            refusal: run.refusal,
            is_foreign: run.is_foreign,
        })
    }

    /// What is added to a text goes after what is there.
    fn keeping_text(&self, field: &Node, command: Command, adds: bool) -> Command {
        match command {
            Command::Fill(text) if adds => self.executor.surface.appending(field, &text).unwrap_or(Command::Fill(text)),
            command => command,
        }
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
            RunError::Action(error) => Reason::of(&error).map_or(Self::Failed(error.into()), Self::Stopped),
            error => Self::Failed(error),
        }
    }
}

struct Step {
    intent: Intent,
    /// By the decider's judgement.
    is_harmless: bool,
    part: String,
}

struct Run<'a> {
    agent: &'a Agent,
    cancel: CancelToken,
    progress: Progress,
    actions: Vec<LogEntry>,
    offers: Vec<Offer>,
    refusal: Option<ActionError>,
    is_foreign: bool,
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
        self.agent.executor.surface.observe().map(Rc::new)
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
        self.is_foreign = decision.is_foreign;

        let is_sure = decision.confidence() >= self.progress.settings.threshold;
        let node = |handle: &Option<String>| frame.by_handle(handle.as_deref()?);
        let part = if decision.part.is_empty() { request.goal } else { decision.part.clone() };
        if is_sure && decision.outcome == Outcome::Completed {
            let is_current = frame.reads_the_same_as(&*self.observe()?);
            return Err(Halt::Stopped(if is_current { Reason::Completed } else { Reason::Stale }));
        }
        if let Some(target) = node(&decision.target).filter(|_| is_sure && decision.outcome == Outcome::Selected) {
            let command = self.progress.command(target, decision.fill.as_ref());
            let intent = Intent::new(target.clone(), self.agent.keeping_text(target, command, decision.adds));
            return Ok(Step { intent, is_harmless: decision.harmless.contains(&target.handle), part });
        }
        if let Some(target) = node(&decision.explore).filter(|target| self.may_explore(frame, target)) {
            // A look around serves no part of the goal, so it is no evidence of "done".
            return Ok(Step {
                intent: Intent::new(target.clone(), Command::Click),
                is_harmless: false,
                part: String::new(),
            });
        }
        for Candidate { target, probability, fill } in decision.candidates {
            if let Some(node) = frame.by_handle(&target) {
                let is_harmless = decision.harmless.contains(&target);
                self.offers.push(Offer {
                    probability,
                    fill,
                    adds: decision.adds,
                    is_harmless,
                    part: part.clone(),
                    ..self.offer(node)
                });
            }
        }
        Err(Halt::Stopped(Reason::Abstained))
    }

    /// Only safe navigation, to a place that the map knows nothing of.
    fn may_explore(&self, frame: &Frame, target: &Node) -> bool {
        let is_unknown = destination(&frame.route, target).is_some_and(|key| !self.agent.memory.borrow().knows(&key));
        is_unknown && !self.progress.has_operated(target)
    }

    async fn take_pick(&mut self, step: Step) -> Result<Rc<Frame>, Halt> {
        let pick = Served { part: step.part.clone(), control: ControlName::from(&step.intent.target.to_control()) };
        let result = self.take(step).await;
        // An option answers no words of the goal, and its label may hold a value that must stay here.
        if !self.actions.is_empty() && !pick.part.is_empty() {
            self.agent.memory.borrow_mut().remember_pick(pick);
        }
        result
    }

    /// Takes one step through the gate, and gives the frame that follows it.
    async fn take(&mut self, Step { intent, is_harmless, part }: Step) -> Result<Rc<Frame>, Halt> {
        (self.agent.listener)(RunEvent::Chosen(&intent.target));
        let leave = match self.progress.has_operated(&intent.target) {
            true => Leave::Navigation(ConfirmReason::Repeat),
            false => Leave::Harmless { judged_harmless: Some(is_harmless) },
        };
        let agent = self.agent;
        match (self.execute(&agent.executor, intent.clone(), leave, part).await, &intent.command) {
            (Err(Halt::Failed(RunError::Action(ActionError::Unpicked { options, is_exact }))), _) => {
                self.pick_option(&options, is_exact).await
            }
            (Ok(after), Command::Fill(_)) => match self.enter_to_search(intent.target, &after) {
                Some(enter) => self.follow_up(enter).await,
                None => Ok(after),
            },
            (after, _) => after,
        }
    }

    /// An action that belongs to the fill before it, and so shares its showing and its yes.
    async fn follow_up(&mut self, intent: Intent) -> Result<Rc<Frame>, Halt> {
        let executor = Executor { show: None, ..self.agent.executor.clone() };
        self.execute(&executor, intent, Leave::Unmarked, String::new()).await
    }

    /// Text in a combobox is no choice yet. Where it leaves a doubt, the user is offered the options that hold it.
    async fn pick_option(&mut self, handles: &[String], is_exact: bool) -> Result<Rc<Frame>, Halt> {
        let frame = self.observe()?;
        for option in handles.iter().filter_map(|handle| frame.by_handle(handle)).take(MAX_CANDIDATES) {
            if is_exact && option.effect <= Effect::Write && !self.progress.is_at_limit() {
                return self.follow_up(Intent::new(option.clone(), Command::Click)).await;
            }
            self.offers.push(self.offer(option));
        }
        Err(Halt::Stopped(Reason::Abstained))
    }

    fn offer(&self, target: &Node) -> Offer {
        let progress = self.progress.clone();
        Offer {
            target: target.clone(),
            probability: 0.0,
            fill: None,
            adds: false,
            is_harmless: false,
            part: String::new(),
            progress,
        }
    }

    /// A search is finished with Enter, unless that would submit something grave or the host only asked for a fill.
    fn enter_to_search(&self, field: Node, frame: &Frame) -> Option<Intent> {
        let is_a_search = field.to_control().is_search()
            && (field.role == "searchbox" || field.submit_effect.is_none() || field.label().split(' ').count() <= 2);
        let enter = Intent::new(field, Command::Key("Enter".to_owned()));
        let is_wanted = is_a_search && self.progress.settings.value.is_none() && !self.progress.is_at_limit();
        (is_wanted && enter.target.effect_of(&enter.command) <= Effect::Safe && enter.find(frame).is_ok())
            .then_some(enter)
    }

    async fn execute(
        &mut self,
        executor: &Executor,
        intent: Intent,
        leave: Leave,
        part: String,
    ) -> Result<Rc<Frame>, Halt> {
        let invoked = executor.execute(intent.clone(), Authority { via: Via::Chat, leave }, &self.cancel).await;
        let Invoked { mut entry, settling } =
            invoked.inspect_err(|error| self.refusal = error.is_the_gateways().then(|| error.clone()))?;
        self.progress.record(&intent.target, &intent.command, part);
        (self.agent.listener)(RunEvent::Invoked(&entry, &self.progress));
        let settled = self.wait(settling).await;
        let after = settled.and_then(|result| Ok(result.and_then(|()| self.observe())?));
        if let (Ok(after), Some(before)) = (&after, &entry.frame_before) {
            self.learn(before, &intent.target, after);
            entry.frame_after = Some(after.clone());
            (self.agent.listener)(RunEvent::Settled(&entry));
        }
        self.actions.push(entry);
        after
    }

    fn learn(&self, before: &Frame, via: &Node, after: &Frame) {
        let mut memory = self.agent.memory.borrow_mut();
        memory.learn_passage(before, via, after);
        self.progress.supplied_values().for_each(|value| memory.forget_mentions(value));
    }
}
