//! The way into the inspector, the run loop and the transcript. With the `split` feature, they are downloaded when first needed.

use std::any::Any;

use futures::future::LocalBoxFuture;
use leptos::mount::mount_to;
use usher_core::{ActionError, Lesson, LogEntry, Replay, RunError, RunOptions, RunOutcome, Start};
use web_sys::HtmlElement;

use super::{Teaching, Turn, Usher, session::identify_and_tidy};
use crate::chat::transcript;

type Work<T> = LocalBoxFuture<'static, Result<T, RunError>>;

/// The chat reaches these only through their pointers, so the splitter can move all that they call.
#[derive(Clone, Copy)]
pub(crate) struct Engine {
    pub drive: fn(Usher, Turn, Start, RunOptions) -> Work<RunOutcome>,
    pub replay: fn(Usher, Vec<LogEntry>) -> Work<Replay>,
    pub resume: fn(Usher) -> Work<()>,
    pub forget_picks: fn(Usher) -> Work<()>,
    pub teach: fn(Usher, Teaching) -> Work<Option<Lesson>>,
    pub suggest: fn(Usher) -> Vec<String>,
    pub tidy: fn() -> LocalBoxFuture<'static, ()>,
    /// Shows the turns in an element until the result is dropped.
    pub mount_turns: fn(HtmlElement) -> Box<dyn Any>,
}

// Inlined into the host's crate, it would bring a second copy of the run loop with it.
#[inline(never)]
fn engine() -> Engine {
    Engine {
        drive: |usher, turn, start, options| Box::pin(usher.drive_and_keep(turn, start, options)),
        replay: |usher, actions| Box::pin(async move { Ok(usher.runtime()?.replay(&actions).await) }),
        resume: |usher| Box::pin(usher.take_up_stored()),
        forget_picks: |usher| Box::pin(async move { usher.runner().await.map(|(runner, _)| runner.forget_picks()) }),
        teach: |usher, teaching| Box::pin(usher.take_teaching(teaching)),
        suggest: Usher::suggest,
        tidy: || Box::pin(async { _ = identify_and_tidy().await }),
        mount_turns: |list| Box::new(mount_to(list.clone(), move || transcript(&list))),
    }
}

#[cfg(not(feature = "split"))]
pub(crate) async fn load() -> Result<Engine, ActionError> {
    Ok(engine())
}

#[cfg(feature = "split")]
pub(crate) async fn load() -> Result<Engine, ActionError> {
    #[wasm_split_helpers::wasm_split(usher, fallible)]
    fn download() -> Result<Engine, wasm_split_helpers::SplitLoaderError> {
        Ok(engine())
    }
    download().await.map_err(|_| ActionError::Page("the rest of Usher could not be downloaded".to_owned()))
}
