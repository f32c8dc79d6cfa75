//! What happens with nobody asking: leases, expiry, retention and the host's hook.

use std::time::Duration;

use futures::{FutureExt, future::BoxFuture};

use crate::{Gateway, error::Result, time};

const TICK: Duration = Duration::from_secs(1);
/// A replica that has not renewed its lease for this long is taken to be dead, and its tabs to be gone.
const LEASE: Duration = Duration::from_secs(6);
const DELIVERY_TICK: Duration = Duration::from_millis(200);
const PRUNING_TICK: Duration = Duration::from_secs(10);
/// How long a session stays that has no trace and no tab.
const EMPTY_SESSION_LIFE: Duration = Duration::from_secs(86_400);

type Chore = for<'a> fn(&'a Gateway) -> BoxFuture<'a, Result<()>>;

impl Gateway {
    pub(crate) async fn begin_upkeep(&self) -> Result<()> {
        if self.store.postgres_url.is_some() {
            #[cfg(feature = "postgres")]
            self.listen_to_replicas().await?;
            self.renew_lease().await?;
            self.every(TICK, |gateway| gateway.renew_lease().boxed());
        } else {
            // A SQLite file has one server, so whatever was running died with the last one.
            self.store.renew_replica(&self.tabs.replica, i64::MAX, i64::MAX).await?;
            for action in self.store.running().await? {
                self.time_out(action).await?;
            }
        }
        self.store.measure().await?;
        self.every(TICK, |gateway| gateway.time_out_overdue().boxed());
        self.every(PRUNING_TICK, |gateway| gateway.prune().boxed());
        if self.on_event.is_some() {
            self.every(DELIVERY_TICK, |gateway| gateway.deliver_notices().boxed());
        }
        Ok(())
    }

    fn every(&self, period: Duration, chore: Chore) {
        let gateway = self.clone();
        self.background.spawn(self.stopping.clone().run_until_cancelled_owned(async move {
            loop {
                if let Err(error) = chore(&gateway).await {
                    tracing::warn!(%error, "the gateway's upkeep failed, and will be tried again");
                }
                tokio::time::sleep(period).await;
            }
        }));
    }

    async fn renew_lease(&self) -> Result<()> {
        self.store.renew_replica(&self.tabs.replica, time::after(LEASE), time::now()).await
    }

    async fn time_out_overdue(&self) -> Result<()> {
        for action in self.store.overdue().await? {
            self.time_out(action).await?;
        }
        Ok(())
    }

    async fn prune(&self) -> Result<()> {
        self.store.drop_unused_frames().await?;
        self.store.delete_empty_sessions(time::before(EMPTY_SESSION_LIFE)).await?;
        if let Some(retention) = self.store.retention {
            self.store.delete_idle_sessions(time::before(retention)).await?;
        }
        self.store.measure().await
    }
}
