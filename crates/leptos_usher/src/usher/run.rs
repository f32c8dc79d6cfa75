//! One run, with the cursor, the prompt and the transcript wired in.

use std::{cell::RefCell, rc::Rc};

use futures::FutureExt;
use leptos::prelude::*;
use usher_core::{
    ActionError, Agent, CancelToken, Decision, DecisionRequest, Executor, Hook, LogEntry, Reason, Replay, RunError,
    RunEvent, RunOptions, RunOutcome, Start,
};

use super::{Config, Ending, IS_BROWSER, Saved, Step, Turn, Usher, engine, map};
use crate::endpoint::{Introduction, propose_command, request_decision};

/// The transcript's length, and how many of its turns keep their frames for replay.
const MAX_TURNS: usize = 50;
const MAX_OUTCOMES: usize = 10;

/// The settled actions that the host has yet to be asked about, each with its place in the turn.
type Unchecked = Rc<RefCell<Vec<(usize, LogEntry)>>>;

/// Marks the run as over, even if its future is dropped.
pub(crate) struct Running(Usher, Option<Turn>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(turn) = &self.1 {
            turn.ending.try_maybe_update(|ending| {
                (ending.is_none(), _ = ending.get_or_insert(Ending::Stopped(Reason::Cancelled)))
            });
        }
        self.0.running.try_set(None);
    }
}

impl Usher {
    pub(super) async fn start(self, said: String, start: Start, options: RunOptions) -> Result<RunOutcome, RunError> {
        self.check_alive()?;
        let turn = Turn::new(
            self.turns.with_untracked(|turns| turns.last().map_or(0, |last| last.number + 1)),
            said,
            !matches!(start, Start::Goal(_)),
        );
        let _running = self.occupy(options.cancel_token(), Some(turn.clone()))?;
        self.turns.update(|turns| {
            turns.drain(..turns.len().saturating_sub(MAX_TURNS - 1));
            turns.push(turn.clone());
        });
        let result = match options.cancel_token().guard(engine::load()).await {
            Some(Ok(engine)) => {
                self.engine.try_maybe_update(|loaded| (loaded.replace(engine).is_none(), ()));
                (engine.drive)(self, turn.clone(), start, options).await
            }
            Some(Err(error)) => Err(error.into()),
            None => Ok(RunOutcome::stopped(Reason::Cancelled)),
        };
        turn.ending.set(Some(
            result
                .as_ref()
                .map_or_else(|error| Ending::Failed(error.to_string()), |outcome| Ending::Stopped(outcome.reason)),
        ));
        result
    }

    /// Keeps the outcome for the turn's offers and its replay.
    pub(super) async fn drive_and_keep(
        self,
        turn: Turn,
        start: Start,
        options: RunOptions,
    ) -> Result<RunOutcome, RunError> {
        let result = self.drive(&turn, start, options).await;
        if let Some((outcome, browser)) = result.as_ref().ok().zip(self.browser_so_far()) {
            let mut outcomes = browser.outcomes.borrow_mut();
            outcomes.retain(|(number, _)| number + MAX_OUTCOMES > turn.number);
            outcomes.push((turn.number, outcome.clone()));
        }
        result
    }

