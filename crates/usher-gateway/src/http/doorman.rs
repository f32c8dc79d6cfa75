//! Finds out who is calling, before any body is read.

use std::time::Duration;

use axum::{
    extract::FromRequestParts,
    http::{HeaderValue, header, request::Parts},
};
use futures::future::BoxFuture;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use usher_core::link::{is_origin, is_trusted_origin};

use super::API_KEY;
use crate::{
    Caller, Gateway, GatewaySettings, Login,
    error::{GatewayError, Result},
    hooks, ids,
};

const LOGIN_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) type LoginHook = Box<dyn Fn(Parts) -> BoxFuture<'static, Option<Login>> + Send + Sync>;

pub(crate) struct Doorman {
    login: LoginHook,
    /// By tenant, and key or user.
    limiter: DefaultKeyedRateLimiter<(String, String)>,
    pub origins: Vec<HeaderValue>,
}

impl Doorman {
    pub fn new(login: LoginHook, settings: &GatewaySettings) -> Result<Self> {
        let origin = |listed: &String| {
            let origin = listed.trim_end_matches('/').to_ascii_lowercase();
            HeaderValue::try_from(origin).ok().filter(|_| is_origin(listed)).ok_or_else(|| {
                GatewayError::Setup(
                    "each of `gateway.allowed_origins` must look like https://app.example.com".to_owned(),
                )
            })
        };
        let origins = settings.allowed_origins.iter().map(origin).collect::<Result<_>>()?;
        Ok(Self { login, limiter: RateLimiter::keyed(Quota::per_second(settings.requests_per_second)), origins })
    }

    pub async fn login(&self, request: Parts) -> Option<Login> {
        hooks::contained(LOGIN_TIMEOUT, async { (self.login)(request).await }).await.ok()?
    }

    pub fn forget_idle_callers(&self) {
        self.limiter.retain_recent();
    }

    fn count(&self, tenant: &str, who: String) -> Result<()> {
        let counted = self.limiter.check_key(&(tenant.to_owned(), who));
        counted.map_err(|_| GatewayError::TooMany("too many requests a second; nothing was done"))
    }
}

fn text(request: &Parts, name: impl header::AsHeaderName) -> Option<&str> {
    request.headers.get(name)?.to_str().ok().map(str::trim).filter(|value| !value.is_empty())
}

impl Gateway {
    pub(crate) fn check_origin(&self, request: &Parts) -> Result<()> {
        let host = text(request, header::HOST).or(request.uri.authority().map(|authority| authority.as_str()));
        let is_trusted = text(request, header::ORIGIN)
            .is_some_and(|origin| is_trusted_origin(origin, host, &self.settings.allowed_origins));
        is_trusted.then_some(()).ok_or_else(|| {
            GatewayError::Forbidden(
                "the Origin header must be this server's, or one of `gateway.allowed_origins`".to_owned(),
            )
        })
    }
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
        let caller = gateway.store.caller(secret).await?.ok_or(GatewayError::WrongKey)?;
        gateway.doorman.count(&caller.tenant, format!("key {}", caller.key.as_deref().unwrap_or_default()))?;
        Ok(caller)
    }
}

impl FromRequestParts<Gateway> for Login {
    type Rejection = GatewayError;

    async fn from_request_parts(request: &mut Parts, gateway: &Gateway) -> Result<Self> {
        gateway.check_origin(request)?;
        let login =
            gateway.doorman.login(request.clone()).await.ok_or(GatewayError::Unauthenticated("sign in first"))?;
        ids::check_name("a login's user", &login.user).and(ids::check_name("a login's tenant", &login.tenant))?;
        gateway.doorman.count(&login.tenant, format!("user {}", login.user))?;
        Ok(login)
    }
}
