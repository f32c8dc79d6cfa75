//! An evaluator for tests.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use futures::future::{BoxFuture, ready};
use usher_core::{Candidate, DecisionRequest, Subject};

use crate::{DeciderError, Evaluation, Evaluator};

#[derive(Clone, Debug)]
enum Line {
    Rank(Vec<(String, f64)>),
    Done,
    Fail(String),
}

#[derive(Debug, Default)]
struct Script {
    lines: VecDeque<Line>,
    harmless: Vec<String>,
    requests: Vec<DecisionRequest>,
}

/// Gives the answers that it was told to, in order, so that a host's tests need no model. Clones share one script.
///
/// ```
/// let evaluator = usher_decider::ScriptedEvaluator::default().select("Settings").select("Compact layout").done();
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ScriptedEvaluator(Arc<Mutex<Script>>);

impl ScriptedEvaluator {
    /// Next, chooses the first control with this name. It is an error if there is none.
    pub fn select(self, name: &str) -> Self {
        self.rank(&[(name, 1.0)])
    }

    /// Next, gives the controls with these names these probabilities. No names means that nothing fits.
    pub fn rank(self, choices: &[(&str, f64)]) -> Self {
        self.then(Line::Rank(choices.iter().map(|(name, probability)| ((*name).to_owned(), *probability)).collect()))
    }

    /// Next, says that the goal is met.
    pub fn done(self) -> Self {
        self.then(Line::Done)
    }

    /// Next, fails as a provider would.
    pub fn fail(self, message: &str) -> Self {
        self.then(Line::Fail(message.to_owned()))
    }

    /// Judges the controls with these names harmless. The user is asked before any other that may write.
    pub fn harmless(self, names: &[&str]) -> Self {
        self.script().harmless.extend(names.iter().map(ToString::to_string));
        self
    }

    /// The requests that it has been asked so far.
    pub fn requests(&self) -> Vec<DecisionRequest> {
        self.script().requests.clone()
    }

    fn then(self, line: Line) -> Self {
        self.script().lines.push_back(line);
        self
    }

    fn script(&self) -> MutexGuard<'_, Script> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answer(&self, request: &DecisionRequest) -> Result<Evaluation, String> {
        let mut script = self.script();
        script.requests.push(request.clone());
        let evaluation = Evaluation { model: "scripted".to_owned(), ..Evaluation::default() };
        let choice = |(name, probability): (String, f64)| {
            let control = request
                .controls
                .iter()
                .find(|control| control.label() == name)
                .ok_or(format!("no control is named `{name}`"))?;
            Ok(Candidate { target: control.id.clone(), probability, fill: None })
        };
        match script.lines.pop_front().ok_or("the script has no more answers")? {
            Line::Rank(choices) => Ok(Evaluation {
                choices: choices.into_iter().map(choice).collect::<Result<_, String>>()?,
                ..evaluation
            }),
            Line::Done => Ok(Evaluation { done: 1.0, ..evaluation }),
            Line::Fail(message) => Err(message),
        }
    }
}

impl Evaluator for ScriptedEvaluator {
    fn evaluate(&self, request: Arc<DecisionRequest>) -> BoxFuture<'_, Result<Evaluation, DeciderError>> {
        Box::pin(ready(self.answer(&request).map_err(DeciderError::Provider)))
    }

    fn is_harmless(&self, action: Subject) -> BoxFuture<'_, Result<bool, DeciderError>> {
        Box::pin(ready(Ok(self.script().harmless.contains(&action.name))))
    }
}
