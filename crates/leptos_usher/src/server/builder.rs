//! Sets up an [`UsherServer`]. Every mistake is found here, at start-up.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::OriginalUri,
    http::{Request, StatusCode, request::Parts},
    routing::RouterIntoService,
};
use futures::FutureExt;
use leptos::server_fn::ServerFn;
use tower::ServiceExt;
use usher_core::DecisionRequest;
use usher_decider::{Decider, Evaluator};
use usher_link::server::{Door, Login, LoginHook, Turns};

use super::{
    ReportHook, Settings, Shared, UsherServer,
    commands::COMMANDS,
    models::{self, Redactor},
};
use crate::{ErrorCode, Report, UsherError, endpoint::Identify};

/// Of one user's requests to the decider.
const MAX_WAITING: usize = 64;

/// Why the server cannot start. The message says what to do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(super) String);

struct IdentityHook {
    login: LoginHook,
    /// The host gives the name, and not only an id that may be a secret.
    #[cfg_attr(
        not(any(feature = "sqlite", feature = "postgres")),
        expect(dead_code, reason = "only a gateway needs it")
    )]
    has_names: bool,
}

/// Builds an [`UsherServer`].
#[derive(Default)]
#[must_use]
pub struct UsherServerBuilder {
    identity_hooks: Vec<IdentityHook>,
    settings: Option<Settings>,
    evaluator: Option<Arc<dyn Evaluator>>,
    redactor: Option<Redactor>,
    jargon: Vec<(String, String)>,
    on_report: Option<ReportHook>,
    base_path: String,
    #[cfg(any(feature = "sqlite", feature = "postgres"))]
    pub(super) gateway: super::gateway::Plan,
}

impl UsherServerBuilder {
    /// Says who is calling: a stable id for the user, or `None` to refuse. There is no open default.
    pub fn authenticate<F>(mut self, identify: impl Fn(Parts) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Option<String>> + Send + 'static,
    {
        let login = |id: Option<String>| id.map(|id| Login::new("", &id).remembered_as(id));
        let login: LoginHook = Box::new(move |request| identify(request).map(login).boxed());
        self.identity_hooks.push(IdentityHook { login, has_names: false });
        self
    }

    /// The same with a tenant and a name, which a gateway needs. It is asked about an open socket every 20 seconds.
    pub fn login<F>(mut self, identify: impl Fn(Parts) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Option<Login>> + Send + 'static,
    {
        self.identity_hooks
            .push(IdentityHook { login: Box::new(move |request| identify(request).boxed()), has_names: true });
        self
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

    /// Says that your users say `term` for what the page calls `label`, such as "NCD" for "No-claims discount".
    pub fn jargon(mut self, term: impl Into<String>, label: impl Into<String>) -> Self {
        self.jargon.push((term.into(), label.into()));
        self
    }

    /// Hears of each decision and each run, with its time, tokens and cost. It must not block.
    ///
    /// It is called within the request, so `use_context::<Login>()` says whose it is.
    pub fn on_report(self, hook: impl Fn(Report) + Send + Sync + 'static) -> Self {
        Self { on_report: Some(Box::new(hook)), ..self }
    }

    /// Says that the router of [`build_with`](Self::build_with) nests the whole app at this path, such as `/claims`.
    pub fn base_path(self, path: &str) -> Self {
        Self { base_path: path.trim_end_matches('/').to_owned(), ..self }
    }

    /// Loads the model, downloading it on the first start, and starts the gateway if there is a store.
    pub async fn build(self) -> Result<UsherServer, SetupError> {
        self.start(false).await
    }

    /// The same, and then makes the app's whole router with `routes` and checks its wiring.
    ///
    /// The gateway sends commands through that router. It comes back as a service, so that no layer can be added which
    /// they would miss. Serve it with `axum::ServiceExt::into_make_service`.
    pub async fn build_with(
        self,
        routes: impl FnOnce(UsherServer) -> Router,
    ) -> Result<(UsherServer, RouterIntoService<Body>), SetupError> {
        let base_path = self.base_path.clone();
        let server = self.start(true).await?;
        let app = routes(server.clone());
        let under_the_base = under(base_path, app.clone());
        check_routes(under_the_base.clone()).await?;
        #[cfg(any(feature = "sqlite", feature = "postgres"))]
        server.0.gateway.iter().try_for_each(|gateway| gateway.attach(&under_the_base))?;
        Ok((server, app.into_service()))
    }

    #[cfg_attr(
        not(any(feature = "sqlite", feature = "postgres")),
        expect(unused_variables, reason = "only a gateway needs it")
    )]
    async fn start(self, has_router: bool) -> Result<UsherServer, SetupError> {
        let Ok([identity]) = <[_; 1]>::try_from(self.identity_hooks) else {
            return Err(SetupError(
                "call `authenticate` or `login` on the builder, once, to say who is calling".to_owned(),
            ));
        };
        if let Some([twin, _]) = COMMANDS.array_windows().find(|[one, next]| one.contract.id == next.contract.id) {
            return Err(SetupError(format!(
                "two commands are called `{}`; rename one of the functions",
                twin.contract.id
            )));
        }
        let settings = self.settings.map_or_else(Settings::load, Ok)?;
        #[cfg(any(feature = "sqlite", feature = "postgres"))]
        self.gateway.check(&settings, identity.has_names, has_router)?;

        let evaluator = match self.evaluator {
            Some(evaluator) => evaluator,
            None => models::load(&settings, self.redactor).await?,
        };
        let patience = Duration::from_millis(settings.decider.deadline_ms);
        let decider =
            Decider::new(evaluator).threshold(settings.decider.threshold).deadline(patience).jargon(self.jargon);
        let door = Arc::new(Door::new(identity.login, settings.limits.requests_per_second, settings.gateway_rate()));
        Ok(UsherServer(Arc::new(Shared {
            #[cfg(any(feature = "sqlite", feature = "postgres"))]
            gateway: self.gateway.start(&settings, &door, &decider).await?,
            decider,
            door,
            limits: settings.limits,
            turns: Turns::new(MAX_WAITING),
            patience,
            on_report: self.on_report,
            unmet: Default::default(),
        })))
    }
}

/// The app as it is reached by the paths of its server functions, which know nothing of a base.
fn under(base_path: String, app: Router) -> Router {
    Router::new().fallback_service(app.map_request(move |mut request: Request<Body>| {
        if let Ok(address) = format!("{base_path}{}", request.uri()).parse() {
            *request.uri_mut() = address;
        }
        request.extensions_mut().remove::<OriginalUri>();
        request
    }))
}

/// Calls one of Usher's server functions as nobody. Any refusal will do but these two.
async fn check_routes(app: Router) -> Result<(), SetupError> {
    let probe = Request::post(Identify::PATH).body(Body::empty()).map_err(|error| SetupError(error.to_string()))?;
    let Ok(reply) = app.oneshot(probe).await;
    if matches!(reply.status(), StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED) {
        let remedy = "the router does not serve Usher's server functions; add leptos_routes_with_context to it, and name its `base_path` if it is nested";
        return Err(SetupError(remedy.to_owned()));
    }
    let body = to_bytes(reply.into_body(), 4 << 10).await.unwrap_or_default();
    match serde_json::from_slice(&body) {
        Ok(UsherError { code: ErrorCode::Misconfigured, message, .. }) => Err(SetupError(message)),
        _ => Ok(()),
    }
}
