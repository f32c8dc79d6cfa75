//! Finds out who is calling, before any body is read.

use axum::{
    extract::FromRequestParts,
    http::{header, request::Parts},
};
use usher_link::server::Meter;

use super::API_KEY;
use crate::{
    Caller, Gateway, Login,
    error::{GatewayError, Result},
    ids,
    store::KEY_PREFIX,
};

/// The user who is signed in to the page that calls.
pub(super) struct SignedIn(pub Login);

fn text(request: &Parts, name: impl header::AsHeaderName) -> Option<&str> {
    request.headers.get(name)?.to_str().ok().map(str::trim).filter(|value| !value.is_empty())
}

impl FromRequestParts<Gateway> for Caller {
    type Rejection = GatewayError;

    async fn from_request_parts(request: &mut Parts, gateway: &Gateway) -> Result<Self> {
        let bearer = || {
            text(request, header::AUTHORIZATION)?
                .split_once(' ')
                .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        };
        let secret = text(request, API_KEY).or_else(|| Some(bearer()?.1.trim()));
        let secret = secret.ok_or(GatewayError::Unauthenticated("give a key, as `Authorization: Bearer KEY`"))?;
        let caller = match gateway.oauth.as_ref().filter(|_| !secret.starts_with(KEY_PREFIX)) {
            Some(oauth) => oauth.caller(secret).await?,
            None => gateway.store.caller(secret).await?.ok_or(GatewayError::WrongKey)?,
        };
        gateway.door.admit_key(&caller.tenant, caller.key.as_ref().unwrap_or(&caller.actor))?;
        Ok(caller)
    }
}

impl FromRequestParts<Gateway> for SignedIn {
    type Rejection = GatewayError;

    async fn from_request_parts(request: &mut Parts, gateway: &Gateway) -> Result<Self> {
        let login = gateway.door.admit_user(request, &gateway.settings.allowed_origins, Meter::Gateway).await?;
        ids::check_name("a login's user", &login.user).and(ids::check_name("a login's tenant", &login.tenant))?;
        Ok(Self(login))
    }
}
