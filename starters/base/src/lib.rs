#![recursion_limit = "256"]

mod data;
mod layout;
mod page;
#[cfg(feature = "ssr")]
pub mod server;

pub use layout::App;

#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    leptos::mount::hydrate_body(App);
}
