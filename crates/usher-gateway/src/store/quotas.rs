//! Bounds what the store holds. A full store refuses new requests, and never makes room by deleting a trace.

use std::sync::atomic::{AtomicU64, Ordering};

use sqlx::AnyConnection;

use super::Store;
use crate::{
    StoreSettings,
    error::{GatewayError, Result},
};

const MEGABYTE: f64 = 1e6;
/// Outside agents stop here, so that they cannot fill what the user's own chat needs.
const OUTSIDE_SHARE: f64 = 0.8;
/// What a session's own row counts as.
pub(super) const SESSION_SIZE: i64 = 512;

pub(super) struct Quotas {
    per_user: f64,
    total: f64,
    /// As of the last measuring.
    total_used: AtomicU64,
}

impl Quotas {
    pub fn new(settings: &StoreSettings) -> Result<Self> {
        let (per_user, total) = (settings.max_megabytes_per_user * MEGABYTE, settings.max_megabytes * MEGABYTE);
        if !(per_user > 0.0 && total > 0.0) {
            let fault = "`store.max_megabytes` and `store.max_megabytes_per_user` must be above 0";
            return Err(GatewayError::Setup(fault.to_owned()));
        }
        Ok(Self { per_user, total, total_used: AtomicU64::new(0) })
    }
}

impl Store {
    /// Checks that something new may be stored for this user. What has begun may always be finished.
    pub(crate) async fn check_room(&self, tenant: &str, user: &str, is_for_outside: bool) -> Result<()> {
        let select =
            "SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM usher_sessions WHERE tenant = $1 AND owner = $2";
        let used: i64 = sqlx::query_scalar(select).bind(tenant).bind(user).fetch_one(&self.reader).await?;
        let share = if is_for_outside { OUTSIDE_SHARE } else { 1.0 };
        if used as f64 >= share * self.quotas.per_user {
            return Err(GatewayError::StoreFull("store.max_megabytes_per_user"));
        }
        if self.quotas.total_used.load(Ordering::Relaxed) as f64 >= share * self.quotas.total {
            return Err(GatewayError::StoreFull("store.max_megabytes"));
        }
        Ok(())
    }

    pub(crate) async fn measure(&self) -> Result<()> {
        let select = sqlx::query_scalar("SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM usher_sessions");
        let used: i64 = select.fetch_one(&self.reader).await?;
        self.quotas.total_used.store(used.try_into().unwrap_or_default(), Ordering::Relaxed);
        Ok(())
    }
}

/// A body's size as SQL's `length` gives it.
pub(super) fn size_of(body: &str) -> i64 {
    body.chars().count() as i64
}

/// Also takes the session's lock.
pub(super) async fn resize(connection: &mut AnyConnection, session: &str, growth: i64) -> Result<()> {
    let update = sqlx::query("UPDATE usher_sessions SET size = size + $2 WHERE id = $1");
    update.bind(session).bind(growth).execute(connection).await?;
    Ok(())
}
