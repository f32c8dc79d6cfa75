//! The same app with islands: one holds Usher, and the server-rendered page is its children.

use leptos::prelude::*;
use leptos_router::{
    components::{Route, Router, Routes},
    path,
};
use leptos_usher::{CursorGuide, UsherChat, UsherProvider};

use crate::workspace::{Navigation, Settings};

#[island]
fn Assistant(children: Children) -> impl IntoView {
    let root = NodeRef::<leptos::html::Div>::new();
    view! { <UsherProvider root><div node_ref=root>{children()}</div><UsherChat/><CursorGuide/></UsherProvider> }
}

#[island]
fn SettingsIsland() -> impl IntoView {
    view! { <Settings/> }
}

#[component]
pub fn App() -> impl IntoView {
    view! {
        <Router>
            <Assistant>
                <Navigation/>
                <Routes fallback=|| "Not found">
                    <Route path=path!("/") view=|| view! { <h1>"Home"</h1> }/>
                    <Route path=path!("/settings") view=SettingsIsland/>
                </Routes>
            </Assistant>
        </Router>
    }
}
