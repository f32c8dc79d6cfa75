//! The cursor that shows each target.

use leptos::prelude::*;

use crate::use_usher;

/// Scrolls to each chosen control and points at it for 550 ms before it is invoked. It never clicks.
///
/// For a user who prefers reduced motion it appears there briefly, without travelling.
#[component]
pub fn CursorGuide() -> impl IntoView {
    view! {
        // A popover, so that it also shows over a modal dialog.
        <div class="usher-cursor" popover="manual" aria-hidden="true" data-usher-ignore node_ref=use_usher().cursor>
            <svg viewBox="0 0 24 24">
                <path d="M3 2.5l17 7.6-7.3 2.4-2.5 7.5z"></path>
            </svg>
        </div>
    }
}
