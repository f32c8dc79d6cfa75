//! The database. SQLite and PostgreSQL run the same statements.

mod actions;
mod events;
mod frames;
mod keys;
mod ledger;
mod outbox;
mod quotas;
mod retention;
mod sessions;
mod verify;

use std::{path::Path, sync::Arc, time::Duration};

use sqlx::{AnyConnection, AnyPool, Connection, Executor, any::AnyPoolOptions, migrate::MigrateError};

pub(crate) use self::keys::KEY_PREFIX;
use self::quotas::Quotas;
pub(crate) use self::{
    actions::{Stage, Unfinished},
    frames::{Stored, check_frame},
    ledger::Ledger,
    sessions::{COMMAND_SESSIONS, Session},
};
pub use self::{keys::Key, verify::Verification};
use crate::{
    StoreSettings,
    error::{GatewayError, Result},
};

/// Every commit reaches the disk, and an input that is deleted is overwritten.
const SQLITE_SETUP: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON";
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(10);
/// Takes the locks that a write would, and changes nothing.
const TRIAL_WRITE: &str = "UPDATE usher_sessions SET size = size WHERE id = ''";
const TRIAL_TIMEOUT: Duration = Duration::from_secs(2);

/// Keys, traces, frames and pending approvals. Its tables start with `usher_`, so it can share the app's database.
#[derive(Clone)]
pub struct Store {
    reader: AnyPool,
    /// For SQLite this is one connection, so that writers queue fairly and never poll for the lock.
    writer: AnyPool,
    /// Set when several replicas may share the store.
    pub(crate) postgres_url: Option<String>,
    pub(crate) retention: Option<Duration>,
    quotas: Arc<Quotas>,
}

impl Store {
    /// Opens the PostgreSQL database that the settings name, or else this SQLite file, and brings it up to date.
    pub async fn open(settings: &StoreSettings, sqlite_file: impl AsRef<Path>) -> Result<Self> {
        let retention = settings.retention_days.map(|days| {
            let span = Duration::try_from_secs_f64(days * 86_400.0).ok().filter(|span| !span.is_zero());
            span.ok_or_else(|| setup("`store.retention_days` must be above 0; leave it out to keep everything"))
        });
        let retention = retention.transpose()?;
        let quotas = Arc::new(Quotas::new(settings)?);
        sqlx::any::install_default_drivers();
        let pool = |size| {
            AnyPoolOptions::new().max_connections(size).acquire_timeout(ACQUIRE_TIMEOUT).test_before_acquire(false)
        };
        let (reader, writer) = match &settings.url {
            Some(_) if !cfg!(feature = "postgres") => return Err(setup("`store.url` needs the `postgres` feature")),
            Some(url) if !url.starts_with("postgres") => {
                return Err(setup("`store.url` must start with postgres://; leave it out to use SQLite"));
            }
            Some(url) => {
                let unreachable = |error| setup(format!("could not open the database at `store.url`: {error}"));
                let pool = pool(16).connect(url).await.map_err(unreachable)?;
                (pool.clone(), pool)
            }
            None => {
                let (file, url) = (sqlite_file.as_ref(), sqlite_url(sqlite_file.as_ref())?);
                let unusable = |error| {
                    setup(format!("could not open {}: {error}; it and its folder must be writable", file.display()))
                };
                // A pool would try again for ten seconds, and then keep the cause to itself.
                let mut first = AnyConnection::connect(&url).await.map_err(unusable)?;
                first.execute(SQLITE_SETUP).await.map_err(unusable)?;
                first.execute("BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK").await.map_err(unusable)?;
                let writer = pool(1).after_connect(|connection, _| {
                    Box::pin(async { connection.execute(SQLITE_SETUP).await.map(drop) })
                });
                let writer = writer.connect(&url).await.map_err(unusable)?;
                (pool(4).connect(&url).await.map_err(unusable)?, writer)
            }
        };
        migrate(&writer).await?;
        Ok(Self { reader, writer, postgres_url: settings.url.clone(), retention, quotas })
    }

    pub(crate) async fn check_writable(&self) -> Result<()> {
        match tokio::time::timeout(TRIAL_TIMEOUT, self.writer.execute(TRIAL_WRITE)).await {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(error)) => {
                tracing::error!(%error, "the store cannot be written to");
                Err(GatewayError::Unavailable("the database cannot be written to"))
            }
            Err(_) => Err(GatewayError::Unavailable("the database is locked, or does not answer")),
        }
    }
}

fn setup(message: impl Into<String>) -> GatewayError {
    GatewayError::Setup(message.into())
}

#[cfg(feature = "sqlite")]
fn sqlite_url(file: &Path) -> Result<String> {
    use sqlx::{ConnectOptions, sqlite::SqliteConnectOptions};
    let file = std::path::absolute(file).map_err(|error| setup(format!("{}: {error}", file.display())))?;
    Ok(SqliteConnectOptions::new().filename(file).create_if_missing(true).to_url_lossy().into())
}

#[cfg(not(feature = "sqlite"))]
fn sqlite_url(_: &Path) -> Result<String> {
    Err(setup("set `store.url` to a PostgreSQL database, or turn on the `sqlite` feature"))
}

/// The latest migration's number is the version of the stored format.
async fn migrate(pool: &AnyPool) -> Result<()> {
    let mut migrator = sqlx::migrate!();
    migrator.dangerous_set_table_name("usher_migrations");
    migrator.run(pool).await.map_err(|error| match error {
        MigrateError::VersionMissing(version) => {
            setup(format!("the store has format {version}, which a later Usher wrote; upgrade to open it"))
        }
        error => setup(format!("could not bring the store up to date: {error}")),
    })
}
