//! An ordinary Leptos app, with Usher added in `integration.rs`. `scripts/adopt` builds it outside the repository.

#[cfg(feature = "thaw")]
mod components;
#[cfg(feature = "islands")]
mod islands;
mod workspace;

#[cfg(feature = "ssr")]
use axum::{Router, http::request::Parts};
use leptos::prelude::*;
#[cfg(feature = "ssr")]
use leptos_axum::{LeptosRoutes, generate_route_list};

#[cfg(feature = "thaw")]
use self::components::Workspace;
#[cfg(not(feature = "thaw"))]
use self::workspace::Workspace;

include!("integration.rs");

#[cfg(feature = "ssr")]
pub async fn current_user(_: Parts) -> Option<String> {
    Some("the only user".to_owned())
}

pub fn shell(options: LeptosOptions) -> impl IntoView {
    #[cfg(feature = "islands")]
    use islands::App;
    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8"/>
                <HydrationScripts options islands=cfg!(feature = "islands") islands_router=cfg!(feature = "islands-router")/>
            </head>
            <body><App/></body>
        </html>
    }
}

#[cfg(not(feature = "ssr"))]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    #[cfg(feature = "bare")]
    use Workspace as App;
    #[cfg(feature = "islands")]
    leptos::mount::hydrate_islands();
    #[cfg(all(feature = "hydrate", not(feature = "islands")))]
    leptos::mount::hydrate_body(App);
    #[cfg(feature = "csr")]
    leptos::mount::mount_to_body(App);
}
