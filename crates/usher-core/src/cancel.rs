//! Stopping a run from outside.

use std::sync::{Arc, Mutex, PoisonError};

use futures::{
    FutureExt,
    channel::oneshot,
    future::{Either, Shared, select},
};

/// Stops the runs that it is given to, at whatever they are waiting for. Clones share one signal.
#[derive(Clone, Debug)]
pub struct CancelToken {
    sender: Arc<Mutex<Option<oneshot::Sender<()>>>>,
    signal: Shared<oneshot::Receiver<()>>,
}

impl Default for CancelToken {
    fn default() -> Self {
        let (sender, signal) = oneshot::channel();
        Self { sender: Arc::new(Mutex::new(Some(sender))), signal: signal.shared() }
    }
}

impl CancelToken {
    /// Cancels. Effects that have happened remain.
    pub fn cancel(&self) {
        self.sender.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    /// Waits for `work`, or drops it and gives `None` on cancellation, which wins a tie.
    pub async fn guard<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        match select(self.signal.clone(), std::pin::pin!(work)).await {
            Either::Right((value, signal)) => signal.now_or_never().is_none().then_some(value),
            Either::Left(_) => None,
        }
    }
}
