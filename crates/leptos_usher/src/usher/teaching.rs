//! Lessons: the user shows once how a request is done, and Usher does it from then on.

use leptos::prelude::*;
use usher_core::{Lesson, RunError};
use usher_dom::{Recorder, Runner};

use super::{Usher, engine};

/// What to do about the user's lessons.
pub(crate) enum Teaching {
    Begin(String),
    Finish,
    Abandon,
    Forget(String),
}

impl Usher {
    /// What this user has taught. Serialize one, and give it to [`UsherProvider`](crate::UsherProvider) to ship it to everyone.
    pub fn lessons(self) -> Signal<Vec<Lesson>> {
        self.lessons.into()
    }

    /// Watches what the user does by hand, as the way to do `request`, until [`finish_lesson`](Self::finish_lesson).
    pub async fn begin_lesson(self, request: &str) -> Result<(), RunError> {
        self.teach(Teaching::Begin(request.to_owned())).await.map(drop)
    }

    /// Keeps what was shown for this user. It gives no lesson if nothing was.
    pub async fn finish_lesson(self) -> Result<Option<Lesson>, RunError> {
        self.teach(Teaching::Finish).await
    }

    /// Forgets the lesson that has this [request](Lesson::request).
    pub async fn forget_lesson(self, request: &str) -> Result<(), RunError> {
        self.teach(Teaching::Forget(request.to_owned())).await.map(drop)
    }

    pub(crate) async fn teach(self, teaching: Teaching) -> Result<Option<Lesson>, RunError> {
        (engine::load().await?.teach)(self, teaching).await
    }

    pub(super) async fn take_teaching(self, teaching: Teaching) -> Result<Option<Lesson>, RunError> {
        let (browser, (runner, _)) = (self.browser()?, self.runner().await?);
        if let Teaching::Forget(request) = &teaching {
            runner.forget_lesson(request);
            self.show_memory(&runner);
            return Ok(None);
        }
        let shown = browser.recorder.take().and_then(Recorder::finish);
        let learned = shown.filter(|_| matches!(teaching, Teaching::Finish));
        learned.iter().for_each(|lesson| runner.teach(lesson.clone()));
        let request = if let Teaching::Begin(request) = teaching { Some(request) } else { None };
        browser.recorder.replace(request.as_deref().map(|request| Recorder::begin(runner.clone(), request)));
        self.being_shown.try_set(request);
        self.show_memory(&runner);
        Ok(learned)
    }

    pub(super) fn resume_lesson(self, runner: &Runner) {
        if let Some(((recorder, request), browser)) = Recorder::resume(runner.clone()).zip(self.browser_so_far()) {
            browser.recorder.replace(Some(recorder));
            self.being_shown.try_set(Some(request));
        }
    }

    pub(super) fn show_memory(self, runner: &Runner) {
        let memory = runner.memory();
        self.pick_count.try_set(memory.picks().len());
        self.lessons.try_set(memory.lessons().to_vec());
    }
}
