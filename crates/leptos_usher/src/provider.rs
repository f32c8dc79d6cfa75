//! The component that gives an app its agent.

use std::sync::Arc;

use futures::{FutureExt, future::LocalBoxFuture};
use leptos::prelude::*;
use usher_core::{ConfirmPolicy, Lesson, LogEntry, Node};

use crate::{
    Report, Root, Saved, Text, Usher,
    client::set_headers,
    usher::{Config, IS_BROWSER},
};

/// Usher's stylesheet. Set its `--usher-*` properties on `:root` to restyle it.
pub const STYLES: &str = include_str!("usher.css");

/// An async function of the host's. It is only ever called in the browser.
pub struct AsyncHook<In, Out>(Arc<dyn Fn(In) -> LocalBoxFuture<'static, Out> + Send + Sync>);

impl<In, Out> AsyncHook<In, Out> {
    pub(crate) fn call(&self, input: In) -> LocalBoxFuture<'static, Out> {
        (self.0)(input)
    }
}

impl<In, Out> Clone for AsyncHook<In, Out> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<In, Out, F: Fn(In) -> Work + Send + Sync + 'static, Work: Future<Output = Out> + 'static> From<F>
    for AsyncHook<In, Out>
{
    fn from(function: F) -> Self {
        Self(Arc::new(move |input| function(input).boxed_local()))
    }
}

/// Makes [`use_usher`](crate::use_usher), the chat and the cursor work below it, and asks the user for confirmations.
#[component]
pub fn UsherProvider(
    /// The part of the page that the agent may use.
    #[prop(into)]
    root: Root,
    /// A selector for what to hide from the agent, as `data-usher-ignore` does.
    #[prop(optional, into)]
    exclude: String,
    /// Which actions wait for the user. By default, whatever may write and is not known to be harmless.
    #[prop(optional)]
    confirm: ConfirmPolicy,
    /// Routes to render for the map of the app, as this user, before their first request. Rendering runs their loaders.
    #[prop(optional)]
    map_routes: &'static [&'static str],
    /// Waits for the app's pending work after an action. The default watches requests, navigation and the DOM.
    #[prop(optional, into)]
    settle: Option<AsyncHook<(), ()>>,
    /// Shows each target in your own way, before it is confirmed and invoked. A `CursorGuide` goes first.
    #[prop(optional, into)]
    before_action: Option<AsyncHook<Node, ()>>,
    /// Asks the app's own store whether an action was saved. Without it, nothing is ever shown as saved.
    #[prop(optional, into)]
    check_saved: Option<AsyncHook<LogEntry, Saved>>,
    /// Lessons for every user, as [`Usher::lessons`] gave them. A user's own go first.
    #[prop(optional)]
    lessons: Vec<Lesson>,
    /// Hears of each decision and each run, with its time, tokens and cost.
    #[prop(optional, into)]
    on_report: Option<Callback<Report>>,
    /// Replaces any [`Text`] that Usher shows. It may read signals, such as the current language.
    #[prop(optional, into)]
    texts: Option<Callback<Text, Option<String>>>,
    /// Translates the English that fills some of those texts: the cause of an error, a command's title, an argument's name.
    #[prop(optional, into)]
    translate: Option<Callback<String, Option<String>>>,
    /// Gives the headers for each of Usher's requests, such as a bearer token or a CSRF token. It holds for the whole page.
    #[prop(optional, into)]
    headers: Option<AsyncHook<(), Vec<(String, String)>>>,
    /// Leaves out the `<style>` element, for a host that serves [`STYLES`] or its own.
    #[prop(optional)]
    unstyled: bool,
    /// The app.
    children: TypedChildren<impl IntoView + 'static>,
) -> impl IntoView {
    headers.filter(|_| IS_BROWSER).into_iter().for_each(set_headers);
    let usher = Usher::new(Config {
        root,
        exclude,
        policy: confirm,
        map_routes,
        settle,
        before_action,
        check_saved,
        lessons,
        on_report,
        texts,
        translate,
    });
    Effect::new(move || untrack(|| usher.follow_session()));
    on_cleanup(move || usher.stop());
    view! {
        {(!unstyled).then(|| view! { <style nonce=use_nonce() inner_html=STYLES></style> })}
        <leptos::context::Provider value=usher>{children.into_inner()()}</leptos::context::Provider>
    }
}
