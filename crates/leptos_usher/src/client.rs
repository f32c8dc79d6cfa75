//! What the host adds to each of Usher's own requests: its headers, and the path that the app is under.

use std::cell::RefCell;

use futures::{Sink, Stream};
use gloo_net::http::RequestBuilder;
use leptos::server_fn::{
    Bytes,
    client::{Client, browser::BrowserClient, get_server_url},
    error::FromServerFnError,
    request::browser::BrowserRequest,
    response::browser::BrowserResponse,
};
use send_wrapper::SendWrapper;

use crate::AsyncHook;

pub(crate) type HeaderHook = AsyncHook<(), Vec<(String, String)>>;

thread_local! {
    // A server function's client is a type, and has no provider to ask.
    static HEADERS: RefCell<Option<HeaderHook>> = RefCell::default();
}

pub(crate) fn set_headers(hook: HeaderHook) {
    HEADERS.set(Some(hook));
}

pub(crate) async fn headers() -> Vec<(String, String)> {
    match HEADERS.with_borrow(Option::clone) {
        Some(hook) => hook.call(()).await,
        None => Vec::new(),
    }
}

pub(crate) async fn with_headers(request: RequestBuilder) -> RequestBuilder {
    headers().await.iter().fold(request, |request, (name, value)| request.header(name, value))
}

/// A route of the app, under the path that was given to Leptos's `set_server_url`.
pub(crate) fn under_the_base(route: &str) -> String {
    let base = Some(get_server_url()).filter(|base| base.starts_with('/')).unwrap_or_default();
    let has_it = route.strip_prefix(base).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '?']));
    if has_it || !route.starts_with('/') { route.to_owned() } else { format!("{base}{route}") }
}

/// Leptos's own client, with the host's headers.
pub struct HostClient;

impl<E: FromServerFnError, In: FromServerFnError, Out: FromServerFnError> Client<E, In, Out> for HostClient {
    type Request = BrowserRequest;
    type Response = BrowserResponse;

    fn send(request: BrowserRequest) -> impl Future<Output = Result<BrowserResponse, E>> + Send {
        SendWrapper::new(async move {
            headers().await.iter().for_each(|(name, value)| request.headers().set(name, value));
            <BrowserClient as Client<E, In, Out>>::send(request).await
        })
    }

    fn open_websocket(
        path: &str,
    ) -> impl Future<
        Output = Result<
            (impl Stream<Item = Result<Bytes, Bytes>> + Send + 'static, impl Sink<Bytes> + Send + 'static),
            E,
        >,
    > + Send {
        <BrowserClient as Client<E, In, Out>>::open_websocket(path)
    }

    fn spawn(future: impl Future<Output = ()> + Send + 'static) {
        <BrowserClient as Client<E, In, Out>>::spawn(future);
    }
}
