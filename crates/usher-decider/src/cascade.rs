//! A cheap model first, and a dear one only when that is unsure.

use std::sync::Arc;

use futures::future::BoxFuture;
use usher_core::{DecisionRequest, Subject};

use crate::{DeciderError, Evaluation, Evaluator, shortlist::shortlist};

/// Asks a second evaluator whenever the first is less sure than a threshold.
pub struct Cascade {
    first: Arc<dyn Evaluator>,
    second: Arc<dyn Evaluator>,
    threshold: f64,
}

impl Cascade {
    /// `threshold` should be the decider's own. The second model sees the first one's likeliest controls.
    pub fn new(first: Arc<dyn Evaluator>, second: Arc<dyn Evaluator>, threshold: f64) -> Self {
        Self { first, second, threshold }
    }
}

impl Evaluator for Cascade {
    fn evaluate(&self, request: Arc<DecisionRequest>) -> BoxFuture<'_, Result<Evaluation, DeciderError>> {
        Box::pin(async move {
            let first = self.first.evaluate(request.clone()).await?.ranked();
            if first.best_probability() >= self.threshold {
                return Ok(first);
            }
            let second =
                self.second.evaluate(shortlist(request, &first.choices, self.second.max_controls()).await?).await?;
            Ok(Evaluation { usage: first.usage.plus(second.usage), subject: first.subject, ..second })
        })
    }

    fn is_harmless(&self, action: Subject) -> BoxFuture<'_, Result<bool, DeciderError>> {
        self.first.is_harmless(action)
    }

    fn why_slow(&self) -> Option<&'static str> {
        self.first.why_slow().or(self.second.why_slow())
    }
}
