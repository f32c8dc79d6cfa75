//! Seeds the map of the app from its own server-rendered routes.
//!
//! The browser fetches them with the user's own session, so the map holds only what that user may see.

use std::pin::pin;

use futures::future::{join_all, select};
use gloo_net::http::Request;
use leptos::wasm_bindgen::{JsCast, JsValue};
use usher_dom::{Runner, sleep};
use web_sys::{Document, DomParser, HtmlTemplateElement, SupportedType};

use super::{Browser, Config};
use crate::client::{under_the_base, with_headers};

/// A slow route is left to exploration, so that it does not hold up the first request.
const PATIENCE_MS: f64 = 3_000.0;
const SHOW_COMMENTS: u32 = 0x80;

/// It is done once for each user and page load.
pub(super) async fn seed(
    runner: &Runner,
    Browser { inspector, mapped_for, .. }: &Browser,
    config: &Config,
    user: &str,
) {
    if mapped_for.borrow().as_deref() == Some(user) {
        return;
    }
    let Config { root, map_routes, .. } = config;
    let learn = async |route: &&str| {
        // A route that fails, redirects or has no clear root stays unmapped, and is explored like any other.
        let Ok(Some((document, url))) = render(route).await else { return };
        if let Some(frame) = root.counterpart_in(&document).and_then(|root| inspector.read_parsed(&root, &url).ok()) {
            runner.learn_route(&frame);
        }
    };
    select(join_all(map_routes.iter().map(learn)), pin!(sleep(PATIENCE_MS))).await;
    mapped_for.replace(Some(user.to_owned()));
}

async fn render(route: &str) -> Result<Option<(Document, String)>, JsValue> {
    let response = with_headers(Request::get(&under_the_base(route))).await.send().await;
    let Some(response) = response.ok().filter(|response| response.ok() && !response.redirected()) else {
        return Ok(None);
    };
    let html = without_styles(&response.text().await.unwrap_or_default());
    let document = DomParser::new()?.parse_from_string(&html, SupportedType::TextHtml)?;
    place_streamed_parts(&document)?;
    Ok(Some((document, response.url())))
}

/// They have another nonce, so each would be reported as breaking this page's Content-Security-Policy.
fn without_styles(html: &str) -> String {
    html.split("<style").map(|part| part.split_once("</style>").map_or(part, |(_, rest)| rest)).collect()
}

/// Leptos streams a `<Suspense>` as `<template id="IDf">`, for a script to put before the comment `s-IDc`.
/// No script runs in a parsed document, so that is done here. Each part then inherits `data-usher-ignore`.
fn place_streamed_parts(document: &Document) -> Result<(), JsValue> {
    while let Some(template) = document.query_selector("template[id$=f]")? {
        let marker = format!("s-{}c", template.id().trim_end_matches('f'));
        let comments = document.create_tree_walker_with_what_to_show(document, SHOW_COMMENTS)?;
        let mut comments = std::iter::from_fn(|| comments.next_node().ok()?);
        if let Some(comment) = comments.find(|comment| comment.text_content().as_ref() == Some(&marker))
            && let Some((parent, template)) = comment.parent_node().zip(template.dyn_ref::<HtmlTemplateElement>())
        {
            parent.insert_before(&template.content(), Some(&comment))?;
        }
        template.remove();
    }
    Ok(())
}
