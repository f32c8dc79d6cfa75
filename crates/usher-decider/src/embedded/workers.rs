//! Shares the processor among decisions by their cost, so that large ones cannot hold up the rest.

use std::sync::Arc;

use tokio::sync::Semaphore;
use usher_core::{Control, DecisionRequest};

use crate::DeciderError;

/// The most decisions of either cost that may be running or waiting. One more is refused at once.
const MAX_PENDING: usize = 64;
/// More threads than this would let a burst of decisions starve the app and swell its memory.
const MAX_WORKERS: usize = 4;
/// An ordinary screen, with what lies behind its links, is well within both.
const MAX_LIGHT_CONTROLS: usize = 200;
const MAX_LIGHT_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cost {
    Light,
    Heavy,
}

impl Cost {
    pub fn of(request: &DecisionRequest) -> Self {
        let bytes = |Control { name, description, hint, within, options, behind, .. }: &Control| {
            [name, description, hint]
                .into_iter()
                .chain(within)
                .chain(options)
                .chain(behind)
                .map(String::len)
                .sum::<usize>()
        };
        let bytes: usize = request.controls.iter().map(bytes).chain(request.history.iter().map(String::len)).sum();
        if request.controls.len() <= MAX_LIGHT_CONTROLS && bytes <= MAX_LIGHT_BYTES { Self::Light } else { Self::Heavy }
    }
}

#[derive(Clone)]
struct Lane {
    pending: Arc<Semaphore>,
    running: Arc<Semaphore>,
}

/// A lane for each cost. The heavy one leaves a core free.
#[derive(Clone)]
pub(super) struct Workers([Lane; 2]);

impl Workers {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKERS);
        let lane =
            |width| Lane { pending: Arc::new(Semaphore::new(MAX_PENDING)), running: Arc::new(Semaphore::new(width)) };
        Self([lane(cores), lane((cores - 1).max(1))])
    }

    pub async fn run<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce() -> Result<T, DeciderError> + Send + 'static,
    ) -> Result<T, DeciderError> {
        let Lane { pending, running } = self.0[cost as usize].clone();
        let place = pending.try_acquire_owned().map_err(|_| DeciderError::Overloaded)?;
        let worker = running.acquire_owned().await.map_err(|_| DeciderError::Overloaded)?;
        let working = tokio::task::spawn_blocking(move || {
            let _held = (place, worker);
            work()
        });
        working.await.map_err(|error| DeciderError::Provider(error.to_string()))?
    }
}

#[cfg(test)]
mod tests {
    use futures::{FutureExt, future::join_all};

    use super::*;

    #[tokio::test]
    async fn light_work_does_not_wait_behind_any_amount_of_heavy_work() {
        let (workers, barrier) = (Workers::new(), Arc::new(tokio::sync::RwLock::new(0)));
        let closed = barrier.clone().write_owned().await;
        let blocked = |_| {
            let barrier = barrier.clone();
            workers.run(Cost::Heavy, move || Ok(*barrier.blocking_read()))
        };
        let mut heavy = Box::pin(join_all((0..MAX_PENDING).map(blocked)));
        assert!((&mut heavy).now_or_never().is_none());
        assert_eq!(workers.run(Cost::Light, || Ok(7)).await.ok(), Some(7));
        drop(closed);
        assert!(heavy.await.iter().all(Result::is_ok));
    }
}
