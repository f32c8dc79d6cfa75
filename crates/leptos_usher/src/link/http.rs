//! The tab's calls to the gateway's routes.

use gloo_net::http::Request;
use leptos::task::spawn_local;
use serde::{
    Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use usher_dom::sleep;

use super::Link;
use crate::{UsherError, client::with_headers};

const RETRIES_MS: [f64; 6] = [500.0, 1_000.0, 2_000.0, 5_000.0, 15_000.0, 30_000.0];

impl Link {
    pub(super) async fn post<Reply: DeserializeOwned>(
        self,
        route: &str,
        body: &impl Serialize,
    ) -> Result<Reply, Refused> {
        let url = self.address(&format!("tab/{route}"));
        let unreachable = |error| Refused { status: 0, message: format!("the gateway could not be reached: {error}") };
        let response = with_headers(Request::post(&url))
            .await
            .json(body)
            .map_err(unreachable)?
            .send()
            .await
            .map_err(unreachable)?;
        let status = response.status();
        let misrouted = |_| Refused {
            status,
            message: format!("{url} answered {status}; nest `usher.router()` at the path that <GatewayLink> names"),
        };
        if response.ok() {
            return response.json().await.map_err(misrouted);
        }
        Err(Refused { status, message: response.json::<UsherError>().await.map_err(misrouted)?.message })
    }

    /// If the gateway cannot be reached, this goes on trying for a minute after it has returned the error.
    pub(super) async fn post_persistently<Reply: DeserializeOwned>(
        self,
        route: &'static str,
        body: impl Serialize + 'static,
    ) -> Result<Reply, String> {
        let refusal = match self.post(route, &body).await {
            Ok(reply) => return Ok(reply),
            Err(refusal) => refusal,
        };
        if matches!(refusal.status, 0 | 429 | 500..) {
            spawn_local(async move {
                for wait in RETRIES_MS {
                    sleep(wait).await;
                    if self.post::<IgnoredAny>(route, &body).await.is_ok() {
                        break;
                    }
                }
            });
        }
        Err(refusal.message)
    }
}

pub(super) struct Refused {
    /// 0 when there was no reply.
    pub status: u16,
    pub message: String,
}