    async fn drive(self, turn: &Turn, start: Start, options: RunOptions) -> Result<RunOutcome, RunError> {
        let browser = self.browser()?;
        let config = &self.config.try_get_value().ok_or(ActionError::NoRoot)?;
        let (cancel, cancelled) = (options.cancel_token().clone(), || RunOutcome::stopped(Reason::Cancelled));
        let Some((runner, Introduction { user, has_commands, .. })) = cancel.guard(self.runner()).await.transpose()?
        else {
            return Ok(cancelled());
        };
        if let (Start::Goal(goal), true) = (&start, has_commands && !options.has_value()) {
            let Some(proposed) = cancel.guard(propose_command(goal.clone())).await else {
                return Ok(cancelled());
            };
            if let Some(proposed) = proposed.map_err(|error| RunError::Decider(error.message))? {
                return self.run_command(turn, proposed, &cancel).await;
            }
        }
        if browser.mapped_for.borrow().as_ref() != Some(&user) {
            if cancel.guard(map::seed(&runner, &browser.inspector, &config.root, config.map_routes)).await.is_none() {
                return Ok(cancelled());
            }
            browser.mapped_for.replace(Some(user));
        }
        let unchecked = Unchecked::default();
        let show = Some(self.presentation(&browser.inspector));
        let agent = Agent {
            executor: Executor { show, ..self.executor(Rc::new(browser.inspector.clone())) },
            decide: decide(config, turn, &unchecked),
            memory: Rc::default(),
            listener: listener(self, turn, &unchecked),
        };
        let outcome = runner.run(agent, start, options).await;
        cancel.guard(check_saves(config, turn, &unchecked)).await;
        self.pick_count.try_set(runner.memory().picks().len());
        outcome
    }

    /// Does a finished run's actions again with no model, up to the first that no longer fits.
    ///
    /// It counts as a run: another fails as busy meanwhile, and [`stop`](Self::stop) ends it, which gives `None`.
    pub async fn replay(self, actions: &[LogEntry]) -> Result<Option<Replay>, RunError> {
        let cancel = CancelToken::default();
        let _running = self.occupy(&cancel, None)?;
        cancel.guard(async { (engine::load().await?.replay)(self, actions.to_vec()).await }).await.transpose()
    }

    fn check_alive(self) -> Result<(), ActionError> {
        if IS_BROWSER && !self.config.is_disposed() { Ok(()) } else { Err(ActionError::NoRoot) }
    }

    pub(crate) fn occupy(self, cancel: &CancelToken, turn: Option<Turn>) -> Result<Running, RunError> {
        self.check_alive()?;
        if self.running.with_untracked(Option::is_some) {
            return Err(RunError::Busy);
        }
        self.running.set(Some(cancel.clone()));
        Ok(Running(self, turn))
    }
}

fn decide(config: &Config, turn: &Turn, unchecked: &Unchecked) -> Hook<DecisionRequest, Result<Decision, String>> {
    let shared = Rc::new((config.clone(), turn.clone(), unchecked.clone()));
    Rc::new(move |request| {
        let shared = shared.clone();
        async move {
            let (config, turn, unchecked) = &*shared;
            check_saves(config, turn, unchecked).await;
            // After a failed save the screen proves nothing, so the run neither goes on nor says "done".
            if turn.has_failed_save() {
                return Ok(Decision::default());
            }
            request_decision(request).await.map_err(|error| error.message)
        }
        .boxed_local()
    })
}

async fn check_saves(config: &Config, turn: &Turn, unchecked: &Unchecked) {
    let Some(check) = &config.check_saved else { return };
    for (place, action) in unchecked.take() {
        let saved: Saved = check.call(action).await;
        turn.steps.update(|steps| steps.get_mut(place).into_iter().for_each(|step| step.saved = saved));
    }
}

fn listener(usher: Usher, turn: &Turn, unchecked: &Unchecked) -> Rc<dyn Fn(RunEvent<'_>)> {
    let (turn, unchecked) = (turn.clone(), unchecked.clone());
    Rc::new(move |event| match event {
        RunEvent::Chosen(target) => turn.aim.set(Some(target.label().to_owned())),
        RunEvent::Invoked(action, _) => turn.steps.update(|steps| steps.push(Step::invoked(action))),
        RunEvent::Settled(action) => turn.steps.update(|steps| {
            let saved = usher.saved.try_update_value(Option::take).flatten();
            if saved.is_none() {
                unchecked.borrow_mut().push((steps.len().saturating_sub(1), action.clone()));
            }
            steps.last_mut().into_iter().for_each(|step| step.settle(action, saved.unwrap_or_default()));
        }),
        _ => turn.aim.set(None),
    })
}
