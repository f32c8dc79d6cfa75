//! The part of the app that Usher operates: navigation and the routed page.

use leptos::prelude::*;
use leptos_router::{
    components::{A, Route, Routes},
    path,
};

use crate::{
    notice::Notice,
    settings::{Preferences, SettingsPage},
    today::TodayPage,
};

#[component]
pub fn Workspace(in_chat: RwSignal<bool>) -> impl IntoView {
    let preferences = expect_context::<Preferences>();
    let initial = move || preferences.get("display_name").chars().next().map(String::from);
    view! {
        <div class="workspace">
            <header class="masthead">
                <p class="brand"><img src="/favicon.svg" alt=""/>"Claims Desk"</p>
                <nav aria-label="Main">
                    <A href="/" exact=true><Icon path="M4 6h16v14H4zM4 10h16M8 3v4M16 3v4"/>"Today"</A>
                    <A href="/settings"><Icon path="M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6"/>"Settings"</A>
                </nav>
                <button class="button move" on:click=move |_| in_chat.update(|in_chat| *in_chat = !*in_chat)>
                    {move || if in_chat.get() { "Return to page" } else { "Show in chat" }}
                </button>
                <p class="account"><span class="avatar" aria-hidden="true">{initial}</span>{move || preferences.get("display_name")}</p>
            </header>
            <main>
                {expect_context::<Notice>().view()}
                <Routes fallback=|| view! { <div class="page"><h1>"Page not found"</h1></div> }>
                    <Route path=path!("/") view=TodayPage/>
                    <Route path=path!("/settings") view=SettingsPage/>
                </Routes>
            </main>
        </div>
    }
}

#[component]
pub fn Icon(path: &'static str) -> impl IntoView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=path></path></svg> }
}
