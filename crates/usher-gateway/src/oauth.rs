//! The gateway as an OAuth protected resource. The host's own authorization server issues the tokens.

use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use futures::{FutureExt, future::BoxFuture};
use serde_json::{Value, json};
use usher_link::server::contained;

use crate::{
    Caller, Scope,
    access::own_agent,
    error::{GatewayError, Result},
    ids,
};

pub(crate) const METADATA_PATH: &str = "/.well-known/oauth-protected-resource";
const SCOPES: [(&str, Scope); 2] = [("usher:read", Scope::Read), ("usher:request", Scope::Request)];
const HOOK_TIMEOUT: Duration = Duration::from_secs(10);

/// What a valid access token says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    /// The tenant, as the user's [`Login`](crate::Login) has it.
    pub tenant: String,
    /// The user, as their `Login` names them. The token reaches only their tabs.
    pub user: String,
    /// The client that it was issued to. The trace names the agent `USER/CLIENT`.
    pub client: String,
    /// Its `aud`. It is refused unless this has the gateway's resource.
    pub audience: Vec<String>,
    /// Its scopes, separated by spaces. `usher:read` and `usher:request` count.
    pub scope: String,
}

/// Lets MCP clients connect with the host's OAuth tokens, beside keys.
pub struct OAuth {
    resource: String,
    issuer: String,
    verify: Box<dyn Fn(String) -> BoxFuture<'static, Option<Grant>> + Send + Sync>,
}

impl OAuth {
    /// `resource` is the public address of the MCP endpoint, and `issuer` that of the authorization server.
    ///
    /// `verify` is given each call's token, and must check its signature, issuer and expiry. A panic or a hang is a refusal.
    pub fn new<F>(
        resource: impl Into<String>,
        issuer: impl Into<String>,
        verify: impl Fn(String) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Option<Grant>> + Send + 'static,
    {
        Self { resource: resource.into(), issuer: issuer.into(), verify: Box::new(move |token| verify(token).boxed()) }
    }

    /// The resource's host, which MCP must answer to.
    pub(crate) fn host(&self) -> Result<String> {
        let host = |address: &str| {
            let address =
                address.parse::<Uri>().ok().filter(|address| matches!(address.scheme_str(), Some("http" | "https")))?;
            address.host().map(str::to_owned)
        };
        let remedy = "OAuth needs addresses such as https://app.example.com/gateway/mcp and https://login.example.com";
        let is_whole = self.resource.ends_with("/mcp") && host(&self.issuer).is_some();
        host(&self.resource).filter(|_| is_whole).ok_or_else(|| GatewayError::Setup(remedy.to_owned()))
    }

    /// As RFC 9728 lays it out.
    pub(crate) fn metadata(&self) -> Value {
        json!({
            "resource": self.resource,
            "authorization_servers": [self.issuer],
            "scopes_supported": SCOPES.map(|(name, _)| name),
            "bearer_methods_supported": ["header"],
        })
    }

    /// The value of `WWW-Authenticate`, from which a client finds the rest.
    pub(crate) fn challenge(&self, lacks_a_scope: bool) -> Option<HeaderValue> {
        let (gateway, scopes) = (self.resource.strip_suffix("/mcp")?, SCOPES.map(|(name, _)| name).join(" "));
        let error = if lacks_a_scope { r#"error="insufficient_scope", "# } else { "" };
        format!(r#"Bearer {error}resource_metadata="{gateway}{METADATA_PATH}", scope="{scopes}""#).parse().ok()
    }

    pub(crate) async fn caller(&self, token: &str) -> Result<Caller> {
        let grant = contained(HOOK_TIMEOUT, async { (self.verify)(token.to_owned()).await }).await.ok().flatten();
        let grant = grant.filter(|grant| grant.audience.contains(&self.resource));
        let Grant { tenant, user, client, scope, .. } =
            grant.ok_or(GatewayError::Unauthenticated("the token is not valid for this gateway"))?;
        let actor = own_agent(&user, &client);
        [&tenant, &user, &actor]
            .into_iter()
            .try_for_each(|name| ids::check_name("a token's tenant, user or client", name))?;
        let granted = SCOPES.into_iter().filter(|(name, _)| scope.split(' ').any(|given| given == *name));
        match &granted.map(|(_, scope)| scope).collect::<Vec<_>>()[..] {
            [] => Err(GatewayError::InsufficientScope),
            scopes => Ok(Caller::agent(tenant, actor, scopes).for_user(user)),
        }
    }
}
