//! One run, with the cursor, the prompt, the transcript and the host's hooks wired in.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::Arc,
};

use futures::FutureExt;
use leptos::{prelude::*, task::spawn_local};
use usher_core::{
    ActionError, Agent, Decision, DecisionRequest, Executor, LogEntry, Reason, RunError, RunEvent, RunOptions,
    RunOutcome, Start, Surface,
};
use usher_dom::Runner;

use super::{Browser, Config, Saved, Step, Turn, Usher, map};
use crate::{
    Report, RunReport, Spent,
    endpoint::{Introduction, propose_command, report_run, request_decision},
};

/// How many turns keep their frames for replay.
const MAX_OUTCOMES: usize = 10;

/// What the hooks of one run share.
struct Drive {
    usher: Usher,
    config: Config,
    turn: Turn,
    runner: Runner,
    /// The settled actions that the host has yet to be asked about, each with its place in the turn.
    unchecked: RefCell<Vec<(usize, LogEntry)>>,
    spent: Cell<Spent>,
    view: RefCell<String>,
}

impl Usher {
    /// Keeps the outcome for the turn's offers and its replay.
    pub(super) async fn drive_and_keep(
        self,
        turn: Turn,
        start: Start,
        options: RunOptions,
    ) -> Result<RunOutcome, RunError> {
        let (browser, began) = (self.browser()?, js_sys::Date::now());
        let config = self.config.try_get_value().ok_or(ActionError::NoRoot)?;
        let (cancel, taken_over) = (options.cancel_token().clone(), turn.taken_over.clone());
        let _watch = browser.inspector.on_take_over(move || {
            taken_over.set(true);
            cancel.cancel();
        });
        let Some((runner, introduction)) = options.cancel_token().guard(self.runner()).await.transpose()? else {
            return Ok(RunOutcome::stopped(Reason::Cancelled));
        };
        let (unchecked, spent, view) = Default::default();
        let drive = Rc::new(Drive { usher: self, config, turn, runner, unchecked, spent, view });
        let result = drive.run(&browser, &introduction, start, options).await;
        let Drive { turn, runner, .. } = &*drive;
        if let Ok(outcome) = &result {
            let mut outcomes = browser.outcomes.borrow_mut();
            outcomes.retain(|(number, _)| number + MAX_OUTCOMES > turn.number);
            outcomes.push((turn.number, outcome.clone()));
        }
        drive.offer_undo(result.as_ref().ok().and_then(|outcome| outcome.turn));
        turn.end(&result);
        self.show_memory(runner);
        self.keep_transcript(runner);
        drive.report(&result, js_sys::Date::now() - began, introduction.wants_reports);
        result
    }
}

impl Drive {
    async fn run(
        self: &Rc<Self>,
        browser: &Browser,
        introduction: &Introduction,
        start: Start,
        options: RunOptions,
    ) -> Result<RunOutcome, RunError> {
        let Self { usher, config, turn, runner, .. } = &**self;
        let (cancel, cancelled) = (options.cancel_token().clone(), || RunOutcome::stopped(Reason::Cancelled));
        if let (Start::Goal(goal), true) = (&start, introduction.has_commands && !options.has_value()) {
            let open = browser.inspector.observe().ok().and_then(|frame| frame.open_record().map(str::to_owned));
            let Some(proposed) = cancel.guard(propose_command(goal.clone(), open)).await else {
                return Ok(cancelled());
            };
            if let Some(proposed) = proposed.map_err(|error| RunError::Decider(error.message))? {
                let title = proposed.title.clone();
                let outcome = usher.run_command(turn, proposed, &cancel).await;
                return outcome
                    .inspect(|outcome| _ = (outcome.reason == Reason::Completed).then(|| runner.note_lasting(title)));
            }
        }
        if cancel.guard(map::seed(runner, browser, config, &introduction.user)).await.is_none() {
            return Ok(cancelled());
        }
        let show = Some(usher.presentation(&browser.inspector));
        let executor = Executor { show, ..usher.executor(Rc::new(browser.inspector.clone())) };
        let (deciding, listening) = (self.clone(), self.clone());
        let agent = Agent {
            offers: usher.outcome(turn.number - 1).map(|last| last.offers).unwrap_or_default(),
            lessons: config.lessons.clone(),
            shares_page_text: introduction.reads_page_text,
            listener: Rc::new(move |event| listening.hear(event)),
            ..Agent::new(executor, Rc::new(move |request| deciding.clone().decide(request).boxed_local()))
        };
        let outcome = runner.run(agent, start, options).await;
        cancel.guard(self.check_saves()).await;
        // A run with no decisions left, such as an undo, has not been stopped by a failed save.
        let is_false = |outcome: &RunOutcome| outcome.reason == Reason::Completed && turn.has_failed_save();
        outcome.map(|outcome| if is_false(&outcome) { RunOutcome::stopped(Reason::Abstained) } else { outcome })
    }

