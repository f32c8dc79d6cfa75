//! What the host hears of each decision and each run.

use serde::{Deserialize, Serialize};
use usher_core::{Decision, DecisionRequest, Outcome, Reason};

/// What a decision or a whole run took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Spent {
    /// For a run, this includes the waits for the page and for the user.
    pub elapsed_ms: f64,
    /// Tokens read.
    pub input_tokens: u64,
    /// Tokens written.
    pub output_tokens: u64,
    /// In US dollars, where the provider or the settings give a figure.
    pub cost_usd: f64,
}

impl Spent {
    pub(crate) fn plus(self, decision: &Decision) -> Self {
        Self {
            elapsed_ms: self.elapsed_ms + decision.elapsed_ms,
            input_tokens: self.input_tokens.saturating_add(decision.input_tokens.unwrap_or_default()),
            output_tokens: self.output_tokens.saturating_add(decision.output_tokens.unwrap_or_default()),
            cost_usd: self.cost_usd + decision.cost_usd.unwrap_or_default(),
        }
    }
}

/// One answer of the decider.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DecisionReport {
    /// What the user asked.
    pub goal: String,
    /// The name of the view that they were on.
    pub view: String,
    /// The kind of answer.
    pub outcome: Outcome,
    /// The name of the control that was selected.
    pub target: Option<String>,
    /// How sure the model was.
    pub probability: f64,
    /// The model that answered.
    pub model: String,
    /// Why the LLM gave no answer, so that this one is the embedded model's.
    pub llm_error: Option<String>,
    /// What it took.
    pub spent: Spent,
}

/// One run. The server has the browser's word for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RunReport {
    /// What the user asked.
    pub goal: String,
    /// The name of the view that the last decision was made on.
    pub view: String,
    /// Why it stopped. `None` if it failed.
    pub reason: Option<Reason>,
    /// How many actions it took.
    pub actions: usize,
    /// What it took.
    pub spent: Spent,
}

impl RunReport {
    /// Whether Usher found no way to do what was asked.
    pub fn is_unmet(&self) -> bool {
        matches!(self.reason, Some(Reason::Abstained | Reason::Limit))
    }
}

/// What `on_report` hears, in the browser and on the server. It holds no field's value but those in the user's own words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Report {
    /// The decider has answered.
    Decision(DecisionReport),
    /// A run has ended.
    Run(RunReport),
}

impl Report {
    pub(crate) fn of_decision(request: &DecisionRequest, decision: &Decision) -> Self {
        let target = request.controls.iter().find(|control| Some(&control.id) == decision.target.as_ref());
        Self::Decision(DecisionReport {
            goal: request.goal.clone(),
            view: request.context.view.clone(),
            outcome: decision.outcome,
            target: target.map(|control| control.label().to_owned()),
            probability: decision.probability,
            model: decision.model.clone(),
            llm_error: decision.llm_error.clone(),
            spent: Spent::default().plus(decision),
        })
    }
}
