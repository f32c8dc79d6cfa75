//! Compiles the README's integration. `scripts/adopt` runs the same lines in a fresh app.

use axum::{Router, http::request::Parts};
use leptos::prelude::*;
use leptos_axum::{LeptosRoutes, generate_route_list};

include!("../../../adoption/src/integration.rs");

#[component]
fn Workspace() -> impl IntoView {}

fn shell(_: LeptosOptions) -> impl IntoView {}

async fn current_user(_: Parts) -> Option<String> {
    None
}

#[test]
fn the_readme_shows_these_lines() {
    let lines = include_str!("../../../adoption/src/integration.rs");
    assert!(lines.lines().count() <= 15 && include_str!("../../../README.md").contains(lines));
}
