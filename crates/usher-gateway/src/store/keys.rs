//! API keys. Only their digests are stored.

use super::Store;
use crate::{
    Caller, Reach, Scope,
    error::{GatewayError, Result},
    event::GATEWAY,
    ids, time,
};

/// What every key starts with.
pub(crate) const KEY_PREFIX: &str = "usher_";

/// What is known of a key. The key itself is shown once, when it is made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// Names it in the trace, and for revoking.
    pub id: String,
    /// The actor of whatever is done with it.
    pub subject: String,
    /// The tenant that it belongs to.
    pub tenant: String,
    /// Whose tabs it reaches there.
    pub reach: Reach,
    /// What it may do.
    pub scopes: Vec<Scope>,
    /// Whether it has been revoked.
    pub is_revoked: bool,
}

type Row = (String, String, String, String, Option<i64>, Option<String>);

impl From<Row> for Key {
    fn from((id, subject, tenant, scopes, revoked_at, user): Row) -> Self {
        let scopes = scopes.split(',').filter_map(|scope| scope.parse().ok()).collect();
        Self {
            id,
            subject,
            tenant,
            reach: user.map_or(Reach::AllUsers, Reach::User),
            scopes,
            is_revoked: revoked_at.is_some(),
        }
    }
}

impl Store {
    /// Makes a key, which works at once. Returns what is kept of it, and the secret.
    pub async fn add_key(&self, tenant: &str, subject: &str, reach: Reach, scopes: &[Scope]) -> Result<(Key, String)> {
        ids::check_name("the tenant", tenant)?;
        ids::check_name("the subject", subject)?;
        reach.user().iter().try_for_each(|user| ids::check_name("the user", user))?;
        if scopes.is_empty() {
            return Err(GatewayError::Invalid("a key needs at least one scope".to_owned()));
        }
        if subject.trim().eq_ignore_ascii_case(GATEWAY) {
            return Err(GatewayError::Invalid(format!("the subject `{GATEWAY}` is the gateway's own")));
        }
        let id = ids::random::<6>()?;
        let secret = format!("{KEY_PREFIX}{id}_{}", ids::random::<24>()?);
        let scopes = scopes.iter().map(|scope| scope.as_str()).collect::<Vec<_>>().join(",");
        sqlx::query(
            "INSERT INTO usher_keys (id, hash, subject, tenant, scopes, created_at, for_user) VALUES ($1, $2, $3, $4, $5, $6, nullif($7, ''))",
        )
        .bind(&id)
        .bind(ids::digest(&secret))
        .bind(subject)
        .bind(tenant)
        .bind(&scopes)
        .bind(time::now())
        .bind(reach.user().unwrap_or_default())
        .execute(&self.writer)
        .await?;
        Ok(((id, subject.to_owned(), tenant.to_owned(), scopes, None, reach.user().map(str::to_owned)).into(), secret))
    }

    /// Every key, oldest first.
    pub async fn keys(&self) -> Result<Vec<Key>> {
        let select = sqlx::query_as::<_, Row>(
            "SELECT id, subject, tenant, scopes, revoked_at, for_user FROM usher_keys ORDER BY created_at",
        );
        Ok(select.fetch_all(&self.reader).await?.into_iter().map(Key::from).collect())
    }

    pub(crate) async fn keys_for(&self, tenant: &str, user: &str) -> Result<Vec<Key>> {
        let select = sqlx::query_as::<_, Row>(
            "SELECT id, subject, tenant, scopes, revoked_at, for_user FROM usher_keys WHERE tenant = $1 AND for_user = $2 ORDER BY created_at",
        );
        Ok(select.bind(tenant).bind(user).fetch_all(&self.reader).await?.into_iter().map(Key::from).collect())
    }

    /// Revokes a key at once, given its id or the key itself. What it has requested can no longer be approved.
    pub async fn revoke_key(&self, id_or_key: &str) -> Result<()> {
        let update =
            sqlx::query("UPDATE usher_keys SET revoked_at = coalesce(revoked_at, $1) WHERE id = $2 OR hash = $3");
        let done = update.bind(time::now()).bind(id_or_key).bind(ids::digest(id_or_key)).execute(&self.writer).await?;
        (done.rows_affected() > 0).then_some(()).ok_or(GatewayError::NotFound("there is no such key"))
    }

    pub(crate) async fn caller(&self, secret: &str) -> Result<Option<Caller>> {
        let select = sqlx::query_as::<_, Row>(
            "SELECT id, subject, tenant, scopes, revoked_at, for_user FROM usher_keys WHERE hash = $1 AND revoked_at IS NULL",
        );
        Ok(select.bind(ids::digest(secret)).fetch_optional(&self.reader).await?.map(Key::from).map(|key| {
            let mut caller = Caller::agent(key.tenant, key.subject, &key.scopes);
            caller.key = Some(key.id);
            caller.reach = key.reach;
            caller
        }))
    }

    pub(crate) async fn is_live_key(&self, id: &str) -> Result<bool> {
        let select = sqlx::query("SELECT id FROM usher_keys WHERE id = $1 AND revoked_at IS NULL");
        Ok(select.bind(id).fetch_optional(&self.reader).await?.is_some())
    }
}
