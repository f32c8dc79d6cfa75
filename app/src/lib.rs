//! The demo: a workspace for an insurance team, with Usher beside it.

#![recursion_limit = "256"]

mod audit;
mod changes;
mod claims;
mod draft;
#[cfg(feature = "ssr")]
mod email;
mod loaded;
mod policyholders;
mod saved;
mod settings;
#[cfg(feature = "ssr")]
pub mod store;
mod today;
mod workspace;

use leptos::prelude::*;
use leptos_meta::{MetaTags, Stylesheet, provide_meta_context};
use leptos_router::components::Router;
use leptos_usher::{
    Contract, CursorGuide, GatewayLink, LiveOutlet, UsherChat, UsherDevPanel, UsherProvider, use_live_view,
};

use crate::{changes::Changes, settings::Preferences, workspace::Workspace};

pub fn contracts() -> impl Iterator<Item = Contract> {
    claims::actions::contracts().into_iter().chain([today::tick().into()])
}

/// The ids of the controls with no contract that `gateway.deny` and `gateway.approve` may name.
pub fn control_ids() -> impl Iterator<Item = String> {
    let others = ["nav:today", "nav:claims", "nav:audit", "nav:settings", "move-view", "evidence-document"];
    settings::control_ids().chain(others.map(str::to_owned))
}

pub fn shell(options: LeptosOptions) -> impl IntoView {
    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8"/>
                <meta name="viewport" content="width=device-width, initial-scale=1"/>
                <link rel="icon" href="/favicon.svg"/>
                <AutoReload options=options.clone()/>
                <HydrationScripts options/>
                <MetaTags/>
            </head>
            <body>
                <App/>
            </body>
        </html>
    }
}

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    let preferences = Preferences::provide(Changes::provide());
    let in_chat = RwSignal::new(false);
    let workspace = use_live_view(move || view! { <Workspace in_chat/> });
    view! {
        <Stylesheet id="leptos" href="/pkg/demo.css"/>
        <Router>
            <UsherProvider root=workspace.root() map_routes=&["/", "/settings", "/claims", "/policyholders"] check_saved=saved::check>
                <div
                    class="app"
                    class:compact=move || preferences.is_on("compact_layout")
                    class:dark=move || preferences.is_on("dark_theme")
                    class:in-chat=in_chat
                    data-text-size=move || preferences.get("text_size")
                >
                    {workspace.content()}
                    <UsherChat>
                        <a class="aside-link" href="/claims#agents">"Try an outside agent"</a>
                        <GatewayLink/>
                        <UsherDevPanel/>
                        <LiveOutlet view=workspace label="Chat" when=in_chat/>
                    </UsherChat>
                </div>
                <Show when=move || preferences.is_on("guide_cursor")><CursorGuide/></Show>
            </UsherProvider>
        </Router>
    }
}
