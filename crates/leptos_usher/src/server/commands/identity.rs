//! How a command's request is signed in as its user, who may have no browser open.

use axum::http::{Extensions, HeaderMap, HeaderName, HeaderValue};
use futures::{FutureExt, future::BoxFuture};
use usher_gateway::Actor;

/// The user that a command runs as, and what your layers and server functions need to accept a request as theirs.
#[must_use]
pub struct Identity {
    pub(super) user: String,
    pub(super) headers: HeaderMap,
    pub(super) extensions: Extensions,
}

impl Identity {
    /// `user` is the name that their `Login` has.
    pub fn new(user: impl Into<String>) -> Self {
        Self { user: user.into(), headers: HeaderMap::new(), extensions: Extensions::new() }
    }

    /// Adds a value that a layer or a server function looks for, such as the session.
    pub fn extension(mut self, value: impl Clone + Send + Sync + 'static) -> Self {
        self.extensions.insert(value);
        self
    }

    /// Adds a header, such as the cookie or the token that your sign-in layer reads.
    pub fn header(mut self, name: HeaderName, value: HeaderValue) -> Self {
        self.headers.append(name, value);
        self
    }
}

/// Lets the gateway run every [`#[command]`](crate::command), for the builder's `commands`.
#[must_use]
pub struct ServerCommands(Box<dyn Fn(Actor) -> BoxFuture<'static, Option<Identity>> + Send + Sync>);

impl ServerCommands {
    /// `sign_in` gives the identity of [`Actor::user`], or chooses a user where that is `None`. Returning `None` refuses.
    pub fn new<F>(sign_in: impl Fn(Actor) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Option<Identity>> + Send + 'static,
    {
        Self(Box::new(move |actor| sign_in(actor).boxed()))
    }

    pub(super) async fn identity(&self, actor: Actor) -> Option<Identity> {
        (self.0)(actor).await
    }
}
