//! Who is signed in, and what the browser keeps for them.

use leptos::{ev, prelude::*, task::spawn_local};
use usher_core::{RunError, Start};
use usher_dom::Runner;

use super::{IS_BROWSER, Usher, engine};
use crate::{
    ErrorCode, UsherError,
    endpoint::{Introduction, identify},
};

/// Asks the server who is signed in, and removes what the browser holds of anybody else.
pub(super) async fn identify_and_tidy() -> Result<Introduction, UsherError> {
    let introduction = identify().await;
    match &introduction {
        Ok(Introduction { user, .. }) => Runner::forget_all_but(Some(user)),
        Err(error) if error.code == ErrorCode::Unauthenticated => Runner::forget_all_but(None),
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

/// Removes every map, pick and interrupted run from this browser. On the server it does nothing.
///
/// Usher does so itself when it next finds that the user has gone. Call this as they sign out, if the page that they
/// then see has no [`UsherProvider`](crate::UsherProvider).
pub fn forget_user() {
    if IS_BROWSER {
        Runner::forget_all_but(None);
    }
}

impl Usher {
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
        let returning = window_event_listener(ev::focus, |_| tidy_soon());
        on_cleanup(move || {
            returning.remove();
            tidy_soon();
        });
    }

    pub(super) async fn take_up_stored(self) -> Result<(), RunError> {
        let (runner, _) = self.runner().await?;
        self.pick_count.try_set(runner.memory().picks().len());
        if let Some(progress) = runner.take_interrupted() {
            self.start(progress.goal().to_owned(), Start::Resume(progress), self.chat_options()).await?;
        }
        Ok(())
    }
}
