//! What a decider answers.

use serde::{Deserialize, Serialize};

use crate::{Action, Control, DecisionRequest, Mode, Question, Talk};

/// The probability that a choice needs before it is acted on.
pub const DEFAULT_THRESHOLD: f64 = 0.7;
/// The most candidates in an unsure abstention.
pub const MAX_CANDIDATES: usize = 3;

/// The kind of answer, with the threshold already applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// A control was chosen.
    Selected,
    /// The whole goal is met.
    Completed,
    /// Nothing fits, or the decider is unsure.
    #[default]
    Abstained,
}

/// Where a field's value comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fill {
    /// These exact words of the goal.
    Span(String),
    /// The option with this label.
    Option(String),
    /// The host's value of this name.
    Named(String),
    /// A number that the goal gives in other digits or in another unit.
    Amount {
        /// These exact words of the goal, such as "2 days".
        said: String,
        /// The number to enter, such as "48" in a field for hours.
        number: String,
    },
    /// A text that a language model wrote. It is entered only once the user has read it and said yes.
    Written(String),
}

/// A control that the user may choose when the decider is unsure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// The control's id.
    pub target: String,
    /// How likely it is to be the one.
    pub probability: f64,
    /// The value to enter, when it is a field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<Fill>,
}

/// What a goal wants the app to keep, which says whose button a run may press unasked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Keeping {
    /// A change to something that exists: "Save".
    Change,
    /// Something new: "Add" or "Create" too.
    Record,
}

/// Where a decision's cost figure comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CostSource {
    /// The provider reported it.
    Provider,
    /// It was worked out from the host's rates.
    Estimated,
    /// There is no figure.
    #[default]
    Unavailable,
}

/// A decider's answer. A failure is an error, never one of these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Decision {
    /// The kind of answer.
    pub outcome: Outcome,
    /// The id of the selected control.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The rank score of the best answer.
    #[serde(default)]
    pub probability: f64,
    /// How suitable the selected route is, when several routes split the rank score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suitability_probability: Option<f64>,
    /// The value to enter in the selected field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<Fill>,
    /// The ids of the target and the candidates that a model judges harmless. Any other that may write waits for a yes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub harmless: Vec<String>,
    /// The words of the goal that this answer is about.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub part: String,
    /// Those words ask to add, so a text of several lines keeps what it holds.
    #[serde(default, skip_serializing_if = "crate::wire::is_default")]
    pub adds: bool,
    /// Nothing that the goal gives is still to be entered, so the form that the run has changed may be saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keeping: Option<Keeping>,
    /// The candidates are one control in several rows, which no word of the goal tells apart.
    #[serde(default, skip_serializing_if = "crate::wire::is_default")]
    pub is_unclear: bool,
    /// The goal is in a language that the model does not know.
    #[serde(default, skip_serializing_if = "crate::wire::is_default")]
    pub is_foreign: bool,
    /// For an unsure abstention, the likeliest controls, best first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Candidate>,
    /// For an abstention, a link, tab or menu that is worth looking behind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explore: Option<String>,
    /// For an abstention, how likely it is that this screen has what is wanted, or that the goal is met here.
    #[serde(default, skip_serializing_if = "crate::wire::is_default")]
    pub promise: f64,
    /// The words that name a record which is not on this screen, or of which the selected row has only half the name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub seek: String,
    /// For an abstention, the field that is meant, for which the goal gives no value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ask: Option<String>,
    /// The goal is a question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
    /// The control that answers that question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub show: Option<String>,
    /// For an abstention, what the goal says about the conversation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub talk: Option<Talk>,
    /// A language model's answer to that question, in the user's language. `{value}` stands for what `show` holds.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reply: String,
    /// Why the language model gave no answer, so that this one is the embedded model's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub llm_error: Option<String>,
    /// The model that answered.
    #[serde(default)]
    pub model: String,
    /// The time that the decision took.
    #[serde(default)]
    pub elapsed_ms: f64,
    /// Tokens read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_tokens: Option<u64>,
    /// Tokens written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output_tokens: Option<u64>,
    /// The cost in US dollars.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost_usd: Option<f64>,
    /// Where `cost_usd` comes from.
    #[serde(default)]
    pub cost_source: CostSource,
    /// The probability is the model's own claim, not read from its output distribution.
    #[serde(default, skip_serializing_if = "crate::wire::is_default")]
    pub self_reported: bool,
}

