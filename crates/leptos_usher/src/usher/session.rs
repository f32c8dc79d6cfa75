//! Who is signed in, and what the browser keeps for them.

use std::cell::RefCell;

use leptos::{ev, prelude::*, task::spawn_local};
use usher_core::{RunError, Start};
use usher_dom::Runner;

use super::{IS_BROWSER, Turn, Usher, engine};
use crate::{
    ErrorCode, UsherError,
    endpoint::{Introduction, identify},
};

thread_local! {
    /// Who was signed in when the server was last asked.
    static USER: RefCell<Option<String>> = RefCell::default();
    static PROVIDERS: RefCell<Vec<Usher>> = RefCell::default();
}

/// Removes what the browser and the chats hold of anybody but `user`.
fn keep_only(user: Option<&str>) {
    Runner::forget_all_but(user);
    if USER.replace(user.map(str::to_owned)).is_some_and(|last| Some(last.as_str()) != user) {
        PROVIDERS.with_borrow(Vec::clone).into_iter().for_each(Usher::forget_turns);
    }
}

/// Asks the server who is signed in, and removes what the browser holds of anybody else.
pub(super) async fn identify_and_tidy() -> Result<Introduction, UsherError> {
    let introduction = identify().await;
    match &introduction {
        Ok(Introduction { user, .. }) => keep_only(Some(user)),
        Err(error) if error.code == ErrorCode::Unauthenticated => keep_only(None),
        Err(_) => {}
    }
    introduction
}

fn tidy_soon() {
    if IS_BROWSER && Runner::has_stored_anything() {
        spawn_local(async {
            if let Ok(engine) = engine::load().await {
                (engine.tidy)().await;
            }
        });
    }
}

/// Removes every map, pick, lesson, transcript and interrupted run from this browser. On the server it does nothing.
///
/// Usher does so itself when it next finds that the user has gone. Call this as they sign out, if the page that they
/// then see has no [`UsherProvider`](crate::UsherProvider).
pub fn forget_user() {
    if IS_BROWSER {
        keep_only(None);
    }
}

impl Usher {
    fn forget_turns(self) {
        self.turns.try_update(|turns| turns.retain(|turn| turn.ending.read_untracked().is_none()));
        self.browser_so_far().inspect(|browser| _ = (browser.outcomes.take(), browser.recorder.take()));
        self.being_shown.try_set(None);
        self.lessons.try_set(Vec::new());
        self.last_decision.try_set(None);
    }

    pub(super) async fn introduce(self) -> Result<Introduction, UsherError> {
        let introduction = identify_and_tidy().await?;
        self.has_gateway.try_update_value(|known| _ = known.get_or_insert(introduction.has_gateway));
        Ok(introduction)
    }

    /// The runner for whoever is signed in now, who may not be the user of the last run.
    pub(super) async fn runner(self) -> Result<(Runner, Introduction), RunError> {
        let inspector = self.inspector()?;
        let introduction = self.introduce().await.map_err(|error| RunError::Decider(error.message))?;
        Ok((Runner::new(inspector, Some(introduction.user.clone())), introduction))
    }

    /// Takes up what earlier pages left, and looks out for a sign-out: in another tab, or one that unmounts the provider.
    pub(crate) fn follow_session(self) {
        if Runner::has_stored_anything() {
            // A run shows in the transcript how it ends, and without one there is nobody to tell.
            spawn_local(async move { _ = async { (engine::load().await?.resume)(self).await }.await });
        }
        PROVIDERS.with_borrow_mut(|providers| providers.push(self));
        let returning = window_event_listener(ev::focus, |_| tidy_soon());
        on_cleanup(move || {
            returning.remove();
            PROVIDERS.with_borrow_mut(|providers| providers.retain(|provider| provider.turns != self.turns));
            tidy_soon();
        });
    }

    pub(super) async fn take_up_stored(self) -> Result<(), RunError> {
        let (runner, _) = self.runner().await?;
        self.show_memory(&runner);
        self.resume_lesson(&runner);
        let interrupted = runner.take_interrupted();
        let unfinished = self.restore_transcript(&runner, interrupted.is_some());
        self.use_engine(engine::load().await?);
        if let Some(progress) = interrupted {
            let turn = self.next_turn(progress.goal().to_owned(), true);
            let turn =
                unfinished.map_or(turn.clone(), |earlier| Turn { said: earlier.said, steps: earlier.steps, ..turn });
            self.start_turn(turn, Start::Resume(Box::new(progress)), self.chat_options()).await?;
        }
        Ok(())
    }
}
