//! Data from the server that stays on the screen while the server cannot be reached, and recovers by itself.

use std::time::Duration;

use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use crate::changes::Changes;

const RETRY: Duration = Duration::from_secs(2);

pub struct Loaded<T: Send + Sync + 'static> {
    resource: Resource<Result<T, ServerFnError>>,
    last: StoredValue<Option<T>>,
}

impl<T: Send + Sync> Clone for Loaded<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Loaded<T> {}

impl<T: Clone + Send + Sync + Serialize + DeserializeOwned> Loaded<T> {
    /// It is loaded again when `source` changes, and after each change in any tab.
    pub fn new<S, F>(source: impl Fn() -> S + Send + Sync + 'static, load: fn(S) -> F) -> Self
    where
        S: Clone + PartialEq + Send + Sync + 'static,
        F: Future<Output = Result<T, ServerFnError>> + Send + 'static,
    {
        let (changes, resource) = (expect_context::<Changes>(), Resource::new(source, load));
        Effect::watch(move || changes.track(), move |(), _, _| resource.refetch(), false);
        Effect::new(move || {
            if matches!(resource.get(), Some(Err(_))) {
                let retry = set_timeout_with_handle(move || resource.refetch(), RETRY);
                on_cleanup(move || retry.into_iter().for_each(|retry| retry.clear()));
            }
        });
        Self { resource, last: StoredValue::new(None) }
    }

    /// The latest that could be loaded.
    pub fn get(self) -> Option<T> {
        if let Some(Ok(fresh)) = self.resource.get() {
            self.last.set_value(Some(fresh));
        }
        self.last.get_value()
    }

    pub fn warning(self) -> impl IntoView {
        move || {
            self.resource.get()?.err()?;
            let text = if self.get().is_some() { "This may be out of date." } else { "This could not be loaded." };
            Some(view! { <p class="help offline" role="status">{text}" Trying again…"</p> })
        }
    }
}
