//! A run for an outside agent. It has the user's map, and no part in their conversation.

use std::{cell::RefCell, rc::Rc};

use futures::{FutureExt, TryFutureExt};
use leptos::prelude::*;
use usher_core::{ActionError, Agent, CancelToken, Executor, RunError, RunOptions, RunOutcome, Start};

use super::{Usher, map};
use crate::endpoint::request_decision;

impl Usher {
    /// It leaves no checkpoint, since it would go on after a page load as the user's own run.
    pub(crate) async fn run_apart(
        self,
        goal: String,
        executor: Executor,
        stop: CancelToken,
    ) -> Result<RunOutcome, RunError> {
        let (browser, config) = (self.browser()?, self.config.try_get_value().ok_or(ActionError::NoRoot)?);
        let taken_over = stop.clone();
        let _watch = browser.inspector.on_take_over(move || taken_over.cancel());
        let (runner, introduction) = self.runner().await?;
        map::seed(&runner, &browser, &config, &introduction.user).await;
        let decide = |request| request_decision(request).map_err(|error| error.message).boxed_local();
        let agent = Agent {
            memory: Rc::new(RefCell::new(runner.memory().impersonal())),
            lessons: config.lessons,
            shares_page_text: introduction.reads_page_text,
            ..Agent::new(executor, Rc::new(decide))
        };
        agent.run(Start::Goal(goal), RunOptions::default().cancel_on(stop)).await
    }
}
