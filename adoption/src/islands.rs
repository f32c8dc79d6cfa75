//! The same app with islands: one holds Usher, beside the page that the server renders.

use leptos::prelude::*;
use leptos_router::{
    components::{Route, Router, Routes},
    path,
};
use leptos_usher::{CursorGuide, UsherChat, UsherProvider};

use crate::workspace::{Navigation, Settings};

#[island]
fn Assistant() -> impl IntoView {
    view! { <UsherProvider root="#page"><UsherChat/><CursorGuide/></UsherProvider> }
}

#[island]
fn SettingsIsland() -> impl IntoView {
    view! { <Settings/> }
}

#[component]
pub fn App() -> impl IntoView {
    view! {
        <div id="page">
            <Router>
                <Navigation/>
                <Routes fallback=|| "Not found">
                    <Route path=path!("/") view=|| view! { <h1>"Home"</h1> }/>
                    <Route path=path!("/settings") view=SettingsIsland/>
                </Routes>
            </Router>
        </div>
        <Assistant/>
    }
}
