//! Tells the host of events. Each waits in the store until the hook has accepted it.

use std::time::Duration;

use futures::future::BoxFuture;
use usher_link::server::contained;

use crate::{Event, Gateway, error::Result, time};

const TIMEOUT: Duration = Duration::from_secs(10);
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LONGEST_RETRY: Duration = Duration::from_secs(300);

/// A request, an approval or a result.
///
/// It is delivered at least once, and after a failure perhaps out of order. The event's id tells a repeat.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Notice {
    /// The tenant.
    pub tenant: String,
    /// The user whose tab it concerns.
    pub user: String,
    /// The event, as the trace has it.
    pub event: Event,
}

pub(crate) type EventHook = Box<dyn Fn(Notice) -> BoxFuture<'static, Result<(), String>> + Send + Sync>;

impl Gateway {
    /// Delivers what is due, until nothing is.
    pub(crate) async fn deliver_notices(&self) -> Result<()> {
        let Some(hook) = &self.on_event else { return Ok(()) };
        while let Some((delivery, notice)) = self.store.claim_delivery(time::after(2 * TIMEOUT)).await? {
            let event = notice.event.id.clone();
            match contained(TIMEOUT, async { hook(notice).await }).await.unwrap_or_else(|fault| Err(fault.to_owned())) {
                Ok(()) => self.store.finish_delivery(&delivery).await?,
                Err(error) => {
                    tracing::warn!(event, error, "the event hook failed, and will be called again");
                    let wait = FIRST_RETRY.saturating_mul(1 << delivery.attempts.clamp(0, 16)).min(LONGEST_RETRY);
                    self.store.postpone_delivery(&delivery, time::after(wait)).await?;
                }
            }
        }
        Ok(())
    }
}
