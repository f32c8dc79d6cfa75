//! The embedded model: a reader of the whole request and screen, paired with a ranker of single controls, and a
//! checker of what they propose, all on the CPU.

mod analysis;
mod checker;
mod creating;
mod direction;
mod doubts;
mod download;
mod encoder;
mod features;
mod harm;
mod label_cache;
mod listener;
mod opinions;
mod overlap;
mod pair;
mod polarity;
mod ranker;
mod reader;
mod recipes;
mod records;
mod restraint;
mod review;
mod rules;
mod screen;
mod source;
mod tokenizer;
mod tongue;
mod verdict;
mod workers;

use std::{
    sync::{
        Arc, Once,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use futures::future::BoxFuture;
use usher_core::{DecisionRequest, Served, Subject};

pub use self::source::{ModelError, ModelSource};
#[cfg(feature = "training")]
pub use self::{
    analysis::{Analysis, Reading},
    opinions::Opinion,
    reader::{Guess, Read, Span},
};
use self::{
    checker::Checker,
    download::{CHECKER, ENCODER, ModelFiles},
    encoder::{Encoder, Session},
    harm::HarmModel,
    listener::Listener,
    pair::Pair,
    ranker::Ranker,
    reader::Reader,
    tongue::Tongue,
    verdict::Weighed,
    workers::{Cost, Workers},
};
use crate::{
    DeciderError, Evaluation, Evaluator, Message,
    guard::Statement,
    language::{part_that_gives, untouched_part},
};

const MODEL_NAME: &str = "usher-embedded-3 (all-MiniLM-L6-v2, nli-deberta-v3-xsmall)";
const NAME_WITHOUT_THE_CHECKER: &str = "usher-embedded-3 (all-MiniLM-L6-v2)";
/// An optimised pass takes about 6 ms, and an unoptimised one 20 times as long.
const SLOW_PASS: Duration = Duration::from_millis(35);
const UNOPTIMISED: &str = "the embedded model is very slow, since this build could not optimise it; in Cargo.toml, under \
    [profile.dev.package], set `opt-level = 3` for rten, rten-base, rten-gemm, rten-simd, rten-tensor and rten-vecmath";

struct Models {
    encoder: Encoder,
    ranker: Ranker,
    reader: Reader,
    pair: Pair,
    harm: HarmModel,
    listener: Listener,
    /// Without it, the rest is as cautious and less often sure.
    checker: Option<Arc<Checker>>,
    is_unoptimised: bool,
}

impl Models {
    fn load(files: ModelFiles, checkers: Option<ModelFiles>) -> Result<Self, String> {
        let (encoder, ranker) = (Encoder::load(files)?, Ranker::load()?);
        let is_slow = || {
            let start = Instant::now();
            encoder.base_pass("turn on compact layout").map(|()| start.elapsed() > SLOW_PASS)
        };
        // One slow pass may be a busy machine.
        let is_unoptimised = is_slow()? && cfg!(debug_assertions) && is_slow()? && is_slow()?;
        if is_unoptimised {
            tracing::warn!("{UNOPTIMISED}");
        }
        Ok(Self {
            encoder,
            ranker,
            reader: Reader::load()?,
            pair: Pair::load().map_err(|error| error.to_string())?,
            harm: HarmModel::load()?,
            listener: Listener::load()?,
            checker: checkers.and_then(|files| Checker::shared(Some(files))),
            is_unoptimised,
        })
    }

    /// Both models' opinions, with the part of the goal that is next and the record that it names. A recipe needs neither.
    fn consult(
        &self,
        request: &DecisionRequest,
        session: &Session<'_>,
    ) -> Result<(Vec<opinions::Opinion>, Evaluation), DeciderError> {
        let analysis = analysis::analyse(request, session)?;
        let verdict = match verdict::weigh(request, &analysis, &self.ranker)? {
            Weighed::Ranked(verdict) if !analysis.parts.is_empty() => verdict,
            Weighed::Ranked(_) => {
                return Ok((
                    Vec::new(),
                    Evaluation { is_foreign: analysis.tongue == Tongue::Foreign, ..Evaluation::default() },
                ));
            }
            Weighed::Settled(evaluation) => return Ok((Vec::new(), evaluation)),
        };
        let favourites: Vec<usize> = verdict.choices.iter().map(|choice| choice.control).collect();
        let read = self.reader.read(request, &favourites, session)?;
        let (mut opinions, subject) =
            (opinions::opinions(request, &analysis, &verdict, &read), opinions::subject(request, &read).to_owned());
        self.pair.join(&mut opinions);
        if let Some(checker) = &self.checker {
            review::review(checker, request, verdict.proof, analysis.parts.len(), &mut opinions)
                .map_err(DeciderError::Provider)?;
        }
        // The ranker may go on weighing a part that a step has served.
        let last = request.steps.iter().rfind(|step| !step.part.is_empty());
        let has_served_it =
            |last: &Served| last.control.role == "button" || (last.state.is_some() && last.part == verdict.part);
        let is_served = verdict.part.is_empty() || last.is_some_and(has_served_it);
        let part = untouched_part(request).filter(|_| is_served).map_or(verdict.part, str::to_owned);
        Ok((opinions, Evaluation { part, subject, ..Evaluation::default() }))
    }

    fn evaluate(&self, request: &DecisionRequest, session: &Session<'_>) -> Result<Evaluation, DeciderError> {
        let (opinions, mut evaluation) = self.consult(request, session)?;
        if !opinions.is_empty() {
            let Evaluation { choices, done, .. } = self.pair.weigh(request, opinions);
            let value = choices.first().and_then(|best| best.fill.as_ref()?.text());
            if let Some(part) = value.and_then(|value| part_that_gives(&request.goal, value, &evaluation.part)) {
                evaluation.part = part.to_owned();
            }
            (evaluation.choices, evaluation.done) = (choices, done);
        }
        evaluation.usage.input_tokens = Some(session.tokens_read());
        let model = if self.checker.is_some() { MODEL_NAME } else { NAME_WITHOUT_THE_CHECKER };
        Ok(Evaluation { model: model.to_owned(), ..evaluation })
    }
}

/// The logit that a command is what was asked for. `None` if the checker is neither loaded nor downloaded, or cannot read it all.
pub(crate) fn check_a_command(Statement { request, deed }: Statement) -> Option<f32> {
    static LOOKED_FOR: Once = Once::new();
    if Checker::shared(None).is_none() {
        LOOKED_FOR.call_once(|| drop(Checker::shared(ModelSource::default().at_hand(&CHECKER))));
    }
    let verdicts = Checker::shared(None)?.verdicts(&request, &[deed]);
    verdicts.inspect_err(|error| tracing::warn!(error, "the guard goes by its rules alone")).ok()??.pop()
}

/// Decides with no API key and no network, once its base model is on disk. Clones share the model.
#[derive(Clone)]
pub struct EmbeddedEvaluator {
    models: Arc<Models>,
    workers: Workers,
}

/// Tells a worker that nobody is waiting for it any more.
struct Abandon(Arc<AtomicBool>);

impl Drop for Abandon {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl EmbeddedEvaluator {
    /// Loads the base models, downloading them first if need be. If only the checker's cannot be had, it warns and does without.
    pub async fn load(source: &ModelSource) -> Result<Self, ModelError> {
        let files = source.fetch(&ENCODER).await?;
        let warn = |error: &ModelError| {
            tracing::warn!("the embedded model runs without its checker, and will be unsure more often: {error}")
        };
        let checkers = source.fetch(&CHECKER).await.inspect_err(warn).ok();
        let load = move || Models::load(files, checkers);
        let models = tokio::task::spawn_blocking(load)
            .await
            .map_err(ModelError::unusable)?
            .map_err(|error: String| ModelError::unusable(error))?;
        Ok(Self { models: Arc::new(models), workers: Workers::new() })
    }

    /// What the ranker would read for a request.
    #[cfg(feature = "training")]
    pub fn analyse(&self, request: &DecisionRequest) -> Result<Analysis, DeciderError> {
        analysis::analyse(request, &self.models.encoder.session(request, &AtomicBool::new(false)))
    }

    /// What the reader alone makes of a request.
    #[cfg(feature = "training")]
    pub fn read(&self, request: &DecisionRequest) -> Result<Read, DeciderError> {
        self.models.reader.read(request, &[], &self.models.encoder.session(request, &AtomicBool::new(false)))
    }

    /// What the two models are calibrated together on.
    #[cfg(feature = "training")]
    pub fn opinions(&self, request: &DecisionRequest) -> Result<Vec<Opinion>, DeciderError> {
        Ok(self.models.consult(request, &self.models.encoder.session(request, &AtomicBool::new(false)))?.0)
    }

    /// The checker's logit for one action, and the words in which it read it.
    #[cfg(feature = "training")]
    pub fn check(
        &self,
        request: &DecisionRequest,
        at: usize,
        fill: Option<&usher_core::Fill>,
    ) -> Option<(String, f32)> {
        let deed = checker::wording::deed(&request.controls[at], fill, request);
        let verdict =
            self.models.checker.as_ref()?.verdicts(&request.goal, std::slice::from_ref(&deed)).ok()??.pop()?;
        Some((deed, verdict))
    }

    /// One pass of the base model alone, which is the benchmark's unit.
    #[cfg(feature = "training")]
    pub fn base_pass(&self, text: &str) -> Result<(), DeciderError> {
        self.models.encoder.base_pass(text).map_err(DeciderError::Provider)
    }
}

impl Evaluator for EmbeddedEvaluator {
    fn evaluate(&self, request: Arc<DecisionRequest>) -> BoxFuture<'_, Result<Evaluation, DeciderError>> {
        Box::pin(async move {
            let abandon = Abandon(Arc::default());
            let (models, is_abandoned) = (self.models.clone(), abandon.0.clone());
            let cost = Cost::of(&request);
            let work = move || models.evaluate(&request, &models.encoder.session(&request, &is_abandoned));
            self.workers.run(cost, work).await
        })
    }

    fn is_harmless(&self, action: Subject) -> BoxFuture<'_, Result<bool, DeciderError>> {
        let models = self.models.clone();
        let work = move || models.harm.is_harmless(&models.encoder, &action).map_err(DeciderError::Provider);
        Box::pin(self.workers.run(Cost::Light, work))
    }

    fn listen(&self, text: String) -> BoxFuture<'_, Result<Option<Message>, DeciderError>> {
        let models = self.models.clone();
        let work = move || {
            models.listener.listen(&models.encoder, models.checker.as_deref(), &text).map_err(DeciderError::Provider)
        };
        Box::pin(self.workers.run(Cost::Light, work))
    }

    fn weigh_labels(
        &self,
        request: Arc<DecisionRequest>,
        labels: Vec<String>,
    ) -> BoxFuture<'_, Result<Vec<f32>, DeciderError>> {
        let (models, cost) = (self.models.clone(), Cost::of(&request));
        let work = move || {
            models
                .listener
                .weigh_labels(&models.encoder, models.checker.as_deref(), &request, &labels)
                .map_err(DeciderError::Provider)
        };
        Box::pin(self.workers.run(cost, work))
    }

    fn why_slow(&self) -> Option<&'static str> {
        self.models.is_unoptimised.then_some(UNOPTIMISED)
    }
}
