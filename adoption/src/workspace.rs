//! Two pages and a setting that the server keeps.

use leptos::prelude::*;
use leptos_router::{
    components::{Route, Router, Routes},
    path,
};

#[cfg(feature = "ssr")]
static SAVED: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());

#[server(endpoint = "save")]
pub async fn save(what: String) -> Result<(), ServerFnError> {
    SAVED.lock()?.push(what);
    Ok(())
}

#[server(endpoint = "take_saved")]
async fn take_saved() -> Result<Vec<String>, ServerFnError> {
    Ok(std::mem::take(&mut *SAVED.lock()?))
}

/// Invites someone by email.
#[leptos_usher::command]
#[server]
async fn invite_guest(email: String) -> Result<(), ServerFnError> {
    save(format!("guest {email}")).await
}

#[component]
pub fn Navigation() -> impl IntoView {
    view! { <nav aria-label="Main"><a href="/">"Home"</a>" "<a href="/settings">"Settings"</a></nav> }
}

#[component]
pub fn Settings() -> impl IntoView {
    let change = |event| {
        let what = format!("compact {}", event_target_checked(&event));
        leptos::task::spawn_local(async move { _ = save(what).await });
    };
    view! { <h1>"Settings"</h1><label><input type="checkbox" role="switch" on:change=change/>"Compact layout"</label> }
}

#[component]
pub fn Workspace() -> impl IntoView {
    view! {
        <Router>
            <Navigation/>
            <Routes fallback=|| "Not found">
                <Route path=path!("/") view=|| view! { <h1>"Home"</h1> }/>
                <Route path=path!("/settings") view=Settings/>
            </Routes>
        </Router>
    }
}
