//! One transaction on a session. An action changes stage only together with the event that says so.

use sqlx::{Any, Transaction};

use super::{Stage, Store, Unfinished, quotas::size_of};
use crate::{
    Event,
    error::{GatewayError, Result},
    ids::{self, Kind},
    time,
};

/// Holds the session's lock until it is committed. Dropping it undoes everything.
pub(crate) struct Ledger {
    transaction: Transaction<'static, Any>,
    session: String,
    actions: i64,
    events: i64,
    head: String,
    /// How much the session has grown by.
    growth: i64,
    notifies: bool,
    is_private: bool,
}

impl Store {
    /// With `notifies`, each event is also queued for the host's hook.
    pub(crate) async fn ledger(&self, session: &str, notifies: bool, is_private: bool) -> Result<Ledger> {
        let mut transaction = self.writer.begin().await?;
        let lock =
            sqlx::query_as("UPDATE usher_sessions SET touched_at = $2 WHERE id = $1 RETURNING actions, events, head");
        let (actions, events, head) = lock.bind(session).bind(time::now()).fetch_one(&mut *transaction).await?;
        Ok(Ledger { transaction, session: session.to_owned(), actions, events, head, growth: 0, notifies, is_private })
    }
}

impl Ledger {
    pub fn next_action(&mut self) -> i64 {
        self.actions += 1;
        self.actions
    }

    pub async fn append(&mut self, action: i64, event: Event) -> Result<()> {
        let (session, connection) = (self.session.as_str(), &mut *self.transaction);
        self.events += 1;
        let event = Event {
            id: format!("{session}:{}", self.events),
            timestamp: time::iso(time::now()),
            replay_id: Kind::Replay.id(session, action),
            private: self.is_private,
            previous_hash: std::mem::take(&mut self.head),
            ..event
        };
        let body = serde_json::to_string(&event)?;
        self.head = ids::digest(&body);
        self.growth += size_of(&body);
        let insert =
            sqlx::query("INSERT INTO usher_events (session, number, request, body, hash) VALUES ($1, $2, $3, $4, $5)");
        insert
            .bind(session)
            .bind(self.events)
            .bind(action)
            .bind(body)
            .bind(&self.head)
            .execute(&mut *connection)
            .await?;

        let mut frames: Vec<_> = event.frames().filter_map(|frame| Kind::Frame.parse(&frame.id)).collect();
        frames.dedup();
        for (_, number) in frames {
            let keep = sqlx::query("UPDATE usher_frames SET drop_at = NULL WHERE session = $1 AND number = $2");
            if keep.bind(session).bind(number).execute(&mut *connection).await?.rows_affected() == 0 {
                return Err(GatewayError::NotFound("the frame has just expired; inspect again"));
            }
        }
        if self.notifies {
            let queue = sqlx::query("INSERT INTO usher_outbox (session, number, due_at) VALUES ($1, $2, $3)");
            queue.bind(session).bind(self.events).bind(time::now()).execute(connection).await?;
        }
        Ok(())
    }

    /// Takes an action out of the store if it is at one of these stages. Whoever gets it is the only one who does.
    pub async fn take(&mut self, action: i64, stages: &[Stage]) -> Result<bool> {
        for stage in stages {
            let delete = sqlx::query_scalar::<_, i64>(
                "DELETE FROM usher_actions WHERE session = $1 AND number = $2 AND stage = $3 RETURNING CAST(length(body) AS BIGINT)",
            );
            let delete = delete.bind(&self.session).bind(action).bind(stage.as_str());
            if let Some(size) = delete.fetch_optional(&mut *self.transaction).await? {
                self.growth -= size;
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub async fn put(&mut self, action: &Unfinished) -> Result<()> {
        let body = serde_json::to_string(action)?;
        self.growth += size_of(&body);
        sqlx::query("INSERT INTO usher_actions (session, number, stage, due_at, body) VALUES ($1, $2, $3, $4, $5)")
            .bind(&self.session)
            .bind(action.order.action)
            .bind(action.stage.as_str())
            .bind(action.due_at)
            .bind(body)
            .execute(&mut *self.transaction)
            .await?;
        Ok(())
    }

    /// Binds an idempotency key to an action, unless it is bound already.
    pub async fn bind_retry(&mut self, id: &str, fingerprint: &str, action: i64) -> Result<bool> {
        let insert = sqlx::query(
            "INSERT INTO usher_retries (id, fingerprint, session, number) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        );
        let done =
            insert.bind(id).bind(fingerprint).bind(&self.session).bind(action).execute(&mut *self.transaction).await?;
        Ok(done.rows_affected() == 1)
    }

    pub async fn commit(mut self) -> Result<()> {
        let update = sqlx::query(
            "UPDATE usher_sessions SET actions = $2, events = $3, head = $4, size = size + $5 WHERE id = $1",
        );
        update
            .bind(self.session)
            .bind(self.actions)
            .bind(self.events)
            .bind(self.head)
            .bind(self.growth)
            .execute(&mut *self.transaction)
            .await?;
        Ok(self.transaction.commit().await?)
    }
}
