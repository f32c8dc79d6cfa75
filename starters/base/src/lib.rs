#![recursion_limit = "256"]

mod page;
#[cfg(feature = "ssr")]
pub mod server;

use leptos::prelude::*;
use leptos_usher::{CursorGuide, GatewayLink, UsherChat, UsherProvider, use_live_view};

#[component]
pub fn App() -> impl IntoView {
    let workspace = use_live_view(page::Page);
    view! {
        <UsherProvider root=workspace.root()>
            {workspace.content()}
            <UsherChat suggestions=page::SUGGESTIONS><GatewayLink/></UsherChat>
            <CursorGuide/>
        </UsherProvider>
    }
}

#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    leptos::mount::hydrate_body(App);
}
