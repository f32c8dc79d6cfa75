use leptos::prelude::*;
use leptos_usher::{CursorGuide, GatewayLink, UsherChat, UsherProvider, use_live_view};

use crate::page;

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
