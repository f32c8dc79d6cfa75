//! Gives each visitor a private workspace, with no sign-up.

use app::store::{Store, TENANT};
use axum::{
    extract::{Request, State},
    http::{HeaderMap, Method, StatusCode},
    middleware::Next,
    response::{IntoResponse, Response},
};
use axum_extra::extract::{
    CookieJar,
    cookie::{Cookie, SameSite},
};
use leptos_usher::{
    Identity,
    gateway::{Actor, Login},
};

const COOKIE: &str = "usher_session";

/// Only opening a page starts a session. A server function that is called without one refuses.
pub async fn attach(
    State(store): State<Store>,
    mut cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Result<Response, StatusCode> {
    let unavailable = |error| {
        tracing::error!(%error, "a session could not be read or made");
        StatusCode::SERVICE_UNAVAILABLE
    };
    let mut session = match cookies.get(COOKIE) {
        Some(cookie) => store.session(cookie.value()).await.map_err(unavailable)?,
        None => None,
    };
    if session.is_none() && request.method() == Method::GET {
        let (token, created) = store.create_session(None).await.map_err(unavailable)?;
        cookies =
            cookies.add(Cookie::build((COOKIE, token)).path("/").http_only(true).same_site(SameSite::Lax).permanent());
        session = Some(created);
    }
    if let Some(session) = session {
        request.extensions_mut().insert(session);
    }
    Ok((cookies, next.run(request).await).into_response())
}

/// Who Usher takes a page's user to be.
pub async fn login(store: Store, headers: HeaderMap) -> Option<Login> {
    let cookies = CookieJar::from_headers(&headers);
    Some(store.session(cookies.get(COOKIE)?.value()).await.ok()??.login())
}

/// Signs a command in as its user.
///
/// A key for all users has none. One for `bot@visitor-1f2e` acts as that visitor, and any other has a workspace of its own.
pub async fn identity(store: Store, Actor { tenant, name, user, .. }: Actor) -> Option<Identity> {
    let by_subject = name.rsplit('@').next().filter(|visitor| visitor.starts_with("visitor-")).unwrap_or(&name);
    let visitor = Some(user.as_deref().unwrap_or(by_subject)).filter(|_| tenant == TENANT)?;
    let session = store.session_of(visitor).await.ok()??;
    Some(Identity::new(&session.visitor).extension(session))
}
