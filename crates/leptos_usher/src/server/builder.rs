//! Sets up an [`UsherServer`]. Every mistake is found here, at start-up.

use std::{sync::Arc, time::Duration};

use axum::http::request::Parts;
use futures::FutureExt;
use usher_core::DecisionRequest;
use usher_decider::{Cascade, Decider, Evaluator};

use super::{
    Settings, Shared, UsherServer,
    admission::{Authenticate, Gatekeeper},
    commands::COMMANDS,
    settings::Model,
};

/// Why the server cannot start. The message says what to do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(super) String);

type Redactor = Box<dyn Fn(&mut DecisionRequest) + Send + Sync>;

/// Builds an [`UsherServer`].
#[derive(Default)]
#[must_use]
pub struct UsherServerBuilder {
    authenticate: Option<Authenticate>,
    settings: Option<Settings>,
    evaluator: Option<Arc<dyn Evaluator>>,
    redactor: Option<Redactor>,
}

impl UsherServerBuilder {
    /// Says who is calling: a stable id for the user, or `None` to refuse. There is no open default.
    pub fn authenticate<F>(self, identify: impl Fn(Parts) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Option<String>> + Send + 'static,
    {
        Self { authenticate: Some(Box::new(move |request| identify(request).boxed())), ..self }
    }

    /// The default is [`Settings::load`].
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings: Some(settings), ..self }
    }

    /// Uses this evaluator in place of the one that the settings name, such as a scripted one in tests.
    pub fn evaluator(self, evaluator: impl Evaluator) -> Self {
        Self { evaluator: Some(Arc::new(evaluator)), ..self }
    }

    /// Edits each request before it leaves the server for a hosted model. Control ids must stay as they are.
    pub fn redact(self, redactor: impl Fn(&mut DecisionRequest) + Send + Sync + 'static) -> Self {
        Self { redactor: Some(Box::new(redactor)), ..self }
    }

    /// Loads the model, downloading it on the first start.
    pub async fn build(self) -> Result<UsherServer, SetupError> {
        let authenticate = self.authenticate.ok_or_else(|| {
            SetupError("call `authenticate` on the builder, to say who may ask for decisions".to_owned())
        })?;
        if let Some([twin, _]) = COMMANDS.array_windows().find(|[one, next]| one.contract.id == next.contract.id) {
            return Err(SetupError(format!(
                "two commands are called `{}`; rename one of the functions",
                twin.contract.id
            )));
        }
        let settings = self.settings.map_or_else(Settings::load, Ok)?;
        let threshold = settings.decider.threshold;
        let evaluator = match (self.evaluator, settings.model()) {
            (Some(evaluator), _) => evaluator,
            (None, Model::Embedded) => embedded(&settings).await?,
            (None, Model::Llm) => hosted(&settings, self.redactor)?,
            (None, Model::Cascade) => {
                let hosted = hosted(&settings, self.redactor)?;
                Arc::new(Cascade::new(embedded(&settings).await?, hosted, threshold))
            }
        };
        let decider =
            Decider::new(evaluator).threshold(threshold).deadline(Duration::from_millis(settings.decider.deadline_ms));
        Ok(UsherServer(Arc::new(Shared { decider, gatekeeper: Gatekeeper::new(authenticate, settings.limits) })))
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
fn hosted(settings: &Settings, redactor: Option<Redactor>) -> Result<Arc<dyn Evaluator>, SetupError> {
    let llm = settings
        .llm
        .clone()
        .ok_or_else(|| SetupError("`decider.model` asks for an LLM, so add an [llm] table".to_owned()))?;
    let evaluator = usher_decider::HostedEvaluator::new(llm).map_err(|error| SetupError(error.to_string()))?;
    Ok(Arc::new(redactor.into_iter().fold(evaluator, usher_decider::HostedEvaluator::redact)))
}

#[cfg(not(feature = "hosted"))]
fn hosted(_: &Settings, _: Option<Redactor>) -> Result<Arc<dyn Evaluator>, SetupError> {
    Err(SetupError("an LLM needs the `hosted` feature of leptos_usher".to_owned()))
}
