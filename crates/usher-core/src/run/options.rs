//! How a run is set up.

use serde::{Deserialize, Serialize};

use crate::{CancelToken, DEFAULT_THRESHOLD, RunError};

/// The settings of one run. All but the host's values outlive a page load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Settings {
    pub max_steps: usize,
    pub threshold: f64,
    #[serde(skip)]
    pub value: Option<String>,
    #[serde(skip)]
    pub values: Vec<(String, String)>,
}

/// Options for one run.
#[derive(Clone, Debug)]
#[must_use]
pub struct RunOptions {
    pub(super) settings: Settings,
    pub(super) cancel: CancelToken,
}

impl Default for RunOptions {
    fn default() -> Self {
        let settings = Settings { max_steps: 12, threshold: DEFAULT_THRESHOLD, value: None, values: Vec::new() };
        Self { settings, cancel: CancelToken::default() }
    }
}

impl RunOptions {
    /// The most actions that the run may take, from 1 to 16. The default is 12.
    ///
    /// Looking around changes nothing and does not count, but a run of one action does not look around.
    pub fn max_steps(mut self, max_steps: usize) -> Self {
        self.settings.max_steps = max_steps;
        self
    }

    /// The probability that a decision needs, on top of the server's own threshold. The default is 0.7.
    pub fn threshold(mut self, threshold: f64) -> Self {
        self.settings.threshold = threshold;
        self
    }

    /// Selects fill mode: the decider picks a field, and this value, even an empty one, is entered.
    /// The value never leaves the browser.
    pub fn value(mut self, value: impl Into<String>) -> Self {
        self.settings.value = Some(value.into());
        self
    }

    /// Offers a value for the field that `name` describes. Only the name leaves the browser.
    pub fn named_value(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.settings.values.push((name.into(), value.into()));
        self
    }

    /// Lets `token` stop the run. By default nothing does.
    pub fn cancel_on(mut self, token: CancelToken) -> Self {
        self.cancel = token;
        self
    }

    /// Whether a value was supplied, so that the run only fills a field.
    #[doc(hidden)]
    pub fn has_value(&self) -> bool {
        self.settings.value.is_some()
    }

    /// The token that stops the run.
    #[doc(hidden)]
    pub fn cancel_token(&self) -> &CancelToken {
        &self.cancel
    }
}

impl Settings {
    /// Whether the host gave no values. One that does may want a form filled and no more.
    pub fn only_the_users_words(&self) -> bool {
        self.value.is_none() && self.values.is_empty()
    }

    pub fn validate(&self) -> Result<(), RunError> {
        if !(1..=16).contains(&self.max_steps) {
            return Err(RunError::InvalidOptions("the action limit must be a whole number from 1 to 16"));
        }
        if !(self.threshold > 0.0 && self.threshold <= 1.0) {
            return Err(RunError::InvalidOptions("the threshold must be above 0 and at most 1"));
        }
        Ok(())
    }
}
