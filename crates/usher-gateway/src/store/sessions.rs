//! Sessions, and which replica holds each one's tab.

use sqlx::{AnyConnection, AssertSqlSafe, FromRow, Row, any::AnyRow};

use super::{Store, quotas::SESSION_SIZE};
use crate::{
    Caller, FORMAT_VERSION, Login,
    error::{GatewayError, Result},
    ids, time,
};

/// What the id of a user's session for commands starts with. It has no tab.
pub(crate) const COMMAND_SESSIONS: &str = "commands-";

/// `$1` is the time. A tab whose replica has stopped renewing its lease has no holder.
const SELECT: &str = "SELECT s.*, (SELECT r.id FROM usher_replicas r WHERE r.id = s.replica AND r.alive_until > $1) AS holder \
    FROM usher_sessions s";

/// One tab's history, and whether it is connected.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub id: String,
    pub tenant: String,
    pub owner: String,
    pub started_at: i64,
    pub active_at: i64,
    pub holder: Option<String>,
    /// Its user allows outside agents now.
    pub is_open: bool,
    pub was_open: bool,
    /// Of a session for commands: its user has cut outside agents off.
    pub is_cut_off: bool,
    pub actions: i64,
    pub events: i64,
    pub head: String,
}

impl Session {
    pub fn is_for_commands(&self) -> bool {
        self.id.starts_with(COMMAND_SESSIONS)
    }
}

impl FromRow<'_, AnyRow> for Session {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let holder: Option<String> = row.try_get("holder")?;
        Ok(Self {
            id: row.try_get("id")?,
            tenant: row.try_get("tenant")?,
            owner: row.try_get("owner")?,
            started_at: row.try_get("started_at")?,
            active_at: row.try_get("active_at")?,
            is_open: holder.is_some() && row.try_get::<i64, _>("is_open")? == 1,
            holder,
            was_open: row.try_get::<i64, _>("was_open")? == 1,
            is_cut_off: row.try_get::<i64, _>("is_cut_off")? == 1,
            actions: row.try_get("actions")?,
            events: row.try_get("events")?,
            head: row.try_get("head")?,
        })
    }
}

/// What a chain starts from, so that it cannot be moved to another tenant or user.
pub(super) fn genesis(id: &str, tenant: &str, owner: &str, started_at: i64) -> String {
    ids::digest(&serde_json::json!([FORMAT_VERSION, id, tenant, owner, started_at]).to_string())
}

pub(super) fn select<'q>(rest: &str) -> sqlx::query::QueryAs<'q, sqlx::Any, Session, sqlx::any::AnyArguments> {
    sqlx::query_as(AssertSqlSafe(format!("{SELECT} {rest}"))).bind(time::now())
}

/// Does nothing if the session is there already.
pub(super) async fn insert(
    connection: &mut AnyConnection,
    id: &str,
    tenant: &str,
    owner: &str,
    is_cut_off: bool,
) -> Result<()> {
    let now = time::now();
    let insert = sqlx::query(
        "INSERT INTO usher_sessions (id, tenant, owner, started_at, active_at, touched_at, head, was_open, size, is_cut_off) \
         VALUES ($1, $2, $3, $4, $4, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING",
    );
    insert
        .bind(id)
        .bind(tenant)
        .bind(owner)
        .bind(now)
        .bind(genesis(id, tenant, owner, now))
        .bind(i64::from(id.starts_with(COMMAND_SESSIONS)))
        .bind(SESSION_SIZE)
        .bind(i64::from(is_cut_off))
        .execute(connection)
        .await?;
    Ok(())
}

impl Store {
    pub(crate) async fn session(&self, id: &str) -> Result<Option<Session>> {
        if !ids::is_session_id(id) {
            return Ok(None);
        }
        Ok(select("WHERE id = $2").bind(id).fetch_optional(&self.reader).await?)
    }

    /// The session with this id, which belongs to the first user who names it.
    pub(crate) async fn own_session(&self, id: &str, login: &Login) -> Result<Session> {
        if !ids::is_session_id(id) || id.starts_with(COMMAND_SESSIONS) {
            return Err(GatewayError::Invalid("a session's id is 8 to 64 letters, digits and hyphens".to_owned()));
        }
        self.ensure_session(id, login).await
    }

    pub(crate) async fn ensure_session(&self, id: &str, Login { tenant, user, .. }: &Login) -> Result<Session> {
        let mut session = self.session(id).await?;
        if session.is_none() {
            // A user has one session for commands, and must be able to cut agents off however full the store is.
            if !id.starts_with(COMMAND_SESSIONS) {
                self.check_room(tenant, user, false).await?;
            }
            insert(&mut *self.writer.acquire().await?, id, tenant, user, false).await?;
            session = self.session(id).await?;
        }
        let session = session.filter(|session| (&session.tenant, &session.owner) == (tenant, user));
        session.ok_or_else(|| GatewayError::Forbidden("the session is another user's".to_owned()))
    }

