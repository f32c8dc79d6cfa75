//! A store, servers on it, and clients of those.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{
        LazyLock,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use axum::http::request::Parts;
use serde_json::{Value, json};
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;
use usher_core::Risk;
use usher_gateway::{
    Condition, Contract, Gateway, GatewayBuilder, GatewayError, GatewaySettings, Login, Reach, Scope, Store,
    StoreSettings,
};
use usher_link::server::Door;

use crate::tab::Tab;

/// The script stops the server when this process ends, and its input closes.
static POSTGRES: LazyLock<(Child, String)> = LazyLock::new(|| {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/postgres");
    let mut child = Command::new(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let url = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("PostgreSQL starts").unwrap();
    (child, url)
});

pub struct World {
    folder: TempDir,
    pub settings: StoreSettings,
}

pub struct Server {
    pub url: String,
    pub gateway: Gateway,
    pub store: Store,
    http: reqwest::Client,
}

pub struct Agent {
    url: String,
    pub key: String,
    http: reqwest::Client,
}

fn contracts() -> [Contract; 3] {
    let mut pay = Contract::new("pay");
    pay.risk = Risk::External;
    pay.preconditions.push(Condition::says("status", "Ready"));
    let mut tag = Contract::new("tag");
    tag.input_schema =
        Some(json!({"type": "object", "properties": {"label": {"type": "string", "maxLength": 8}, "password": {}}}));
    let mut close = Contract::new("close");
    close.postconditions.push(Condition::says("status", "Closed"));
    close.output_schema = Some(json!({"type": "object", "required": ["id"]}));
    [pay, tag, close]
}

impl World {
    pub async fn on_sqlite() -> Self {
        Self {
            folder: tempfile::Builder::new().prefix("usher é 100%? ").tempdir().unwrap(),
            settings: StoreSettings::default(),
        }
    }

    pub async fn on_postgres() -> Self {
        static DATABASES: AtomicU32 = AtomicU32::new(0);
        let (mut world, name) = (Self::on_sqlite().await, format!("test{}", DATABASES.fetch_add(1, Ordering::Relaxed)));
        world.settings.url = Some(POSTGRES.1.clone());
        world.sql(&format!("CREATE DATABASE {name}")).await;
        world.settings.url = Some(POSTGRES.1.replace("/postgres?", &format!("/{name}?")));
        world
    }

    pub fn file(&self) -> std::path::PathBuf {
        self.folder.path().join("usher.sqlite")
    }

    pub async fn open(&self) -> Result<Store, GatewayError> {
        Store::open(&self.settings, self.file()).await
    }

    pub async fn connect(&self) -> AnyConnection {
        use sqlx::{ConnectOptions, sqlite::SqliteConnectOptions};
        sqlx::any::install_default_drivers();
        let file = SqliteConnectOptions::new().filename(self.file()).to_url_lossy();
        AnyConnection::connect(self.settings.url.as_deref().unwrap_or(file.as_str())).await.unwrap()
    }

    /// Goes behind the gateway's back.
    pub async fn sql(&self, statements: &str) {
        sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut self.connect().await).await.unwrap();
    }

    pub async fn column(&self, select: &str) -> Vec<String> {
        sqlx::query_scalar(AssertSqlSafe(select)).fetch_all(&mut self.connect().await).await.unwrap()
    }

    pub async fn serve(&self) -> Server {
        self.serve_with(json!({}), |builder| builder).await
    }

    pub async fn serve_with(&self, settings: Value, more: impl FnOnce(GatewayBuilder) -> GatewayBuilder) -> Server {
        let store = self.open().await.unwrap();
        let builder = GatewayBuilder::default().judge(async |action| ["Note", "Refresh"].contains(&&*action.name));
        let builder = more(contracts().into_iter().fold(builder, GatewayBuilder::contract));
        let gateway = start(builder, store.clone(), settings).await.unwrap();
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/gateway", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, axum::Router::new().nest("/gateway", gateway.router())).into_future());
        Server { url, gateway, store, http: reqwest::Client::builder().no_proxy().build().unwrap() }
    }
}

/// A user signs in with the header `x-user: TENANT/NAME`, or the same in `authorization`.
pub async fn start(builder: GatewayBuilder, store: Store, settings: Value) -> Result<Gateway, GatewayError> {
    let login = async |request: Parts| {
        let (tenant, user) =
            request.headers.get("x-user").or(request.headers.get("authorization"))?.to_str().ok()?.split_once('/')?;
        Some(Login::new(tenant, user).approving_for_own_tabs().making_keys())
    };
    let settings: GatewaySettings = serde_json::from_value(settings).unwrap();
    let door = Door::new(
        Box::new(move |request| Box::pin(login(request))),
        settings.requests_per_second,
        settings.requests_per_second,
    );
    builder.start(store, settings, door.into()).await
}

impl Server {
    pub fn client(&self, key: &str) -> Agent {
        Agent { url: self.url.clone(), key: key.to_owned(), http: self.http.clone() }
    }

    pub async fn agent(&self, subject: &str, scopes: &[Scope]) -> Agent {
        self.client(&self.store.add_key("acme", subject, Reach::AllUsers, scopes).await.unwrap().1)
    }

    /// Ana's open tab, an agent that reads and requests, and an approver.
    pub async fn cast(&self) -> (Tab, Agent, Agent) {
        let (agent, approver) =
            (self.agent("bot", &[Scope::Read, Scope::Request]).await, self.agent("lee", &[Scope::Approve]).await);
        (Tab::join(self, "acme/ana", "session-1", true).await, agent, approver)
    }

    pub async fn as_user(&self, user: &str, route: &str, body: Value) -> (u16, Value) {
        let request =
            self.http.post(format!("{}/tab/{route}", self.url)).header("origin", self.url.trim_end_matches("/gateway"));
        reply(request.header("x-user", user).json(&body)).await
    }
}

pub async fn reply(request: reqwest::RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap_or_default())
}

impl Agent {
    pub fn to(&self, method: &str, path: &str) -> reqwest::RequestBuilder {
        self.http.request(method.parse().unwrap(), format!("{}{path}", self.url)).bearer_auth(&self.key)
    }

    pub async fn get(&self, path: &str) -> Value {
        let (status, body) = reply(self.to("GET", path)).await;
        assert_eq!(status, 200, "{body}");
        body
    }

    pub async fn post(&self, path: &str, body: Value) -> Value {
        let (status, body) = reply(self.to("POST", path).json(&body)).await;
        assert_eq!(status, 200, "{body}");
        body["result"].clone()
    }

    pub async fn frame_id(&self) -> Value {
        self.get("/frame").await["frame"]["id"].clone()
    }

    /// Inspects, then requests.
    pub async fn ask(&self, action: &str, input: Value) -> Value {
        self.post("/actions/request", json!({"actionId": action, "frameId": self.frame_id().await, "input": input}))
            .await
    }

    pub async fn approve(&self, requested: &Value) -> Value {
        self.post("/actions/approve", json!({"approvalId": requested["approvalId"], "approved": true})).await
    }

    pub async fn last_action(&self) -> Value {
        self.get("/replay?limit=1").await["replay"]["actions"][0].clone()
    }
}

pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    for _ in 0..600 {
        if holds().await {
            return;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("never: {what}");
}

#[track_caller]
pub fn assert_ends(result: &Value, status: &str, reason: &str) {
    assert!(result["status"] == status && result["reason"].as_str().unwrap_or_default().contains(reason), "{result:#}");
}
