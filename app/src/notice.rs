//! Tells the user when something could not be saved.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Notice(RwSignal<Option<String>>);

impl Notice {
    pub fn provide() -> Self {
        let notice = Self(RwSignal::new(None));
        provide_context(notice);
        notice
    }

    /// Shows why a change failed, or clears the notice if it did not. Returns whether it went through.
    pub fn report<T>(self, result: Result<T, ServerFnError>) -> bool {
        let cause = result.err().map(|error| match error {
            ServerFnError::ServerError(cause) if !cause.is_empty() => cause,
            _ => "the server did not take it".to_owned(),
        });
        let went_through = cause.is_none();
        self.0.set(cause);
        went_through
    }

    pub fn view(self) -> impl IntoView {
        move || {
            self.0.get().map(|cause| view! { <p class="notice" role="alert">"Your change failed: " {cause} "."</p> })
        }
    }
}