    /// The open tab that was active last, or else the last that was ever open.
    pub(crate) async fn default_session(&self, caller: &Caller) -> Result<Option<Session>> {
        if caller.is_owner {
            return Ok(self.sessions(caller, 0, 1).await?.pop());
        }
        let open = "is_open = 1 AND replica IN (SELECT id FROM usher_replicas WHERE alive_until > $1)";
        match self.reached_by(caller, open, 0, 1).await?.pop() {
            Some(session) => Ok(Some(session)),
            None => Ok(self.reached_by(caller, "was_open = 1", 0, 1).await?.pop()),
        }
    }

    /// The sessions that the caller sees, most recently active first, from `offset` on.
    pub(crate) async fn sessions(&self, caller: &Caller, offset: i64, limit: i64) -> Result<Vec<Session>> {
        self.reached_by(caller, if caller.sees_private_tabs() { "TRUE" } else { "was_open = 1" }, offset, limit).await
    }

    async fn reached_by(
        &self,
        caller: &Caller,
        condition: &'static str,
        offset: i64,
        limit: i64,
    ) -> Result<Vec<Session>> {
        let user = caller.reach.user();
        // Cutting agents off makes a session for commands, which as yet has nothing to show.
        let is_in_use = format!("(events > 0 OR id NOT LIKE '{COMMAND_SESSIONS}%')");
        let of_the_user = if user.is_some() { "AND owner = $5" } else { "" };
        let rest = format!(
            "WHERE tenant = $2 {of_the_user} AND {condition} AND {is_in_use} ORDER BY active_at DESC, id LIMIT $3 OFFSET $4"
        );
        let query = select(&rest).bind(&caller.tenant).bind(limit).bind(offset);
        Ok(user.into_iter().fold(query, |query, user| query.bind(user)).fetch_all(&self.reader).await?)
    }

    pub(crate) async fn attach(&self, id: &str, replica: &str, connection: &str, is_open: bool) -> Result<()> {
        let update = sqlx::query(
            "UPDATE usher_sessions SET replica = $2, connection = $3, is_open = $4, touched_at = $5, \
             was_open = CASE WHEN $4 = 1 THEN 1 ELSE was_open END WHERE id = $1",
        );
        update
            .bind(id)
            .bind(replica)
            .bind(connection)
            .bind(i64::from(is_open))
            .bind(time::now())
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Does nothing if the tab has connected again since.
    pub(crate) async fn detach(&self, id: &str, connection: &str) -> Result<()> {
        let update = sqlx::query(
            "UPDATE usher_sessions SET replica = NULL, connection = NULL, is_open = 0, touched_at = $3 \
             WHERE id = $1 AND connection = $2",
        );
        update.bind(id).bind(connection).bind(time::now()).execute(&self.writer).await?;
        Ok(())
    }

    pub(crate) async fn mark_active(&self, id: &str) -> Result<()> {
        let update = sqlx::query("UPDATE usher_sessions SET active_at = $2 WHERE id = $1");
        update.bind(id).bind(time::now()).execute(&self.writer).await?;
        Ok(())
    }

    pub(crate) async fn set_cut_off(&self, id: &str, is_cut_off: bool) -> Result<()> {
        let update = sqlx::query("UPDATE usher_sessions SET is_cut_off = $2 WHERE id = $1");
        update.bind(id).bind(i64::from(is_cut_off)).execute(&self.writer).await?;
        Ok(())
    }

    /// Says that a replica is running, and forgets those whose lease ends before `forget_before`.
    pub(crate) async fn renew_replica(&self, id: &str, until: i64, forget_before: i64) -> Result<()> {
        let forget = sqlx::query("DELETE FROM usher_replicas WHERE alive_until <= $1");
        forget.bind(forget_before).execute(&self.writer).await?;
        let renew = sqlx::query(
            "INSERT INTO usher_replicas (id, alive_until) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET alive_until = $2",
        );
        renew.bind(id).bind(until).execute(&self.writer).await?;
        Ok(())
    }

    #[cfg(feature = "postgres")]
    pub(crate) async fn notify(&self, channel: &str, payload: &str) -> Result<()> {
        let notify = sqlx::query("SELECT 1 FROM pg_notify($1, $2)");
        notify.bind(channel).bind(payload).execute(&self.writer).await?;
        Ok(())
    }
}
