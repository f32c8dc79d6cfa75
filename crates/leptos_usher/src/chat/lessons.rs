//! The part of the chat where a user shows Usher something, and sees what they have taught.

use leptos::{prelude::*, task::spawn_local};
use usher_core::Lesson;

use crate::{Text, text::Sentence, use_usher, usher::Teaching};

/// A lesson's request, with a gap for each word that may differ.
fn with_gaps(lesson: &Lesson) -> String {
    let pieces = lesson.request().split('{').enumerate();
    pieces
        .map(
            |(at, piece)| {
                if at == 0 { piece.to_owned() } else { format!("…{}", piece.split_once('}').unwrap_or_default().1) }
            },
        )
        .collect()
}

#[component]
pub(super) fn Lessons() -> impl IntoView {
    let usher = use_usher();
    let news = RwSignal::new(None::<Sentence>);
    Effect::new(move || {
        usher.turns.track();
        news.set(None);
    });
    let end = move |how: Teaching| {
        let is_kept = matches!(how, Teaching::Finish);
        spawn_local(async move {
            news.try_set(match usher.teach(how).await {
                Ok(Some(lesson)) => Some(Text::Learned.with([&with_gaps(&lesson)])),
                Ok(None) => is_kept.then(|| Text::NothingShown.into()),
                Err(error) => Some(Text::Failed.about(&error.to_string())),
            });
        });
    };
    let watching = move |request: String| {
        view! {
            <div class="usher-showing">
                <p>{move || usher.say(Text::Watching.with([&request]))}</p>
                <div class="usher-actions">
                    <button type="button" class="usher-button" on:click=move |_| end(Teaching::Abandon)>{usher.text(Text::Cancel)}</button>
                    <button type="button" class="usher-button usher-primary" on:click=move |_| end(Teaching::Finish)>{usher.text(Text::StopShowing)}</button>
                </div>
            </div>
        }
    };
    let taught = move |lesson: Lesson| {
        let shown = with_gaps(&lesson);
        let forget = move |_| end(Teaching::Forget(lesson.request().to_owned()));
        view! { <li><span>{shown}</span><button type="button" class="usher-link" on:click=forget>{usher.text(Text::Forget)}</button></li> }
    };
    view! {
        {move || usher.being_shown.get().map(watching)}
        {move || news.get().map(|news| view! { <p class="usher-news">{usher.say(news)}</p> })}
        <details class="usher-lessons" hidden=move || usher.lessons.read().is_empty()>
            <summary>{usher.text(Text::Lessons)}</summary>
            <ul>{move || usher.lessons.get().into_iter().map(taught).collect_view()}</ul>
        </details>
    }
}
