//! The SQLite database, and the private workspace that each visitor gets.

use std::{collections::BTreeMap, path::Path};

use axum::http::{StatusCode, request::Parts};
use leptos::prelude::{ServerFnError, use_context};
use leptos_usher::{
    Login, UsherServer,
    gateway::{Caller, Gateway},
};
use sqlx::{
    SqlitePool,
    sqlite::{SqliteConnectOptions, SqliteJournalMode},
};

/// Every workspace belongs to this one.
pub const TENANT: &str = "demo";

const FIRST_TASKS: [(&str, &str, bool); 6] = [
    ("Review the hail damage photos", "High", false),
    ("Call the body shop about the estimate", "Normal", false),
    ("Request the police report", "High", false),
    ("Chase the plumber’s invoice", "Normal", false),
    ("File the quarterly fraud summary", "Low", false),
    ("Book the roof inspection", "Normal", true),
];

#[derive(Clone)]
pub struct Store(SqlitePool);

/// One visitor's data. The server puts it in the extensions of each request that has a session.
#[derive(Clone)]
pub struct Session {
    pub workspace: i64,
    pub visitor: String,
    pub(crate) pool: SqlitePool,
    /// The stored settings, as they were when the request arrived.
    pub(crate) settings: BTreeMap<String, String>,
}

impl Store {
    pub async fn open(file: &Path) -> sqlx::Result<Self> {
        let options =
            SqliteConnectOptions::new().filename(file).create_if_missing(true).journal_mode(SqliteJournalMode::Wal);
        let pool = SqlitePool::connect_with(options).await?;
        sqlx::migrate!().run(&pool).await?;
        Ok(Self(pool))
    }

    pub async fn session(&self, token: &str) -> sqlx::Result<Option<Session>> {
        let workspace = sqlx::query_as("SELECT id, visitor FROM workspaces WHERE session = ?")
            .bind(token)
            .fetch_optional(&self.0)
            .await?;
        let Some((workspace, visitor)) = workspace else { return Ok(None) };
        let settings = sqlx::query_as("SELECT key, value FROM settings WHERE workspace = ?")
            .bind(workspace)
            .fetch_all(&self.0)
            .await?;
        Ok(Some(Session { workspace, visitor, pool: self.0.clone(), settings: settings.into_iter().collect() }))
    }

    /// The workspace of the visitor with this name, which is made if there is none.
    pub async fn session_of(&self, name: &str) -> sqlx::Result<Option<Session>> {
        let select = || sqlx::query_scalar::<_, String>("SELECT session FROM workspaces WHERE visitor = ?").bind(name);
        let token = match select().fetch_optional(&self.0).await? {
            Some(token) => token,
            None => match self.create_session(Some(name)).await {
                // Another request has just made it.
                Err(sqlx::Error::Database(error)) if error.is_unique_violation() => select().fetch_one(&self.0).await?,
                created => created?.0,
            },
        };
        self.session(&token).await
    }

    /// Makes a workspace with seeded tasks, and gives the token for its cookie.
    pub async fn create_session(&self, name: Option<&str>) -> sqlx::Result<(String, Session)> {
        let mut transaction = self.0.begin().await?;
        let insert = sqlx::query_as(
            "INSERT INTO workspaces (session, visitor) VALUES (lower(hex(randomblob(24))), coalesce(?, 'visitor-' || lower(hex(randomblob(5))))) \
             RETURNING id, session, visitor",
        );
        let (workspace, token, visitor) = insert.bind(name).fetch_one(&mut *transaction).await?;
        for (title, priority, is_done) in FIRST_TASKS {
            let insert = sqlx::query("INSERT INTO tasks (workspace, title, priority, is_done) VALUES (?, ?, ?, ?)");
            insert.bind(workspace).bind(title).bind(priority).bind(is_done).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok((token, Session { workspace, visitor, pool: self.0.clone(), settings: BTreeMap::new() }))
    }
}

impl Session {
    /// A visitor answers for their own tabs, and sees nobody else's.
    pub fn login(&self) -> Login {
        Login::new(TENANT, &self.visitor)
            .approving_for_own_tabs()
            .making_keys()
            .remembered_as(self.workspace.to_string())
    }

    /// The gateway, and the visitor who is being served.
    pub(crate) fn with_gateway() -> Result<(Gateway, Caller), ServerFnError> {
        let gateway = use_context::<UsherServer>().and_then(|usher| usher.gateway().cloned());
        let gateway = gateway.ok_or_else(|| ServerFnError::new("the gateway is not in context"))?;
        Ok((gateway, Self::current()?.login().into()))
    }

    /// The session of the request that is being served.
    pub(crate) fn current() -> Result<Self, ServerFnError> {
        use_context::<Parts>().and_then(|request| request.extensions.get().cloned()).ok_or_else(|| {
            use_context::<leptos_axum::ResponseOptions>()
                .inspect(|response| response.set_status(StatusCode::UNAUTHORIZED));
            ServerFnError::new("your session has ended, so reload the page")
        })
    }
}
