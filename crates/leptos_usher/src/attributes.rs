//! Typed ways to give elements the ids that frames use. Spread each onto an element with `{..}`.

use leptos::{attr::Attribute, attr::custom::custom_attribute};

/// A stable id for frames, commands and replays. It must be unique under the root.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_usher::usher_id;
/// let note = view! { <textarea aria-label="Note" {..usher_id("agent-note")}></textarea> };
/// ```
pub fn usher_id(id: impl Into<String>) -> impl Attribute {
    custom_attribute("data-usher-id", id.into())
}

/// The key of the record that a row shows. When it changes, the row's handles go stale.
pub fn usher_key(key: impl ToString) -> impl Attribute {
    custom_attribute("data-usher-key", key.to_string())
}
