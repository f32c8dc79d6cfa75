//! Runs commands for the gateway, as whichever user the host says an actor is.

use std::sync::Arc;

use axum::http::{Method, Request, request::Parts};
use futures::{FutureExt, future::BoxFuture};
use leptos::{
    prelude::{Owner, provide_context},
    reactive::computed::ScopedFuture,
};
use serde_json::Value;
use usher_core::link::Contract;
use usher_gateway::{Actor, Commands};

use super::commands::{COMMANDS, ServerCommand};

/// The user that a command runs as, and the request that the server function will see.
#[must_use]
pub struct Identity {
    user: String,
    request: Parts,
}

impl Identity {
    /// `user` is the name that their `Login` has.
    pub fn new(user: impl Into<String>) -> Self {
        let (mut request, ()) = Request::new(()).into_parts();
        request.method = Method::POST;
        Self { user: user.into(), request }
    }

    /// Adds what your router's layers would have put in the request, such as the session. Those layers do not run.
    pub fn extension(mut self, value: impl Clone + Send + Sync + 'static) -> Self {
        self.request.extensions.insert(value);
        self
    }

    /// Adds a header, for server functions that read one.
    pub fn header(mut self, name: axum::http::HeaderName, value: axum::http::HeaderValue) -> Self {
        self.request.headers.append(name, value);
        self
    }
}

/// Every [`#[command]`](crate::command), for the gateway builder's `commands`.
#[must_use]
pub struct ServerCommands {
    identify: Box<dyn Fn(Actor) -> BoxFuture<'static, Option<Identity>> + Send + Sync>,
    context: Arc<dyn Fn() + Send + Sync>,
}

impl ServerCommands {
    /// `identify` maps a key's subject, or a signed-in user's name, to an identity. `None` refuses.
    pub fn new<F>(identify: impl Fn(Actor) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Option<Identity>> + Send + 'static,
    {
        Self { identify: Box::new(move |actor| identify(actor).boxed()), context: Arc::new(|| ()) }
    }

    /// Provides the context that the server functions expect, as the closure for `leptos_routes_with_context` does.
    pub fn context(self, provide: impl Fn() + Send + Sync + 'static) -> Self {
        Self { context: Arc::new(provide), ..self }
    }
}

impl Commands for ServerCommands {
    fn contracts(&self) -> Vec<Contract> {
        COMMANDS.iter().map(|command| command.contract.clone()).collect()
    }

    fn user_of(&self, actor: Actor) -> BoxFuture<'_, Option<String>> {
        (self.identify)(actor).map(|identity| Some(identity?.user)).boxed()
    }

    fn run<'a>(
        &'a self,
        actor: Actor,
        user: &'a str,
        id: &'a str,
        input: Value,
    ) -> BoxFuture<'a, Result<Value, String>> {
        Box::pin(async move {
            let command = ServerCommand::named(id).ok_or("there is no such command")?;
            let identity = (self.identify)(actor).await.filter(|identity| identity.user == user);
            let Identity { request, .. } = identity.ok_or("the actor no longer acts for this user")?;
            // `Owner::new` would take whatever page this thread rendered last as its parent, and inherit its context.
            let (owner, context) = (Owner::default(), self.context.clone());
            let running = owner.with(|| {
                ScopedFuture::new(async move {
                    provide_context(request.clone());
                    context();
                    command.run(request, input).await
                })
            });
            running.await
        })
    }
}
