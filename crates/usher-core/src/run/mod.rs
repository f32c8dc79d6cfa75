//! The run loop: observe, decide, invoke, settle, repeat.

mod act;
mod answer;
mod choose;
mod count;
mod ending;
mod evidence;
mod follow_up;
mod last_form;
mod options;
mod outcome;
mod plan;
mod progress;
mod record;
mod remark;
mod search;
mod second_press;
mod seek;
mod setback;
mod shown;
mod sought;

use std::{cell::RefCell, rc::Rc};

pub(crate) use self::plan::Planned;
use self::{act::Step, plan::Plan};
pub use self::{
    options::RunOptions,
    outcome::{Offer, Reason, RunError, RunOutcome},
    plan::Deed,
    progress::Progress,
    remark::{Answer, Reading, Remark, Undone},
};
use crate::{
    ActionError, CancelToken, Command, Conversation, Decision, DecisionRequest, Executor, Frame, Hook, Intent, Lesson,
    LogEntry, Memory, Node, conversation::Topic, digest,
};

/// What a run is doing, for a host that shows progress.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum RunEvent<'a> {
    /// The decider is being asked.
    Deciding,
    /// It has answered.
    Decided(&'a DecisionRequest, &'a Decision),
    /// This control was chosen, and is about to be shown and confirmed.
    Chosen(&'a Node),
    /// An action was invoked. If it loads a new page, the run can go on from this progress.
    Invoked(&'a LogEntry, &'a Progress),
    /// The page has settled after that action.
    Settled(&'a LogEntry),
    /// The run is going back to this landmark, which may load a page too.
    Returning(&'a str, &'a Progress),
    /// It has, within this page.
    Returned,
}

/// Everything that a run needs from its host.
#[derive(Clone)]
pub struct Agent {
    /// Carries out what the run chooses.
    pub executor: Executor,
    /// Answers a request, or fails with a message.
    pub decide: Hook<DecisionRequest, Result<Decision, String>>,
    /// The user's map, picks and lessons.
    pub memory: Rc<RefCell<Memory>>,
    /// What the turns before this one left behind.
    pub conversation: Rc<RefCell<Conversation>>,
    /// The last turn's offers, which a message such as "the second one" picks from.
    pub offers: Vec<Offer>,
    /// The lessons that the host gives to everyone.
    pub lessons: Vec<Lesson>,
    /// Whether the decider is sent the page's text.
    pub shares_page_text: bool,
    /// Hears what the run is doing.
    pub listener: Rc<dyn Fn(RunEvent<'_>)>,
}

/// Where a run begins.
#[derive(Clone, Debug)]
pub enum Start {
    /// With a new goal.
    Goal(String),
    /// Where a page load or the user interrupted it. Of the options, only the cancel token and the named values apply.
    Resume(Box<Progress>),
    /// With the user's pick, which is remembered. Of the options, only the cancel token applies.
    Pick(Box<Offer>),
    /// By putting back what the turn with this number changed.
    Undo(u32),
}

impl Agent {
    /// An agent that remembers nothing yet.
    pub fn new(executor: Executor, decide: Hook<DecisionRequest, Result<Decision, String>>) -> Self {
        let (memory, conversation, listener) = (Rc::default(), Rc::default(), Rc::new(|_: RunEvent<'_>| {}));
        Self {
            executor,
            decide,
            memory,
            conversation,
            offers: Vec::new(),
            lessons: Vec::new(),
            shares_page_text: false,
            listener,
        }
    }

    /// Runs until the goal is met or there is a [`Reason`] to stop.
    pub async fn run(&self, start: Start, options: RunOptions) -> Result<RunOutcome, RunError> {
        let RunOptions { settings, cancel } = options;
        let begin_turn = || self.conversation.borrow_mut().begin_turn();
        let progress = match &start {
            Start::Goal(goal) => Progress::new(goal, settings, begin_turn()),
            Start::Undo(_) => Progress::new("undo", settings, begin_turn()),
            Start::Pick(offer) => offer.progress.clone(),
            Start::Resume(progress) => progress.clone().with_values(settings.values),
        };
        progress.settings.validate()?;
        DecisionRequest::new(progress.goal(), Vec::new()).validate()?;
        let topic = self.conversation.borrow().topic.clone();
        // A question for a value stands for one message.
        self.conversation.borrow_mut().topic.iter_mut().for_each(|topic| topic.referent.awaits_value = false);
        let last_row = std::mem::take(&mut self.conversation.borrow_mut().last_row);
        let (actions, offers, last_place) = (Vec::new(), Vec::new(), self.conversation.borrow().last_place);
        let mut run = Run {
            agent: self,
            cancel,
            progress,
            topic,
            last_row,
            last_place,
            actions,
            offers,
            refusal: None,
            remark: None,
        };
        let reason = match run.drive(start).await {
            Halt::Stopped(reason) => reason,
            Halt::Failed(error) => return Err(error),
        };
        let Run { actions, offers, refusal, remark, progress, .. } = run;
        let turn = Some(progress.turn).filter(|turn| self.conversation.borrow().can_undo(*turn));
        let rest = (reason == Reason::Cancelled).then(|| Box::new(progress));
        Ok(RunOutcome { reason, actions, offers, refusal, remark, turn, rest })
    }

    /// What is added to a text goes after what is there.
    fn keeping_text(&self, field: &Node, command: Command, adds: bool) -> Command {
        match command {
            Command::Fill(text) if adds => self.executor.surface.appending(field, &text).unwrap_or(Command::Fill(text)),
            command => command,
        }
    }

    /// The user's own lessons go before the host's, and the later before the earlier.
    fn taught(&self, goal: &str) -> Option<Plan> {
        let memory = self.memory.borrow();
        self.lessons.iter().chain(memory.lessons()).rev().find_map(|lesson| lesson.plan_for(goal)).map(Plan::of)
    }
}

/// Leaves the loop.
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

struct Run<'a> {
    agent: &'a Agent,
    cancel: CancelToken,
    progress: Progress,
    /// What "it" meant when the run began.
    topic: Option<Topic>,
    /// The row that the turn before answered from.
    last_row: String,
    /// A digest of the address at which that turn ended.
    last_place: u32,
    actions: Vec<LogEntry>,
    offers: Vec<Offer>,
    refusal: Option<ActionError>,
    remark: Option<Remark>,
}

impl Run<'_> {
    async fn drive(&mut self, start: Start) -> Halt {
        let mut next = self.begin(start).await;
        next.iter().for_each(|frame| self.agent.memory.borrow_mut().learn_route(frame));
        loop {
            next.iter().for_each(|frame| self.agent.conversation.borrow_mut().last_place = digest(0, &frame.route));
            next = match next {
                Err(halt) => return halt,
                Ok(frame) if self.progress.plan.is_some() => self.play(frame).await,
                Ok(frame) if self.progress.is_returning => self.return_to_the_form(frame).await,
                Ok(_) if self.progress.is_at_limit() => return Halt::Stopped(Reason::Limit),
                Ok(frame) => self.advance(frame).await,
            };
        }
    }

    async fn begin(&mut self, start: Start) -> Result<Rc<Frame>, Halt> {
        self.wait(async {}).await?;
        let frame = self.observe()?;
        match start {
            Start::Goal(goal) if self.progress.settings.value.is_none() => {
                self.progress.plan = self.agent.taught(&goal);
                self.progress.is_returning = self.progress.plan.is_none() && self.is_about_the_last_form(&frame);
            }
            Start::Goal(_) => {}
            Start::Resume(_) => self.check_for_trouble(None)?,
            Start::Undo(turn) => self.begin_undo(Some(turn))?,
            Start::Pick(offer) => {
                let step = self.take_up(*offer);
                return self.take_pick(step).await;
            }
        }
        Ok(frame)
    }

    /// Goes on with the run that made an offer.
    fn take_up(&mut self, Offer { target, fill, adds, is_harmless, part, progress, .. }: Offer) -> Step {
        self.progress = progress;
        self.progress.search.start_afresh();
        let command = self.agent.keeping_text(&target, self.progress.command(&target, fill.as_ref()), adds);
        Step::chosen(Intent::new(target, command), is_harmless.then_some(true), part, fill.as_ref())
    }

    fn offer(&self, target: &Node) -> Offer {
        let (target, progress) = (target.clone(), self.progress.clone());
        Offer { target, probability: 0.0, fill: None, adds: false, is_harmless: false, part: String::new(), progress }
    }

    fn stop(&mut self, reason: Reason, remark: Remark) -> Halt {
        self.remark = Some(remark);
        Halt::Stopped(reason)
    }

    async fn wait<T>(&self, work: impl Future<Output = T>) -> Result<T, Halt> {
        self.cancel.guard(work).await.ok_or(Halt::Stopped(Reason::Cancelled))
    }

    fn observe(&self) -> Result<Rc<Frame>, ActionError> {
        self.agent.executor.surface.observe().map(Rc::new)
    }
}
