//! The requests that Usher found no way to do.

use std::{
    cmp::Reverse,
    collections::VecDeque,
    sync::{Mutex, PoisonError},
};

use serde::Serialize;

use crate::RunReport;

const MAX_KEPT: usize = 500;

/// A request that went unmet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unmet {
    /// The user's words.
    pub goal: String,
    /// The view that the run ended on.
    pub view: String,
    /// How often it was asked.
    pub count: u64,
}

/// The one that was asked longest ago is forgotten first.
#[derive(Default)]
pub(super) struct UnmetLog(Mutex<VecDeque<Unmet>>);

impl UnmetLog {
    pub fn note(&self, RunReport { goal, view, .. }: &RunReport) {
        let mut log = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = log.iter().position(|known| known.goal.eq_ignore_ascii_case(goal)).and_then(|at| log.remove(at));
        log.push_front(Unmet {
            goal: goal.clone(),
            view: view.clone(),
            count: known.map_or(0, |known| known.count) + 1,
        });
        log.truncate(MAX_KEPT);
    }

    pub fn list(&self) -> Vec<Unmet> {
        let mut list = Vec::from(self.0.lock().unwrap_or_else(PoisonError::into_inner).clone());
        list.sort_by_key(|unmet| Reverse(unmet.count));
        list
    }
}
