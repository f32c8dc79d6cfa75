//! Language models behind an HTTP API.

mod anthropic;
mod chat;
mod native;
mod question;
mod settings;
mod transport;

use std::sync::Arc;

use futures::future::BoxFuture;
use serde_json::Value;
use usher_core::{Action, Candidate, Control, CostSource, DecisionRequest, Fill, MalformedDecision};

pub use self::settings::{HostedSettings, Provider, SettingsError};
use self::{
    question::{Choice, Question},
    transport::Transport,
};
use crate::{
    DeciderError, Evaluation, Evaluator, Usage,
    language::{Mood, Relation, label_words, relate, split, value_for},
    shortlist::shortlist,
};

type Redactor = Arc<dyn Fn(&mut DecisionRequest) + Send + Sync>;

type Reader = fn(&Question, &Value) -> Result<Answer, MalformedDecision>;

/// A provider's reply, in one shape.
struct Answer {
    /// One for each of the question's options.
    probabilities: Vec<f64>,
    self_reported: bool,
}

/// Asks a language model one multiple-choice question for each decision.
pub struct HostedEvaluator {
    settings: HostedSettings,
    transport: Transport,
    redactor: Option<Redactor>,
}

impl HostedEvaluator {
    /// Checks the settings, and reads the key from the environment variable that they name.
    pub fn new(settings: HostedSettings) -> Result<Self, SettingsError> {
        let key = settings.key_from_environment()?;
        Self::with_key(settings, key.as_deref())
    }

    /// The same, with the key from the host's own store.
    pub fn with_key(settings: HostedSettings, key: Option<&str>) -> Result<Self, SettingsError> {
        settings.validate()?;
        Ok(Self { transport: Transport::new(&settings, key)?, settings, redactor: None })
    }

    /// Lets the host edit or drop whatever is about to leave the server. Control ids must stay as they are.
    #[must_use]
    pub fn redact(self, redactor: impl Fn(&mut DecisionRequest) + Send + Sync + 'static) -> Self {
        Self { redactor: Some(Arc::new(redactor)), ..self }
    }

    async fn ask(&self, question: &Question) -> Result<(Answer, Value), DeciderError> {
        let settings = &self.settings;
        let (body, read): (Value, Reader) = match settings.provider {
            Provider::Anthropic => (anthropic::body(settings, question), anthropic::read),
            Provider::SystemOne | Provider::OpenAiDecisions | Provider::Vercel => {
                (native::body(settings, question), native::read)
            }
            _ => (chat::body(settings, question), chat::read),
        };
        let reply = self.transport.post(&body).await?;
        Ok((read(question, &reply)?, reply))
    }

    fn usage(&self, reply: &Value) -> Usage {
        let count =
            |names: &[&str]| names.iter().filter_map(|name| reply["usage"][name].as_u64()).reduce(u64::saturating_add);
        let input_tokens = count(&[
            "prompt_tokens",
            "input_tokens",
            "inputTokens",
            "cache_read_input_tokens",
            "cache_creation_input_tokens",
        ]);
        let output_tokens = count(&["completion_tokens", "output_tokens", "outputTokens"]);
        let amount = |cost: &Value| {
            cost.as_f64().or_else(|| cost.as_str()?.parse().ok()).filter(|cost: &f64| cost.is_finite() && *cost >= 0.0)
        };
        let reported =
            amount(&reply["usage"]["cost"]).or_else(|| amount(&reply["providerMetadata"]["gateway"]["cost"]));
        let estimated = || {
            let input = self.settings.input_usd_per_million? * input_tokens? as f64;
            Some(
                (input
                    + self.settings.output_usd_per_million.unwrap_or_default()
                        * output_tokens.unwrap_or_default() as f64)
                    / 1e6,
            )
        };
        let cost =
            reported.map(|cost| (cost, CostSource::Provider)).or_else(|| Some((estimated()?, CostSource::Estimated)));
        Usage { input_tokens, output_tokens, cost }
    }
}

impl Evaluator for HostedEvaluator {
    fn evaluate(&self, request: Arc<DecisionRequest>) -> BoxFuture<'_, Result<Evaluation, DeciderError>> {
        Box::pin(async move {
            let request = shortlist(request, &[], self.max_controls()).await?;
            let mut outgoing = DecisionRequest::clone(&request);
            self.redactor.iter().for_each(|redact| redact(&mut outgoing));
            let question = Question::new(&outgoing);
            let (Answer { probabilities, self_reported }, reply) = self.ask(&question).await?;
            let model =
                reply["model"].as_str().filter(|model| model.len() <= 200).unwrap_or(&self.settings.model).to_owned();
            let mut evaluation =
                Evaluation { model, usage: self.usage(&reply), self_reported, ..Evaluation::default() };
            for (option, probability) in
                question.options.iter().zip(probabilities).filter(|(_, probability)| *probability > 0.0)
            {
                match &option.choice {
                    Choice::Control(id) => evaluation.choices.extend(candidate(&request, id, probability)),
                    Choice::Done => evaluation.done = probability,
                    Choice::Nothing => {}
                }
            }
            Ok(evaluation)
        })
    }

    fn max_controls(&self) -> usize {
        // Two options are "done" and "none".
        self.settings.option_cap() - 2
    }
}

/// The model chooses a field, and the value still comes from the user's words or the host.
fn candidate(request: &DecisionRequest, id: &str, probability: f64) -> Option<Candidate> {
    let control = request.controls.iter().find(|control| control.id == id)?;
    let needs_a_value = control.editable && request.can_fill && request.action == Action::Click;
    let fill = if needs_a_value { Some(value(request, control)?) } else { None };
    Some(Candidate { target: id.to_owned(), probability, fill })
}

fn value(request: &DecisionRequest, field: &Control) -> Option<Fill> {
    let label = label_words(field.label());
    let is_field_word = |word: &crate::language::Word| {
        request
            .controls
            .iter()
            .any(|control| control.editable && label_words(control.label()).iter().any(|shown| shown.stem == word.stem))
    };
    let parts = split(&request.goal, &|_, _| false, &is_field_word);
    let wanted = parts.iter().filter(|part| part.mood == Mood::Request);
    let mut values: Vec<(usize, Fill)> = wanted
        .filter_map(|part| {
            let mentions = part
                .words
                .iter()
                .filter(|word| word.weight > 0.0 && label.iter().any(|shown| relate(word, shown) >= Relation::Synonym));
            Some((mentions.count(), value_for(request, part, field).filter(|value| value.is_marked)?.fill))
        })
        .collect();
    values.sort_by_key(|(mentions, _)| std::cmp::Reverse(*mentions));
    match values.as_slice() {
        [best, second, ..] if best.0 == second.0 && best.1 != second.1 => None,
        _ => values.into_iter().next().map(|(_, fill)| fill),
    }
}
