//! Finds out who is calling, from where and how often, before any body is read.

use std::{
    num::NonZeroU32,
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use axum::http::{header, request::Parts};
use futures::future::BoxFuture;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::{Login, contained};
use crate::{ErrorCode, UsherError};

const LOGIN_TIMEOUT: Duration = Duration::from_secs(10);
/// Idle callers are forgotten after this many requests.
const SWEEP_EVERY: usize = 1_024;

/// The host's answer to who is signed in.
pub type LoginHook = Box<dyn Fn(Parts) -> BoxFuture<'static, Option<Login>> + Send + Sync>;

/// Which of a caller's two allowances a request counts toward.
#[derive(Clone, Copy, Debug)]
pub enum Meter {
    /// Requests that may run a model.
    Decider,
    /// The gateway's, which are far cheaper.
    Gateway,
}

struct Allowance {
    per_second: NonZeroU32,
    /// By tenant, and key or user.
    limiter: DefaultKeyedRateLimiter<(String, String)>,
}

/// The server's one identity hook and rate limiter.
pub struct Door {
    login: LoginHook,
    /// By [`Meter`].
    allowances: [Allowance; 2],
    requests: AtomicUsize,
}

impl Door {
    /// The rates are in requests a second, for each caller.
    pub fn new(login: LoginHook, decider_rate: NonZeroU32, gateway_rate: NonZeroU32) -> Self {
        let allowance =
            |per_second| Allowance { per_second, limiter: RateLimiter::keyed(Quota::per_second(per_second)) };
        Self { login, allowances: [decider_rate, gateway_rate].map(allowance), requests: AtomicUsize::new(0) }
    }

    /// Who is signed in. A hook that hangs or panics knows nobody.
    pub async fn login(&self, request: &Parts) -> Result<Login, UsherError> {
        let login = contained(LOGIN_TIMEOUT, async { (self.login)(request.clone()).await }).await;
        login.ok().flatten().ok_or_else(|| UsherError::new(ErrorCode::Unauthenticated, "sign in first"))
    }

    /// Admits a request from one of the app's own pages, or from a page at one of the `origins`.
    pub async fn admit_user(&self, request: &Parts, origins: &[String], meter: Meter) -> Result<Login, UsherError> {
        check_origin(request, origins)?;
        let login = self.login(request).await?;
        self.count(meter, &login.tenant, format!("user {}", login.user))?;
        Ok(login)
    }

    /// Counts a request that is made with the key of this id.
    pub fn admit_key(&self, tenant: &str, key: &str) -> Result<(), UsherError> {
        self.count(Meter::Gateway, tenant, format!("key {key}"))
    }

    fn count(&self, meter: Meter, tenant: &str, caller: String) -> Result<(), UsherError> {
        if self.requests.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP_EVERY) {
            self.allowances.iter().for_each(|allowance| allowance.limiter.retain_recent());
        }
        let Allowance { per_second, limiter } = &self.allowances[meter as usize];
        limiter.check_key(&(tenant.to_owned(), caller)).map_err(|_| {
            UsherError::new(
                ErrorCode::RateLimited,
                format!("the limit is {per_second} requests a second; nothing was done"),
            )
        })
    }
}

/// Checks that the request comes from the server's own pages, or from a listed origin.
pub fn check_origin(request: &Parts, listed: &[String]) -> Result<(), UsherError> {
    let text = |name| request.headers.get(name)?.to_str().ok();
    let host = text(header::HOST).or(request.uri.authority().map(|authority| authority.as_str()));
    let is_trusted = |origin: &str| {
        origin.split_once("://").zip(host).is_some_and(|((_, named), host)| named.eq_ignore_ascii_case(host))
            || listed.iter().any(|listed| listed.trim_end_matches('/').eq_ignore_ascii_case(origin))
    };
    let refusal = "the Origin header must be this server's, or one of the settings' `allowed_origins`";
    text(header::ORIGIN)
        .is_some_and(is_trusted)
        .then_some(())
        .ok_or_else(|| UsherError::new(ErrorCode::ForbiddenOrigin, refusal))
}

/// Whether a setting is one origin, such as `https://app.example.com`, with no path and no wildcard.
pub fn is_origin(listed: &str) -> bool {
    let host = listed.trim_end_matches('/').split_once("://").map_or("", |(_, host)| host);
    !host.is_empty() && !host.contains(['/', '*', ' '])
}
