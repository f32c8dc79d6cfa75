//! Sends the user's changes in order and once, tells them of a failure, and keeps every tab's data current.

use std::{collections::BTreeSet, sync::Arc};

use futures::lock::Mutex;
use leptos::{ev, prelude::*, web_sys::js_sys::Math};

/// Other tabs hear when this entry of `localStorage` is written.
const CHANGED: &str = "demo.changed";

#[derive(Clone, Copy, Default)]
pub struct Changes {
    notice: RwSignal<Option<String>>,
    queue: StoredValue<Arc<Mutex<()>>>,
    queued: StoredValue<usize>,
    /// The names of those that must not be sent twice.
    under_way: StoredValue<BTreeSet<String>>,
    outdated: Trigger,
}

pub fn cause_of(error: &ServerFnError) -> String {
    match error {
        ServerFnError::ServerError(cause) if !cause.is_empty() => cause.clone(),
        ServerFnError::Request(_) => "the server could not be reached".to_owned(),
        _ => "the server did not take it".to_owned(),
    }
}

impl Changes {
    pub fn provide() -> Self {
        let changes = Self::default();
        provide_context(changes);
        Effect::new(move || {
            let on_storage = move |event: ev::StorageEvent| {
                if event.key().as_deref() == Some(CHANGED) {
                    changes.outdated.notify();
                }
            };
            let [online, focus] =
                ["online", "focus"].map(|name| window_event_listener_untyped(name, move |_| changes.outdated.notify()));
            let listeners = [online, focus, window_event_listener(ev::storage, on_storage)];
            on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
        });
        changes
    }

    /// Reruns the caller whenever what the server holds may have changed.
    pub fn track(self) {
        self.outdated.track();
    }

    /// While it is, what was loaded may be older than what is shown.
    pub fn is_sending(self) -> bool {
        self.queued.get_value() > 0
    }

    /// Waits for the changes before it. The caller shows a failure.
    pub async fn send<T>(self, change: impl Future<Output = T>) -> T {
        self.notice.set(None);
        self.queued.update_value(|queued| *queued += 1);
        let queue = self.queue.get_value();
        let _turn = queue.lock().await;
        let result = change.await;
        self.queued.update_value(|queued| *queued -= 1);
        self.announce();
        result
    }

    /// Has this tab and the others load their data again.
    pub fn announce(self) {
        self.outdated.notify();
        if let Ok(Some(storage)) = window().local_storage() {
            let _ = storage.set_item(CHANGED, &Math::random().to_string());
        }
    }

    /// The same, with a failure shown at the top of the page.
    pub async fn report<T>(self, change: impl Future<Output = Result<T, ServerFnError>>) -> Result<T, ServerFnError> {
        self.send(change).await.inspect_err(|error| self.notice.set(Some(cause_of(error))))
    }

    /// The same, unless a change of this name is under way already.
    pub async fn once<T>(
        self,
        name: String,
        change: impl Future<Output = Result<T, ServerFnError>>,
    ) -> Result<T, ServerFnError> {
        if !self.under_way.write_value().insert(name.clone()) {
            return Err(ServerFnError::new("it is under way already"));
        }
        let result = self.report(change).await;
        self.under_way.write_value().remove(&name);
        result
    }

    pub fn dismiss(self) {
        self.notice.set(None);
    }

    pub fn notice(self) -> impl IntoView {
        move || {
            self.notice
                .get()
                .map(|cause| view! { <p class="notice" role="alert">"Your change failed: " {cause} "."</p> })
        }
    }
}

/// The second half of a double click may land on whatever has taken the place of what the first half hit.
pub fn is_a_repeat(click: &ev::MouseEvent) -> bool {
    click.detail() > 1
}
