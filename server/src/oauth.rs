//! Lets MCP clients in with an authorization server's tokens, which that server is asked about (RFC 7662).

use app::store::TENANT;
use clap::Args;
use leptos_usher::gateway::{Grant, OAuth};
use serde_json::Value;

#[derive(Args)]
pub struct OAuthArguments {
    /// The authorization server that issues tokens to MCP clients
    #[arg(long, env = "USHER_OAUTH_ISSUER", requires_all = ["oauth_introspection", "oauth_resource"])]
    oauth_issuer: Option<String>,
    /// Its introspection endpoint, with this server's own credentials as `https://ID:SECRET@…` if it needs them
    #[arg(long, env = "USHER_OAUTH_INTROSPECTION", hide_env_values = true)]
    oauth_introspection: Option<String>,
    /// The public address of /gateway/mcp
    #[arg(long, env = "USHER_OAUTH_RESOURCE")]
    oauth_resource: Option<String>,
}

impl OAuthArguments {
    pub fn into_oauth(self) -> Option<OAuth> {
        let (endpoint, client) = (self.oauth_introspection?, reqwest::Client::new());
        let verify = move |token: String| introspect(client.post(&endpoint).form(&[("token", token)]));
        Some(OAuth::new(self.oauth_resource?, self.oauth_issuer?, verify))
    }
}

/// The token's subject is a visitor's name.
async fn introspect(request: reqwest::RequestBuilder) -> Option<Grant> {
    let reply = async { request.send().await?.error_for_status()?.json::<Value>().await }.await;
    let claims =
        reply.map_err(|error| tracing::warn!(error = %error.without_url(), "a token could not be checked")).ok()?;
    let text = |claim: &Value| claim.as_str().map(str::to_owned);
    let audience = claims["aud"].as_array().into_iter().flatten().chain([&claims["aud"]]).filter_map(text).collect();
    let (user, client, scope) = (text(&claims["sub"])?, text(&claims["client_id"])?, text(&claims["scope"])?);
    (claims["active"] == true).then(|| Grant { tenant: TENANT.to_owned(), user, client, audience, scope })
}
