//! The part of the app that Usher operates: navigation and the routed page.

use leptos::{html, prelude::*};
use leptos_router::{
    components::{A, Route, Routes},
    hooks::use_location,
    path,
};
use leptos_usher::usher_id;

use crate::{
    audit::AuditPage,
    changes::Changes,
    claims::ClaimsPage,
    policyholders::{PolicyholderForm, PolicyholdersPage},
    settings::{Preferences, SettingsPage},
    today::TodayPage,
};

#[component]
pub fn Workspace(in_chat: RwSignal<bool>) -> impl IntoView {
    let preferences = expect_context::<Preferences>();
    let (changes, location) = (expect_context::<Changes>(), use_location());
    let main = NodeRef::<html::Main>::new();
    let arrive = move |(): &(), _: Option<&()>, _: Option<()>| {
        changes.dismiss();
        // The router resets only the window's scrolling.
        main.get_untracked()
            .filter(|_| location.hash.get_untracked().is_empty())
            .inspect(|main| main.set_scroll_top(0));
    };
    Effect::watch(move || location.pathname.track(), arrive, false);
    let initial = move || preferences.get("display_name").chars().next().map(String::from);
    view! {
        <div class="workspace">
            <header class="masthead">
                <p class="brand"><img src="/favicon.svg" alt=""/>"Claims Desk"</p>
                <nav aria-label="Main">
                    <A href="/" exact=true {..} {..usher_id("nav:today")}><Icon path="M4 6h16v14H4zM4 10h16M8 3v4M16 3v4"/>"Today"</A>
                    <A href="/claims" {..} {..usher_id("nav:claims")}><Icon path="M6 3h9l4 4v14H6zM9 12h7M9 16h7"/>"Claims"</A>
                    <A href="/policyholders"><Icon path="M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4 20c1-4 4-5 8-5s7 1 8 5"/>"Policyholders"</A>
                    <A href="/audit" {..} {..usher_id("nav:audit")}><Icon path="M12 3l7 3v6c0 4-3 7-7 9-4-2-7-5-7-9V6zM9 12l2 2 4-4"/>"Audit"</A>
                    <A href="/settings" {..} {..usher_id("nav:settings")}><Icon path="M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6"/>"Settings"</A>
                </nav>
                <button class="button move" {..usher_id("move-view")} on:click=move |_| in_chat.update(|in_chat| *in_chat = !*in_chat)>
                    {move || if in_chat.get() { "Return to page" } else { "Show in chat" }}
                </button>
                <p class="account"><span class="avatar" aria-hidden="true">{initial}</span>{move || preferences.get("display_name")}</p>
            </header>
            <main node_ref=main>
                {changes.notice()}
                <Routes fallback=|| view! { <div class="page"><h1>"Page not found"</h1></div> }>
                    <Route path=path!("/") view=TodayPage/>
                    <Route path=path!("/claims") view=ClaimsPage/>
                    <Route path=path!("/policyholders") view=PolicyholdersPage/>
                    <Route path=path!("/policyholders/:id") view=PolicyholderForm/>
                    <Route path=path!("/audit") view=AuditPage/>
                    <Route path=path!("/settings") view=SettingsPage/>
                </Routes>
            </main>
        </div>
    }
    .into_any()
}

#[component]
pub fn Icon(path: &'static str) -> impl IntoView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=path></path></svg> }
}