    async fn decide(self: Rc<Self>, request: DecisionRequest) -> Result<Decision, String> {
        self.check_saves().await;
        // After a failed save the screen proves nothing, so the run neither goes on nor says "done".
        if self.turn.has_failed_save() {
            return Ok(Decision::default());
        }
        request_decision(request).await.map_err(|error| error.message)
    }

    async fn check_saves(&self) {
        let Some(check) = &self.config.check_saved else { return };
        for (place, action) in self.unchecked.take() {
            let saved: Saved = check.call(action).await;
            self.turn.steps.update(|steps| steps.get_mut(place).into_iter().for_each(|step| step.saved = saved));
        }
    }

    fn hear(&self, event: RunEvent<'_>) {
        let Self { usher, turn, .. } = self;
        match event {
            RunEvent::Chosen(target) => turn.aim.set(Some(target.label().to_owned())),
            RunEvent::Decided(request, decision) => {
                self.spent.update(|spent| spent.plus(decision));
                self.view.replace(request.context.view.clone());
                self.config.on_report.inspect(|hook| _ = hook.try_run(Report::of_decision(request, decision)));
                usher.last_decision.try_set(Some(Arc::new((request.clone(), decision.clone()))));
            }
            RunEvent::Invoked(action, progress) => {
                turn.steps.update(|steps| steps.push(Step::invoked(action, progress.goal())));
                usher.keep_transcript(&self.runner);
            }
            RunEvent::Settled(action) => turn.steps.update(|steps| {
                let saved = usher.saved.try_update_value(Option::take).flatten();
                if saved.is_none() {
                    self.unchecked.borrow_mut().push((steps.len().saturating_sub(1), action.clone()));
                }
                steps.last_mut().into_iter().for_each(|step| step.settle(action, saved.unwrap_or_default()));
            }),
            _ => turn.aim.set(None),
        }
    }

    /// The button goes to the last of the turns that made the changes, and stays until they are undone.
    fn offer_undo(&self, number: Option<u32>) {
        let conversation = self.runner.conversation();
        for turn in self.usher.turns.try_get_untracked().unwrap_or_default() {
            turn.undo.maybe_update(|undo| {
                undo.take_if(|undo| Some(*undo) == number || !conversation.can_undo(*undo)).is_some()
            });
        }
        self.turn.undo.set(number);
    }

    fn report(&self, result: &Result<RunOutcome, RunError>, elapsed_ms: f64, is_wanted: bool) {
        let report = RunReport {
            goal: self.turn.said.clone(),
            view: self.view.take(),
            reason: result.as_ref().ok().map(|outcome| outcome.reason),
            actions: self.turn.steps.with_untracked(Vec::len),
            spent: Spent { elapsed_ms, ..self.spent.get() },
        };
        self.config.on_report.inspect(|hook| _ = hook.try_run(Report::Run(report.clone())));
        if is_wanted || report.is_unmet() {
            // A report that is lost harms nothing.
            spawn_local(async move { _ = report_run(report).await });
        }
    }
}
