//! Work that begins in the caller's own task.

use futures::{
    FutureExt,
    future::{LocalBoxFuture, ready},
};

/// Runs `work` up to its first wait, so that a click keeps the caller's user activation and order. The rest runs when
/// the result is awaited.
pub fn start_now<T: 'static>(work: impl Future<Output = T> + 'static) -> LocalBoxFuture<'static, T> {
    let mut work = work.boxed_local();
    (&mut work).now_or_never().map_or(work, |result| ready(result).boxed_local())
}
