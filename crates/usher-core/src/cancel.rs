//! Stopping a run from outside.

use std::{
    future::poll_fn,
    pin::pin,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Poll, Waker},
};

#[derive(Debug, Default)]
struct Signal {
    is_cancelled: bool,
    waiting: Vec<Waker>,
}

/// Stops the runs that it is given to, at whatever they are waiting for. Clones share one signal.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<Mutex<Signal>>);

impl CancelToken {
    /// Cancels. Effects that have happened remain.
    pub fn cancel(&self) {
        let signal = std::mem::replace(&mut *self.signal(), Signal { is_cancelled: true, waiting: Vec::new() });
        signal.waiting.into_iter().for_each(Waker::wake);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.signal().is_cancelled
    }

    /// Waits for `work`, or drops it and gives `None` on cancellation, which wins a tie.
    pub async fn guard<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let mut work = pin!(work);
        poll_fn(|context| {
            let progress = if self.has_fired(context.waker()) { Poll::Pending } else { work.as_mut().poll(context) };
            if self.has_fired(context.waker()) { Poll::Ready(None) } else { progress.map(Some) }
        })
        .await
    }

    fn has_fired(&self, waker: &Waker) -> bool {
        let mut signal = self.signal();
        if !signal.waiting.iter().any(|known| known.will_wake(waker)) {
            signal.waiting.push(waker.clone());
        }
        signal.is_cancelled
    }

    fn signal(&self) -> MutexGuard<'_, Signal> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
