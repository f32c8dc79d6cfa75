//! Lets the requests that share a key go one at a time.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use tokio::sync::{Mutex as Lock, OwnedMutexGuard};

/// A queue for each key.
pub struct Turns {
    max_waiting: usize,
    locks: Mutex<HashMap<String, Weak<Lock<()>>>>,
}

impl Turns {
    /// No queue grows longer than `max_waiting`.
    pub fn new(max_waiting: usize) -> Self {
        Self { max_waiting, locks: Mutex::default() }
    }

    /// Waits for this key's turn, which lasts until the guard is dropped. `None` if too many wait, or for too long.
    pub async fn take(&self, key: &str, patience: Duration) -> Option<OwnedMutexGuard<()>> {
        let lock = Some(self.lock_of(key)).filter(|lock| Arc::strong_count(lock) <= self.max_waiting)?;
        tokio::time::timeout(patience, lock.lock_owned()).await.ok()
    }

    fn lock_of(&self, key: &str) -> Arc<Lock<()>> {
        let mut locks = self.locks.lock().unwrap_or_else(PoisonError::into_inner);
        locks.get(key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let lock = Arc::default();
            locks.retain(|_, lock| lock.strong_count() > 0);
            locks.insert(key.to_owned(), Arc::downgrade(&lock));
            lock
        })
    }
}
