//! Language models behind an HTTP API.

mod answer;
mod anthropic;
mod chat;
mod native;
mod question;
mod settings;
mod transport;
mod values;

use std::{sync::Arc, time::Duration};

use futures::future::BoxFuture;
use serde_json::Value;
use usher_core::{Action, Candidate, Control, CostSource, DecisionRequest, Fill, MalformedDecision};

pub use self::settings::{HostedSettings, Pairs, Provider, SettingsError};
use self::{
    answer::{Answer, Kind},
    question::{Choice, Question},
    transport::{Failure, Transport},
};
use crate::{DeciderError, Evaluation, Evaluator, Purpose, Usage, shortlist::shortlist};

/// A provider that is slower than this does not hold up the server's start.
const CHECK_PATIENCE: Duration = Duration::from_secs(20);

type Redactor = Arc<dyn Fn(&mut DecisionRequest) + Send + Sync>;

/// Asks a language model one question for each decision.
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

    /// Makes one small decision, to find a wrong key, model or address before a user does.
    ///
    /// A provider that is down or busy is only logged, since that may pass.
    pub async fn check(&self) -> Result<(), SettingsError> {
        let question = Question::new(&DecisionRequest::new("open help", vec![Control::new("help", "link", "Help")]));
        let doubt = match tokio::time::timeout(CHECK_PATIENCE, self.post(&question)).await {
            Ok(Ok(reply)) => self.read(&question, &reply).err().map(DeciderError::from),
            Ok(Err(Failure::Lasting(error))) => {
                let model = &self.settings.model;
                return Err(SettingsError(format!(
                    "`{model}` cannot be used; check its key and the [llm] table ({error})"
                )));
            }
            Ok(Err(passing)) => Some(passing.into()),
            Err(_) => Some(DeciderError::Deadline),
        };
        doubt.inspect(|error| tracing::warn!(%error, "the LLM did not answer its first question"));
        Ok(())
    }

    async fn post(&self, question: &Question) -> Result<Value, Failure> {
        let body = match self.settings.provider {
            Provider::Anthropic => anthropic::body,
            provider if provider.is_native() => native::body,
            _ => chat::body,
        };
        self.transport.post(&body(&self.settings, question)).await
    }

    fn read(&self, question: &Question, reply: &Value) -> Result<Answer, MalformedDecision> {
        match self.settings.provider {
            Provider::Anthropic => anthropic::read(question, reply),
            provider if provider.is_native() => native::read(question, reply),
            _ => chat::read(question, reply),
        }
    }

    /// The request as it leaves the server.
    fn outgoing(&self, request: &DecisionRequest) -> DecisionRequest {
        let mut outgoing = request.clone();
        outgoing.captions.clear();
        outgoing.page_text.retain(|_| self.settings.page_text);
        question::fit_page_text(&mut outgoing.page_text, self.settings.context());
        self.redactor.iter().for_each(|redact| redact(&mut outgoing));
        outgoing
    }

    fn fill(&self, request: &DecisionRequest, sent: &DecisionRequest, field: &Control, stated: &str) -> Option<Fill> {
        match () {
            () if !field.editable || !request.can_fill || request.action != Action::Click => None,
            () if self.settings.provider.is_native() => values::by_the_rules(request, field),
            () => values::as_stated(request, field, stated).and_then(|fill| match fill {
                Fill::Written(_) if sent.goal != request.goal && sent.goal.contains(stated) => {
                    values::by_the_rules(request, field)
                }
                fill => Some(fill),
            }),
        }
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
            let room = self.room_in(&request);
            let request = shortlist(request, &[], room).await?;
            let sent = self.outgoing(&request);
            let question = Question::new(&sent);
            let reply = self.post(&question).await?;
            let Answer { kind, choices, reply: said, self_reported } = self.read(&question, &reply)?;
            let model =
                reply["model"].as_str().filter(|model| model.len() <= 200).unwrap_or(&self.settings.model).to_owned();
            let mut evaluation =
                Evaluation { model, usage: self.usage(&reply), self_reported, ..Evaluation::default() };
            let control = |id: &str| request.controls.iter().find(|control| control.id == id);
            for pick in choices.iter().filter(|pick| pick.probability > 0.0) {
                match question.choice(&pick.option) {
                    Some(Choice::Control(id)) => evaluation.choices.extend(control(id).map(|field| Candidate {
                        target: id.clone(),
                        probability: pick.probability,
                        fill: self.fill(&request, &sent, field, &pick.value),
                    })),
                    Some(Choice::Done) => evaluation.done = pick.probability,
                    _ => {}
                }
            }
            let evaluation = evaluation.ranked();
            let shown = evaluation.choices.first().and_then(|best| control(&best.target));
            let purpose = kind.map(|kind| match kind {
                Kind::Action => Purpose::Action,
                Kind::Undo => Purpose::Undo,
                Kind::Question => {
                    let is_grounded = values::is_grounded(&said, &question.facts(), shown, !sent.page_text.is_empty());
                    Purpose::Question { reply: if is_grounded { said } else { String::new() } }
                }
            });
            Ok(Evaluation { purpose, ..evaluation })
        })
    }

    fn max_controls(&self) -> usize {
        // Two options are "done" and "none".
        self.settings.option_cap() - 2
    }

    fn room_in(&self, request: &DecisionRequest) -> usize {
        question::room(request, self.settings.context()).min(self.max_controls())
    }

    fn reads_page_text(&self) -> bool {
        self.settings.page_text
    }
}
