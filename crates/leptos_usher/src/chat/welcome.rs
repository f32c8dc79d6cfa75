//! What an empty chat shows.

use std::time::Duration;

use leptos::{ev, prelude::*, task::spawn_local};

use crate::{Text, use_usher, usher::load_engine};

/// A click may have led to another screen by then.
const SETTLED: Duration = Duration::from_millis(400);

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
    let fit = move || {
        spawn_local(async move {
            let fitting = load_engine().await.map(|engine| (engine.suggest)(usher)).unwrap_or_default();
            shown.try_maybe_update(|shown| (*shown != fitting, *shown = fitting));
        });
    };
    Effect::new(move || {
        is_unhydrated.set(false);
        if suggestions.is_empty() && is_awake.get() {
            fit();
            let listeners = [
                window_event_listener(ev::click, move |_| set_timeout(fit, SETTLED)),
                window_event_listener(ev::popstate, move |_| set_timeout(fit, SETTLED)),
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
