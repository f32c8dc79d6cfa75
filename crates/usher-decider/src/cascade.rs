//! A cheap model first, and a dear one only when that is unsure.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use futures::future::BoxFuture;
use usher_core::{Candidate, DecisionRequest, Subject};

use crate::{DeciderError, Evaluation, Evaluator, Message, shortlist::shortlist};

/// One decision may take several evaluations, which must not each wait for a model that is silent.
const REST_AFTER_SILENCE: Duration = Duration::from_secs(10);

/// Asks a second evaluator whenever the first is less sure than a threshold. If that fails, the first one's answer stands.
pub struct Cascade {
    first: Arc<dyn Evaluator>,
    second: Arc<dyn Evaluator>,
    threshold: f64,
    patience: Duration,
    fell_silent: Mutex<Option<Instant>>,
}

impl Cascade {
    /// `threshold` should be the decider's own. Where not all controls fit, the second model sees the first one's likeliest.
    pub fn new(first: Arc<dyn Evaluator>, second: Arc<dyn Evaluator>, threshold: f64) -> Self {
        Self { first, second, threshold, patience: Duration::from_secs(12), fell_silent: Mutex::default() }
    }

    /// How long the second model may take, which should be less than the decider's deadline. The default is 12 seconds.
    #[must_use]
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    async fn ask_second(
        &self,
        request: Arc<DecisionRequest>,
        favourites: &[Candidate],
    ) -> Result<Evaluation, DeciderError> {
        let fell_silent = || self.fell_silent.lock().unwrap_or_else(PoisonError::into_inner);
        if fell_silent().is_some_and(|at| at.elapsed() < REST_AFTER_SILENCE) {
            return Err(DeciderError::Deadline);
        }
        let room = self.second.room_in(&request);
        let asking = self.second.evaluate(shortlist(request, favourites, room).await?);
        tokio::time::timeout(self.patience, asking).await.unwrap_or_else(|_| {
            *fell_silent() = Some(Instant::now());
            Err(DeciderError::Deadline)
        })
    }
}

impl Evaluator for Cascade {
    fn evaluate(&self, request: Arc<DecisionRequest>) -> BoxFuture<'_, Result<Evaluation, DeciderError>> {
        Box::pin(async move {
            let first = self.first.evaluate(request.clone()).await?.ranked();
            if first.best_probability() >= self.threshold {
                return Ok(first);
            }
            Ok(match self.ask_second(request, &first.choices).await {
                Ok(second) => Evaluation { usage: first.usage.plus(second.usage), subject: first.subject, ..second },
                Err(error) => {
                    tracing::warn!(%error, "the LLM failed, so the embedded model's answer stands");
                    Evaluation { llm_error: Some(error.to_string()), ..first }
                }
            })
        })
    }

    fn is_harmless(&self, action: Subject) -> BoxFuture<'_, Result<bool, DeciderError>> {
        self.first.is_harmless(action)
    }

    fn listen(&self, text: String) -> BoxFuture<'_, Result<Option<Message>, DeciderError>> {
        self.first.listen(text)
    }

    fn weigh_labels(
        &self,
        request: Arc<DecisionRequest>,
        labels: Vec<String>,
    ) -> BoxFuture<'_, Result<Vec<f32>, DeciderError>> {
        self.first.weigh_labels(request, labels)
    }

    fn reads_page_text(&self) -> bool {
        self.second.reads_page_text()
    }

    fn why_slow(&self) -> Option<&'static str> {
        self.first.why_slow().or(self.second.why_slow())
    }
}
