//! Reads the trace, always by a range of an index.

use std::ops::RangeInclusive;

use super::Store;
use crate::{Event, error::Result};

impl Store {
    pub(crate) async fn events(&self, session: &str, numbers: RangeInclusive<i64>) -> Result<Vec<Event>> {
        self.select_events(
            "SELECT body, hash FROM usher_events WHERE session = $1 AND number BETWEEN $2 AND $3 ORDER BY number",
            session,
            numbers,
        )
        .await
    }

    /// The events of these actions, each action's together.
    pub(crate) async fn events_of(&self, session: &str, actions: RangeInclusive<i64>) -> Result<Vec<Event>> {
        self.select_events("SELECT body, hash FROM usher_events WHERE session = $1 AND request BETWEEN $2 AND $3 ORDER BY request, number", session, actions).await
    }

    async fn select_events(&self, sql: &'static str, session: &str, range: RangeInclusive<i64>) -> Result<Vec<Event>> {
        let select = sqlx::query_as::<_, (String, String)>(sql).bind(session).bind(range.start()).bind(range.end());
        let rows = select.fetch_all(&self.reader).await?;
        rows.into_iter().map(|(body, hash)| Ok(Event { hash, ..serde_json::from_str(&body)? })).collect()
    }
}
