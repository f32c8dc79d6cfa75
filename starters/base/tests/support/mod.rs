use axum::{
    body::{Body, to_bytes},
    http::Request,
    routing::RouterIntoService,
};
use leptos::config::LeptosOptions;
use leptos_usher::{
    Settings, UsherServer,
    decider::ScriptedEvaluator,
    gateway::{Reach, Scope, Store},
};
use serde_json::Value;
use tower::ServiceExt;

/// The app's own router, on a new database and with no model.
pub struct App {
    router: RouterIntoService<Body>,
    pub store: Store,
    _folder: tempfile::TempDir,
}

impl App {
    pub async fn start() -> Self {
        let (folder, settings) = (tempfile::tempdir().unwrap(), Settings::load().unwrap());
        let store = Store::open(&Default::default(), folder.path().join("usher.sqlite")).await.unwrap();
        let (options, usher) = (
            LeptosOptions::builder().output_name("app").build(),
            UsherServer::builder().evaluator(ScriptedEvaluator::default()),
        );
        let (_, router) = app::server::build(options, settings, store.clone(), usher).await.unwrap();
        Self { router, store, _folder: folder }
    }

    async fn send(&self, request: Request<Body>) -> String {
        let body = self.router.clone().oneshot(request).await.unwrap().into_body();
        String::from_utf8(to_bytes(body, usize::MAX).await.unwrap().into()).unwrap()
    }

    pub async fn page(&self) -> String {
        self.send(Request::new(Body::empty())).await
    }

    /// Posts to the gateway with a new key for `subject`, and gives the result.
    pub async fn post(&self, subject: &str, route: &str, body: Value) -> Value {
        let (reach, scopes) = (Reach::User(app::server::USER.to_owned()), [Scope::Request, Scope::Approve]);
        let (_, key) = self.store.add_key(app::server::TENANT, subject, reach, &scopes).await.unwrap();
        let request =
            Request::post(format!("/gateway/actions/{route}")).header("authorization", format!("Bearer {key}"));
        let reply = self.send(request.body(body.to_string().into()).unwrap()).await;
        serde_json::from_str::<Value>(&reply).unwrap()["result"].take()
    }
}
