//! Loads the model that the settings name.

use std::{sync::Arc, time::Duration};

use usher_core::DecisionRequest;
use usher_decider::{Cascade, Evaluator};

use super::{Settings, SetupError, settings::Model};

pub(super) type Redactor = Box<dyn Fn(&mut DecisionRequest) + Send + Sync>;

pub(super) async fn load(settings: &Settings, redactor: Option<Redactor>) -> Result<Arc<dyn Evaluator>, SetupError> {
    match settings.model() {
        Model::Embedded => embedded(settings).await,
        Model::Llm => hosted(settings, redactor).await,
        Model::Cascade => {
            let hosted = hosted(settings, redactor).await?;
            let cascade = Cascade::new(embedded(settings).await?, hosted, settings.decider.threshold);
            // The rest of the deadline is for the embedded model.
            Ok(Arc::new(cascade.patience(Duration::from_millis(settings.decider.deadline_ms).mul_f32(0.7))))
        }
    }
}

#[cfg(feature = "embedded")]
async fn embedded(settings: &Settings) -> Result<Arc<dyn Evaluator>, SetupError> {
    use usher_decider::{EmbeddedEvaluator, ModelSource};
    let source = settings.decider.model_dir.clone().map(ModelSource::Folder).unwrap_or_default();
    Ok(Arc::new(EmbeddedEvaluator::load(&source).await.map_err(|error| SetupError(error.to_string()))?))
}

#[cfg(not(feature = "embedded"))]
async fn embedded(_: &Settings) -> Result<Arc<dyn Evaluator>, SetupError> {
    Err(SetupError("the embedded model needs the `embedded` feature of leptos_usher".to_owned()))
}

#[cfg(feature = "hosted")]
async fn hosted(settings: &Settings, redactor: Option<Redactor>) -> Result<Arc<dyn Evaluator>, SetupError> {
    let llm = settings
        .llm
        .clone()
        .ok_or_else(|| SetupError("`decider.model` asks for an LLM, so add an [llm] table".to_owned()))?;
    let evaluator = usher_decider::HostedEvaluator::new(llm).map_err(|error| SetupError(error.to_string()))?;
    evaluator.check().await.map_err(|error| SetupError(error.to_string()))?;
    Ok(Arc::new(redactor.into_iter().fold(evaluator, usher_decider::HostedEvaluator::redact)))
}

#[cfg(not(feature = "hosted"))]
async fn hosted(_: &Settings, _: Option<Redactor>) -> Result<Arc<dyn Evaluator>, SetupError> {
    Err(SetupError("an LLM needs the `hosted` feature of leptos_usher".to_owned()))
}
