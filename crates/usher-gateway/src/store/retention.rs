//! Deletes whole sessions: those that hold no trace, and those that the host's retention setting names.

use sqlx::AssertSqlSafe;

use super::{
    Session, Store,
    sessions::{insert, select},
};
use crate::error::Result;

/// A session with a tab, an open action or an undelivered event stays. So does the record that a user cut agents off.
const IS_AT_REST: &str = "touched_at < $2 \
    AND NOT EXISTS (SELECT 1 FROM usher_replicas r WHERE r.id = s.replica AND r.alive_until > $1) \
    AND NOT EXISTS (SELECT 1 FROM usher_actions a WHERE a.session = s.id) \
    AND NOT EXISTS (SELECT 1 FROM usher_outbox o WHERE o.session = s.id) \
    AND (is_cut_off = 0 OR events > 0)";

impl Store {
    pub(crate) async fn delete_empty_sessions(&self, idle_since: i64) -> Result<()> {
        self.delete_sessions("events = 0", idle_since).await
    }

    pub(crate) async fn delete_idle_sessions(&self, idle_since: i64) -> Result<()> {
        self.delete_sessions("TRUE", idle_since).await
    }

    async fn delete_sessions(&self, condition: &'static str, idle_since: i64) -> Result<()> {
        let idle = select(&format!("WHERE {condition} AND {IS_AT_REST} LIMIT 1000")).bind(idle_since);
        for session in idle.fetch_all(&self.reader).await? {
            self.delete_session(&session, idle_since).await?;
        }
        Ok(())
    }

    async fn delete_session(&self, session: &Session, idle_since: i64) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        let delete = sqlx::query("DELETE FROM usher_sessions WHERE id = $1 AND touched_at < $2");
        if delete.bind(&session.id).bind(idle_since).execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(());
        }
        for table in ["usher_events", "usher_frames", "usher_retries"] {
            let delete = sqlx::query(AssertSqlSafe(format!("DELETE FROM {table} WHERE session = $1")));
            delete.bind(&session.id).execute(&mut *transaction).await?;
        }
        if session.is_cut_off {
            insert(&mut transaction, &session.id, &session.tenant, &session.owner, true).await?;
        }
        Ok(transaction.commit().await?)
    }
}
