//! Keys that signed-in users make for agents of their own.

use usher_link::messages::OwnKey;

use crate::{
    Gateway, Key, Login, Reach, Scope,
    access::{own_agent, own_agent_name},
    error::{GatewayError, Result},
    ids,
};

const MAX_LIVE: usize = 10;
/// Revoked keys are kept, since the trace names them.
const MAX_EVER: usize = 1_000;

impl Gateway {
    async fn made_by(&self, login: &Login) -> Result<Vec<Key>> {
        if !login.makes_keys {
            return Err(GatewayError::Forbidden(
                "this user may not make keys; call `making_keys` on their Login".to_owned(),
            ));
        }
        let mut keys = self.store.keys_for(&login.tenant, &login.user).await?;
        keys.retain(|key| own_agent_name(&login.user, &key.subject).is_some());
        Ok(keys)
    }

    pub(crate) async fn own_keys(&self, login: &Login) -> Result<Vec<OwnKey>> {
        let listed =
            |key: Key| Some(OwnKey { name: own_agent_name(&login.user, &key.subject)?.to_owned(), id: key.id });
        Ok(self.made_by(login).await?.into_iter().filter(|key| !key.is_revoked).filter_map(listed).collect())
    }

    /// Gives the secret.
    pub(crate) async fn add_own_key(&self, login: &Login, name: &str) -> Result<String> {
        ids::check_name("the key's name", name.trim())?;
        let keys = self.made_by(login).await?;
        if keys.len() >= MAX_EVER || keys.iter().filter(|key| !key.is_revoked).count() >= MAX_LIVE {
            return Err(GatewayError::Forbidden(format!(
                "a user has at most {MAX_LIVE} keys at a time, and {MAX_EVER} ever"
            )));
        }
        let (subject, reach) = (own_agent(&login.user, name.trim()), Reach::User(login.user.clone()));
        Ok(self.store.add_key(&login.tenant, &subject, reach, &[Scope::Read, Scope::Request]).await?.1)
    }

    pub(crate) async fn revoke_own_key(&self, login: &Login, id: &str) -> Result<()> {
        let key = self.made_by(login).await?.into_iter().find(|key| key.id == id);
        self.store.revoke_key(&key.ok_or(GatewayError::NotFound("there is no such key"))?.id).await
    }
}
