//! A chat that needs no place in the host's layout.

use leptos::{ev, html, prelude::*};
use usher_core::RunOptions;
use usher_dom::{Embedding, embed_view};

use super::{UsherChat, remote::open_modal};
use crate::{Text, use_usher};

/// A button in a corner of the window that opens an [`UsherChat`] over the page. Escape closes it.
#[component]
pub fn UsherLauncher(
    /// The key that opens and closes it, with Ctrl or ⌘ held. The default is `/`.
    #[prop(default = "/")]
    shortcut: &'static str,
    /// Requests to suggest while the transcript is empty. By default they are made from the screen.
    #[prop(optional)]
    suggestions: &'static [&'static str],
    /// The options of each run, such as the host's named values.
    #[prop(optional, into)]
    options: Option<Callback<(), RunOptions>>,
    /// Shown above the transcript.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let (usher, is_open) = (use_usher(), RwSignal::new(false));
    let (panel, button) = (NodeRef::<html::Div>::new(), NodeRef::<html::Button>::new());
    // The effect holds the panel's place in a modal, outside of which it would be inert.
    Effect::new(move |before: Option<Option<Embedding>>| {
        let _ = before.flatten().map(|embedding| embedding.restore());
        let (panel, is_open) = (panel.get()?, is_open.get());
        let _ = panel.hide_popover();
        let embedding = open_modal().filter(|_| is_open).and_then(|modal| embed_view(&panel, &modal).ok());
        if is_open && panel.show_popover().is_ok() {
            let _ =
                panel.query_selector(".usher-composer input").ok().flatten().map(|input| html_element(input).focus());
        }
        embedding
    });
    // A run that goes on after a page load is shown.
    Effect::new(move || {
        if (usher.is_running().get() || usher.being_shown.read().is_some()) && !is_open.get_untracked() {
            is_open.set(true);
        }
    });
    Effect::new(move || {
        let keys = window_event_listener(ev::keydown, move |event| {
            if (event.ctrl_key() || event.meta_key()) && event.key().eq_ignore_ascii_case(shortcut) {
                event.prevent_default();
                is_open.update(|is_open| *is_open = !*is_open);
            }
        });
        on_cleanup(move || keys.remove());
    });
    let close = move || {
        is_open.set(false);
        let _ = button.get_untracked().map(|button| button.focus());
    };
    let on_key = move |event: ev::KeyboardEvent| {
        if event.key() == "Escape" {
            event.prevent_default();
            close();
        }
    };
    let options = options.unwrap_or_else(|| Callback::new(|()| RunOptions::default()));
    view! {
        <button
            type="button"
            class="usher-launcher usher-primary"
            aria-expanded=move || is_open.get().to_string()
            aria-keyshortcuts=format!("Control+{shortcut} Meta+{shortcut}")
            data-usher-ignore
            data-usher-floating
            node_ref=button
            on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)
        >
            {usher.text(Text::Assistant)}
        </button>
        <div class="usher-panel" class:usher-working=usher.is_running() popover="manual" data-usher-ignore data-usher-floating node_ref=panel on:keydown=on_key>
            <button type="button" class="usher-link usher-close" on:click=move |_| close()>{usher.text(Text::Close)}</button>
            <UsherChat suggestions options>{children.map(|children| children())}</UsherChat>
        </div>
    }
}

fn html_element(element: web_sys::Element) -> web_sys::HtmlElement {
    leptos::wasm_bindgen::JsCast::unchecked_into(element)
}
