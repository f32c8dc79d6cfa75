//! Data that stays on the screen while the server cannot be reached, and recovers by itself.

use std::time::Duration;

use leptos::prelude::*;

/// It also brings in what another tab has changed.
const REFRESH: Duration = Duration::from_secs(3);

/// The latest value that `load` gave. It is loaded again when `source` changes, and every few seconds.
pub fn resilient<S, T, F>(source: impl Fn() -> S + Send + Sync + 'static, load: fn() -> F) -> Signal<Option<T>>
where
    S: Clone + PartialEq + Send + Sync + 'static,
    T: Clone + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + 'static,
    F: Future<Output = Result<T, ServerFnError>> + Send + 'static,
{
    let (resource, last) = (Resource::new(source, move |_| load()), StoredValue::new(None));
    Effect::new(move || {
        let refreshing = set_interval_with_handle(move || resource.refetch(), REFRESH);
        on_cleanup(move || refreshing.into_iter().for_each(|refreshing| refreshing.clear()));
    });
    Signal::derive(move || {
        if let Some(Ok(fresh)) = resource.get() {
            last.set_value(Some(fresh));
        }
        last.get_value()
    })
}
