//! Lets one replica's requests for a tab go one at a time, so that each is checked against what the last one left.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use tokio::sync::{Mutex as Lock, OwnedMutexGuard};

use crate::error::{GatewayError, Result};

const MAX_WAITING: usize = 256;
const BUSY: GatewayError = GatewayError::TooMany("too many requests are waiting for this tab; nothing was done");

#[derive(Default)]
pub(crate) struct Turns(Mutex<HashMap<String, Weak<Lock<()>>>>);

impl Turns {
    pub async fn take(&self, session: &str, patience: Duration) -> Result<OwnedMutexGuard<()>> {
        let lock = self.lock_of(session);
        if Arc::strong_count(&lock) > MAX_WAITING {
            return Err(BUSY);
        }
        tokio::time::timeout(patience, lock.lock_owned()).await.map_err(|_| BUSY)
    }

    fn lock_of(&self, session: &str) -> Arc<Lock<()>> {
        let mut locks = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        locks.get(session).and_then(Weak::upgrade).unwrap_or_else(|| {
            let lock = Arc::default();
            locks.retain(|_, lock| lock.strong_count() > 0);
            locks.insert(session.to_owned(), Arc::downgrade(&lock));
            lock
        })
    }
}