/// Why an answer cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the decider's answer is malformed: {0}")]
pub struct MalformedDecision(pub &'static str);

impl Decision {
    /// Selects `target`.
    pub fn selected(target: impl Into<String>, probability: f64) -> Self {
        Self { outcome: Outcome::Selected, target: Some(target.into()), probability, ..Self::default() }
    }

    /// Says that the goal is met.
    pub fn completed(probability: f64) -> Self {
        Self { outcome: Outcome::Completed, probability, ..Self::default() }
    }

    /// The probability that the threshold applies to.
    pub fn confidence(&self) -> f64 {
        self.suitability_probability.unwrap_or(self.probability)
    }

    /// Checks that this is a possible answer to `request`.
    pub fn validate(&self, request: &DecisionRequest) -> Result<(), MalformedDecision> {
        let probabilities = self.candidates.iter().map(|candidate| candidate.probability);
        if !probabilities.chain([self.probability, self.confidence()]).all(|p| (0.0..=1.0).contains(&p)) {
            return Err(MalformedDecision("a probability is not between 0 and 1"));
        }
        if self.outcome != Outcome::Abstained && self.probability == 0.0 {
            return Err(MalformedDecision("it has no probability"));
        }
        match (self.outcome, &self.target) {
            (Outcome::Selected, Some(target)) => check_choice(request, target, self.fill.as_ref())?,
            (Outcome::Selected, None) => return Err(MalformedDecision("it selects no target")),
            (Outcome::Completed, _) if request.mode == Mode::Step => {
                return Err(MalformedDecision("step mode has no `completed`"));
            }
            _ => {}
        }
        if self.candidates.len() > MAX_CANDIDATES {
            return Err(MalformedDecision("it has more than three candidates"));
        }
        self.candidates
            .iter()
            .try_for_each(|candidate| check_choice(request, &candidate.target, candidate.fill.as_ref()))?;
        let referent = request.referent.as_ref().map(|referent| &referent.control);
        let is_possible = match &self.talk {
            Some(Talk::Pick(index)) => *index < request.offered.len(),
            Some(Talk::PickRow(id)) => check_choice(request, id, None).is_ok() && !request.offered.is_empty(),
            Some(Talk::UndoOf(name)) => request.goal.contains(name),
            Some(Talk::Repeat(name)) => request.goal.contains(name) && referent.is_some(),
            Some(Talk::RepeatWith { name, value }) => {
                [name, value].iter().all(|words| request.goal.contains(*words)) && referent.is_some()
            }
            Some(Talk::Turn(_)) => referent.is_some_and(|control| control.checked.or(control.pressed).is_some()),
            Some(Talk::Enter(fill)) => {
                let is_the_users = !matches!(fill, Fill::Named(_) | Fill::Written(_));
                is_the_users && referent.is_some_and(|field| fill.is_grounded(request, field))
            }
            _ => true,
        };
        if !is_possible || !request.goal.contains(&self.seek) {
            return Err(MalformedDecision("it refers to something that the request does not have"));
        }
        [&self.explore, &self.ask, &self.show]
            .into_iter()
            .flatten()
            .try_for_each(|target| check_choice(request, target, None))
    }
}

fn check_choice(request: &DecisionRequest, target: &str, fill: Option<&Fill>) -> Result<(), MalformedDecision> {
    let control = request.controls.iter().find(|control| control.id == target && request.is_eligible(control));
    let control = control.ok_or(MalformedDecision("it names a control that was not offered"))?;
    match fill {
        Some(fill) if !fill.is_grounded(request, control) => {
            Err(MalformedDecision("its value is not the user's words, an option or one of the host's values"))
        }
        _ => Ok(()),
    }
}

impl Fill {
    /// What is entered, unless that is one of the host's values.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Span(text) | Self::Option(text) | Self::Amount { number: text, .. } | Self::Written(text) => {
                Some(text)
            }
            Self::Named(_) => None,
        }
    }

    fn is_grounded(&self, request: &DecisionRequest, control: &Control) -> bool {
        let has_source = match self {
            Self::Span(words) => request.goal.contains(words.as_str()),
            Self::Option(label) => control.options.contains(label),
            Self::Named(name) => request.value_names.contains(name),
            Self::Written(_) => request.can_write && control.options.is_empty(),
            Self::Amount { said, number } => {
                let is_numeric = |byte: u8| byte.is_ascii_digit() || b"-.".contains(&byte);
                !said.is_empty() && request.goal.contains(said.as_str()) && number.bytes().all(is_numeric)
            }
        };
        has_source && control.editable && request.action == Action::Click
    }
}
