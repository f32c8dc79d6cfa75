//! Actions that have not ended, and the idempotency keys of all that were let through.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::IntoStaticStr;
use usher_link::messages::Order;

use super::{
    COMMAND_SESSIONS, Store,
    quotas::{resize, size_of},
};
use crate::{Caller, Login, error::Result, gate::Request, input, time, wire::PendingApproval};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Stage {
    Waiting,
    /// It has been, or is about to be, sent to the tab. It is never sent a second time.
    Running,
    /// The tab went silent, and may still report.
    Silent,
}

impl Stage {
    pub(super) fn as_str(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Unfinished {
    pub session: String,
    pub stage: Stage,
    /// When the stage runs out.
    pub due_at: i64,
    pub request: Request,
    pub order: Order,
    /// The number of the frame that it was last checked against.
    pub frame: i64,
    pub approval: Option<PendingApproval>,
    /// Who approved it, until a server function has redeemed that.
    pub approver: Option<String>,
}

impl Unfinished {
    /// What the page or the command would be given.
    pub fn real_input(&self) -> Option<Value> {
        let of_the_command = || input::property_of(&self.order.command).map(|(name, text)| json!({ name: text }));
        self.order.input.clone().or_else(of_the_command)
    }
}

fn read(bodies: Vec<String>) -> Result<Vec<Unfinished>> {
    bodies.iter().map(|body| Ok(serde_json::from_str(body)?)).collect()
}

impl Store {
    pub(crate) async fn unfinished(&self, session: &str, number: i64) -> Result<Option<Unfinished>> {
        let select = sqlx::query_scalar("SELECT body FROM usher_actions WHERE session = $1 AND number = $2");
        Ok(read(select.bind(session).bind(number).fetch_all(&self.reader).await?)?.pop())
    }

    pub(crate) async fn unfinished_numbers(&self, session: &str) -> Result<Vec<i64>> {
        let select = sqlx::query_scalar("SELECT number FROM usher_actions WHERE session = $1 AND stage <> 'silent'");
        Ok(select.bind(session).fetch_all(&self.reader).await?)
    }

    pub(crate) async fn waiting_in(&self, session: &str) -> Result<Vec<Unfinished>> {
        let select = sqlx::query_scalar(
            "SELECT body FROM usher_actions WHERE session = $1 AND stage = 'waiting' AND due_at > $2 ORDER BY number",
        );
        read(select.bind(session).bind(time::now()).fetch_all(&self.reader).await?)
    }

    /// What waits in the caller's part of the tenant, soonest to expire first.
    pub(crate) async fn waiting_for(&self, caller: &Caller, offset: i64, limit: i64) -> Result<Vec<Unfinished>> {
        let select = sqlx::query_scalar(
            "SELECT a.body FROM usher_actions a JOIN usher_sessions s ON s.id = a.session \
             WHERE a.stage = 'waiting' AND a.due_at > $1 AND s.tenant = $2 AND ($3 = 1 OR s.owner = $4) \
             ORDER BY a.due_at, a.session, a.number LIMIT $5 OFFSET $6",
        );
        let user = caller.reach.user();
        let select = select
            .bind(time::now())
            .bind(&caller.tenant)
            .bind(i64::from(user.is_none()))
            .bind(user.unwrap_or_default());
        read(select.bind(limit).bind(offset).fetch_all(&self.reader).await?)
    }

    /// Actions whose stage has run out.
    pub(crate) async fn overdue(&self) -> Result<Vec<Unfinished>> {
        let select = sqlx::query_scalar("SELECT body FROM usher_actions WHERE due_at <= $1 ORDER BY due_at LIMIT 200");
        read(select.bind(time::now()).fetch_all(&self.reader).await?)
    }

    pub(crate) async fn running(&self) -> Result<Vec<Unfinished>> {
        read(
            sqlx::query_scalar("SELECT body FROM usher_actions WHERE stage = 'running'")
                .fetch_all(&self.reader)
                .await?,
        )
    }

    pub(crate) async fn running_in_tabs_of(&self, login: &Login) -> Result<Vec<Unfinished>> {
        let select = sqlx::query_scalar(
            "SELECT a.body FROM usher_actions a JOIN usher_sessions s ON s.id = a.session \
             WHERE a.stage = 'running' AND s.tenant = $1 AND s.owner = $2",
        );
        let mut running = read(select.bind(&login.tenant).bind(&login.user).fetch_all(&self.reader).await?)?;
        running.retain(|action| !action.session.starts_with(COMMAND_SESSIONS));
        Ok(running)
    }

    /// Returns whether it was still `before`. Of several callers, only one hears that it was.
    pub(crate) async fn replace_unfinished(&self, before: &Unfinished, after: &Unfinished) -> Result<bool> {
        let (old, new) = (serde_json::to_string(before)?, serde_json::to_string(after)?);
        let mut transaction = self.writer.begin().await?;
        resize(&mut transaction, &before.session, size_of(&new) - size_of(&old)).await?;
        let update = sqlx::query("UPDATE usher_actions SET body = $3 WHERE session = $1 AND body = $2");
        if update.bind(&before.session).bind(old).bind(new).execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(false);
        }
        transaction.commit().await?;
        Ok(true)
    }

    /// The fingerprint, session and action that an idempotency key is bound to.
    pub(crate) async fn retry(&self, id: &str) -> Result<Option<(String, String, i64)>> {
        let select = sqlx::query_as("SELECT fingerprint, session, number FROM usher_retries WHERE id = $1");
        Ok(select.bind(id).fetch_optional(&self.reader).await?)
    }
}
