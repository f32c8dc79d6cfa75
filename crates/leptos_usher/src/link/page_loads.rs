//! Carries a tab's session and consent from one page to the next.

use std::collections::BTreeSet;

use leptos::{ev, prelude::*};
use serde::{Deserialize, Serialize};

use super::Link;

const STORAGE_KEY: &str = "usher.v1.link";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Carried {
    session: String,
    salt: String,
    is_allowed: bool,
    waiting: BTreeSet<i64>,
}

impl Link {
    /// The entry exists only between one page and the next, so a duplicated tab inherits neither session nor consent.
    pub(super) fn outlive_page_loads(self) {
        let storage = || window().session_storage().ok().flatten();
        let take = move || {
            let (storage, text) =
                storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?.map(|text| (storage, text)))?;
            storage.remove_item(STORAGE_KEY).ok()?;
            serde_json::from_str::<Carried>(&text).ok()
        };
        let restore = move |Carried { session, salt, is_allowed, waiting }| {
            self.salt.set_value(salt);
            self.session.set_value(session);
            self.is_allowed.set(is_allowed);
            self.waiting.set(waiting);
        };
        take().map_or_else(|| self.begin_anew(), restore);
        let leaving = window_event_listener(ev::pagehide, move |_| {
            let carried = Carried {
                session: self.session.get_value(),
                salt: self.salt.get_value(),
                is_allowed: self.is_allowed.get_untracked(),
                waiting: self.waiting.get_untracked(),
            };
            // Without storage, the next page starts a session of its own.
            let _ = storage()
                .zip(serde_json::to_string(&carried).ok())
                .map(|(storage, text)| storage.set_item(STORAGE_KEY, &text));
        });
        let returning = window_event_listener(ev::pageshow, move |_| take().into_iter().for_each(restore));
        on_cleanup(move || [leaving, returning].into_iter().for_each(WindowListenerHandle::remove));
    }
}
