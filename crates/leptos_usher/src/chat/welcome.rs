//! What an empty chat shows.

use leptos::{ev, prelude::*, task::spawn_local};
use usher_dom::sleep;

use crate::{Text, use_usher, usher::load_engine};

/// A click may have led to another screen by then.
const SETTLED_MS: f64 = 400.0;

/// `is_awake` says that the user has come near the chat, so that the rest of Usher is worth downloading.
#[component]
pub(super) fn Welcome(
    suggestions: &'static [&'static str],
    is_awake: Signal<bool>,
    ask: Callback<String>,
) -> impl IntoView {
    let usher = use_usher();
    let shown = RwSignal::new(suggestions.iter().map(ToString::to_string).collect::<Vec<_>>());
    let is_unhydrated = RwSignal::new(true);
    let fit_after = move |ms| {
        spawn_local(async move {
            // An action would wait for a timer of the page's own, as for a debounced save.
            sleep(ms).await;
            let fitting = load_engine().await.map(|engine| (engine.suggest)(usher)).unwrap_or_default();
            shown.try_maybe_update(|shown| (*shown != fitting, *shown = fitting));
        });
    };
    Effect::new(move || {
        is_unhydrated.set(false);
        if suggestions.is_empty() && is_awake.get() {
            fit_after(0.0);
            let listeners = [
                window_event_listener(ev::click, move |_| fit_after(SETTLED_MS)),
                window_event_listener(ev::popstate, move |_| fit_after(SETTLED_MS)),
            ];
            on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
        }
    });
    let suggestion = move |goal: String| {
        let label = goal.clone();
        view! { <button type="button" class="usher-suggestion" disabled=is_unhydrated on:click=move |_| ask.run(goal.clone())>{label}</button> }
    };
    view! {
        <div class="usher-welcome">
            <p class="usher-welcome-title">{usher.text(Text::WelcomeTitle)}</p>
            <p>{usher.text(Text::Welcome)}</p>
            {move || shown.get().into_iter().map(suggestion).collect_view()}
        </div>
    }
}
