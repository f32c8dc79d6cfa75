//! The boundary between the decider's policy and a model.

use std::sync::Arc;

use futures::future::{BoxFuture, ready};
use usher_core::{Candidate, CostSource, DecisionRequest, Subject};

use crate::{DeciderError, Message};

/// What a model's answer cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// Tokens read.
    pub input_tokens: Option<u64>,
    /// Tokens written.
    pub output_tokens: Option<u64>,
    /// The cost in US dollars, and where that figure comes from.
    pub cost: Option<(f64, CostSource)>,
}

impl Usage {
    pub(crate) fn plus(self, other: Self) -> Self {
        let sum = |a: Option<u64>, b: Option<u64>| a.into_iter().chain(b).reduce(u64::saturating_add);
        let cost = self
            .cost
            .into_iter()
            .chain(other.cost)
            .reduce(|a, b| (a.0 + b.0, if a.1 == b.1 { a.1 } else { CostSource::Estimated }));
        Self {
            input_tokens: sum(self.input_tokens, other.input_tokens),
            output_tokens: sum(self.output_tokens, other.output_tokens),
            cost,
        }
    }
}

/// What a goal is, by a model that reads any language.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Something is to be done.
    Action,
    /// It only asks. The likeliest choice shows the answer or leads to it.
    Question {
        /// The answer in words, or nothing.
        reply: String,
    },
    /// The last change is to be taken back.
    Undo,
}

/// A model's probabilities for one request. Whatever they leave over means "nothing fits".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evaluation {
    /// The controls that might be the next step, in any order.
    pub choices: Vec<Candidate>,
    /// The probability that the whole goal is met.
    pub done: f64,
    /// The words of the goal that the choices are about. Empty means all of them.
    pub part: String,
    /// The words of the goal that name the record that it is about, if it names one.
    pub subject: String,
    /// The model's name.
    pub model: String,
    /// What it cost.
    pub usage: Usage,
    /// The probabilities are the model's own claim.
    pub self_reported: bool,
    /// The goal is in a language that the model does not know.
    pub is_foreign: bool,
    /// What a language model takes the goal for, if it has said.
    pub purpose: Option<Purpose>,
    /// Why the second model of a cascade gave no answer, so that this is the first one's.
    pub llm_error: Option<String>,
}

impl Evaluation {
    /// Puts the likeliest choice first.
    pub(crate) fn ranked(mut self) -> Self {
        self.choices.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        self
    }

    pub(crate) fn best_probability(&self) -> f64 {
        self.choices.iter().map(|choice| choice.probability).fold(self.done, f64::max)
    }
}

/// A model that ranks controls.
pub trait Evaluator: Send + Sync + 'static {
    /// Ranks the controls of a valid request. The future must not block its thread, and may be dropped at the deadline.
    fn evaluate(&self, request: Arc<DecisionRequest>) -> BoxFuture<'_, Result<Evaluation, DeciderError>>;

    /// Whether an action is known to be harmless. By default none is, so the user is asked before each that may write.
    fn is_harmless(&self, _action: Subject) -> BoxFuture<'_, Result<bool, DeciderError>> {
        Box::pin(ready(Ok(false)))
    }

    /// What kind of message a text is. Where that is not known, plain English wordings are recognised by rule.
    fn listen(&self, _text: String) -> BoxFuture<'_, Result<Option<Message>, DeciderError>> {
        Box::pin(ready(Ok(None)))
    }

    /// For each label, the probability that what the request's goal asks about stands under it. By default it gives none.
    fn weigh_labels(
        &self,
        _request: Arc<DecisionRequest>,
        _labels: Vec<String>,
    ) -> BoxFuture<'_, Result<Vec<f32>, DeciderError>> {
        Box::pin(ready(Ok(Vec::new())))
    }

    /// The most controls that it can weigh at once. A longer list is cut to the likeliest.
    fn max_controls(&self) -> usize {
        usize::MAX
    }

    /// The same for one request, where the room depends on how long its texts are.
    fn room_in(&self, _request: &DecisionRequest) -> usize {
        self.max_controls()
    }

    /// Whether it is to be sent the page's text.
    fn reads_page_text(&self) -> bool {
        false
    }

    /// Why it is far slower than it should be, if it is. It then gets 20 times the deadline, and this is reported if it misses that.
    fn why_slow(&self) -> Option<&'static str> {
        None
    }
}
