//! A work queue that the user, the chat and outside agents all use.

use leptos::prelude::*;
use leptos_usher::{ApprovalInbox, OutsideAgentsSwitch, use_usher, usher_id};

use crate::data::resilient;

pub const SUGGESTIONS: &[&str] = &["Add a job called Restock toner", "Turn on newest first"];

#[cfg(feature = "ssr")]
static JOBS: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());

#[cfg(feature = "ssr")]
pub fn contracts() -> Vec<leptos_usher::Contract> {
    Vec::new()
}

#[server]
async fn list_jobs() -> Result<Vec<String>, ServerFnError> {
    Ok(JOBS.lock()?.clone())
}

/// Adds a job to the queue.
#[leptos_usher::command(safe)]
#[server]
async fn add_job(title: String) -> Result<(), ServerFnError> {
    JOBS.lock()?.push(title);
    Ok(())
}

#[server]
async fn clear_jobs() -> Result<(), ServerFnError> {
    JOBS.lock()?.clear();
    Ok(())
}

#[component]
pub fn Page() -> impl IntoView {
    let (commands_run, is_reversed) = (use_usher().commands_run(), RwSignal::new(false));
    let clear = ServerAction::<ClearJobs>::new();
    let jobs = resilient(move || (commands_run.get(), clear.version().get()), list_jobs);
    let rows = move || {
        let mut titles = jobs.get().unwrap_or_default();
        if is_reversed.get() {
            titles.reverse();
        }
        titles.into_iter().map(|title| view! { <li>{title}</li> }).collect_view()
    };
    view! {
        <main>
            <h1>"Jobs"</h1>
            <label><input type="checkbox" role="switch" {..usher_id("newest-first")} bind:checked=is_reversed/>" Newest first"</label>
            <Transition><ul>{rows}</ul></Transition>
            <button {..usher_id("clear-queue")} disabled=clear.pending() on:click=move |_| _ = clear.dispatch(ClearJobs {})>"Clear the queue"</button>
            <p role="alert">{move || clear.value().get()?.err().map(|_| "The queue could not be cleared. Try again.")}</p>
            <OutsideAgentsSwitch/>
            <ApprovalInbox/>
        </main>
    }
    .into_any()
}
