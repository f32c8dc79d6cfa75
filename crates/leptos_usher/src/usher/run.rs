//! Starts a turn: one at a time, with the rest of Usher downloaded first if need be.

use leptos::{prelude::*, task::spawn_local};
use usher_core::{ActionError, CancelToken, LogEntry, Reason, Replay, RunError, RunOptions, RunOutcome, Start};

use super::{IS_BROWSER, Turn, Usher, engine};

/// The transcript's length.
const MAX_TURNS: usize = 50;

/// Marks the run as over, even if its future is dropped.
pub(crate) struct Running(Usher, Option<Turn>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(turn) = &self.1 {
            turn.end(&Ok(RunOutcome::stopped(Reason::Cancelled)));
        }
        self.0.running.try_set(None);
    }
}

impl Usher {
    pub(super) fn next_turn(self, said: String, is_sequel: bool) -> Turn {
        let last = self.turns.try_with_untracked(|turns| turns.last().map(|last| last.number)).flatten();
        Turn::new(last.map_or(Turn::FIRST, |last| last + 1), said, is_sequel)
    }

    pub(super) fn use_engine(self, engine: engine::Engine) {
        self.engine.try_maybe_update(|loaded| (loaded.replace(engine).is_none(), ()));
    }

    /// For a button in the chat, whose transcript shows how the run ends.
    pub(crate) fn start_soon(self, said: String, start: Start, options: RunOptions) {
        spawn_local(async move { _ = self.start(said, start, options).await });
    }

    pub(super) async fn start(self, said: String, start: Start, options: RunOptions) -> Result<RunOutcome, RunError> {
        self.start_turn(self.next_turn(said, !matches!(start, Start::Goal(_))), start, options).await
    }

    pub(super) async fn start_turn(
        self,
        turn: Turn,
        start: Start,
        options: RunOptions,
    ) -> Result<RunOutcome, RunError> {
        let _running = self.occupy(options.cancel_token(), Some(turn.clone()))?;
        self.turns.update(|turns| {
            turns.drain(..turns.len().saturating_sub(MAX_TURNS - 1));
            turns.push(turn.clone());
        });
        let result = match options.cancel_token().guard(engine::load()).await {
            Some(Ok(engine)) => {
                self.use_engine(engine);
                (engine.drive)(self, turn.clone(), start, options).await
            }
            Some(Err(error)) => Err(error.into()),
            None => Ok(RunOutcome::stopped(Reason::Cancelled)),
        };
        turn.end(&result);
        result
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
