//! The embedded model: rules and a small learned ranker over a sentence encoder, all on the CPU.

mod analysis;
mod creating;
mod download;
mod encoder;
mod features;
mod harm;
mod overlap;
mod polarity;
mod ranker;
mod recipes;
mod restraint;
mod rules;
mod screen;
mod tokenizer;
mod tongue;
mod verdict;
mod workers;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use futures::future::BoxFuture;
use usher_core::{DecisionRequest, Subject};

#[cfg(feature = "training")]
pub use self::analysis::{Analysis, Reading};
pub use self::download::{ModelError, ModelSource};
use self::{
    download::ModelFiles,
    encoder::Encoder,
    harm::HarmModel,
    ranker::Ranker,
    workers::{Cost, Workers},
};
use crate::{DeciderError, Evaluation, Evaluator};

/// An optimised pass takes about 6 ms, and an unoptimised one 20 times as long.
const SLOW_PASS: Duration = Duration::from_millis(35);
const UNOPTIMISED: &str = "the embedded model is very slow unless it is optimised; in Cargo.toml, under \
    [profile.dev.package], set `opt-level = 3` for rten, rten-base, rten-gemm, rten-simd, rten-tensor and rten-vecmath";

struct Models {
    encoder: Encoder,
    ranker: Ranker,
    harm: HarmModel,
    is_unoptimised: bool,
}

impl Models {
    fn load(files: ModelFiles) -> Result<Self, String> {
        let (encoder, ranker) = (Encoder::load(files)?, Ranker::load()?);
        let is_slow = || {
            let start = Instant::now();
            encoder.base_pass("turn on compact layout").map(|_| start.elapsed() > SLOW_PASS)
        };
        // One slow pass may be a busy machine.
        let is_unoptimised = is_slow()? && cfg!(debug_assertions) && is_slow()? && is_slow()?;
        if is_unoptimised {
            tracing::warn!("{UNOPTIMISED}");
        }
        Ok(Self { encoder, ranker, harm: HarmModel::load()?, is_unoptimised })
    }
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
    /// Loads the base model, downloading it first if need be.
    pub async fn load(source: &ModelSource) -> Result<Self, ModelError> {
        let files = source.fetch().await?;
        let load = move || Models::load(files);
        let models = tokio::task::spawn_blocking(load)
            .await
            .map_err(ModelError::unusable)?
            .map_err(|error: String| ModelError::unusable(error))?;
        Ok(Self { models: Arc::new(models), workers: Workers::new() })
    }

    /// What the ranker would read for a request.
    #[cfg(feature = "training")]
    pub fn analyse(&self, request: &DecisionRequest) -> Result<Analysis, DeciderError> {
        analysis::analyse(request, &self.models.encoder.session(&AtomicBool::new(false)))
    }

    /// One pass of the base model alone, which is the benchmark's unit.
    #[cfg(feature = "training")]
    pub fn base_pass(&self, text: &str) -> Result<(), DeciderError> {
        self.models.encoder.base_pass(text).map(drop).map_err(DeciderError::Provider)
    }
}

impl Evaluator for EmbeddedEvaluator {
    fn evaluate(&self, request: Arc<DecisionRequest>) -> BoxFuture<'_, Result<Evaluation, DeciderError>> {
        Box::pin(async move {
            let abandon = Abandon(Arc::default());
            let (models, is_abandoned) = (self.models.clone(), abandon.0.clone());
            let cost = Cost::of(&request);
            let work = move || {
                let session = models.encoder.session(&is_abandoned);
                let analysis = analysis::analyse(&request, &session)?;
                let mut evaluation = verdict::weigh(&request, &analysis, &models.ranker)?;
                evaluation.usage.input_tokens = Some(session.tokens_read());
                Ok(evaluation)
            };
            self.workers.run(cost, work).await
        })
    }

    fn is_harmless(&self, action: Subject) -> BoxFuture<'_, Result<bool, DeciderError>> {
        let models = self.models.clone();
        let work = move || models.harm.is_harmless(&models.encoder, &action).map_err(DeciderError::Provider);
        Box::pin(self.workers.run(Cost::Light, work))
    }

    fn why_slow(&self) -> Option<&'static str> {
        self.models.is_unoptimised.then_some(UNOPTIMISED)
    }
}
