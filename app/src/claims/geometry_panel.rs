//! Shows the live frame, and clicks and types by its ids through the same gate as any agent.

use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use leptos_usher::{
    audit::{Mark, draw},
    page::{Frame, LogEntry, Node},
    use_usher,
};

const REFRESH: Duration = Duration::from_millis(400);

fn describe(entry: &LogEntry) -> String {
    let changes = entry.observed().map_or(0, |diff| diff.added.len() + diff.removed.len() + diff.changed.len());
    match &entry.error {
        Some(error) => format!("{}: {error}.", entry.target_id),
        None => format!("{}: invoked. Nodes changed: {changes}.", entry.target_id),
    }
}

#[component]
pub(super) fn GeometryPanel() -> impl IntoView {
    let usher = use_usher();
    let (frame, outcome) = (RwSignal::new(Frame::default()), RwSignal::new(String::new()));
    let (target, text) = (RwSignal::new("agent-note".to_owned()), RwSignal::new(" reviewed".to_owned()));
    let refresh = move || {
        let latest = usher.runtime().and_then(|runtime| runtime.inspect()).unwrap_or_default();
        frame.maybe_update(|frame| std::mem::replace(frame, latest.clone()).nodes != latest.nodes);
    };
    Effect::new(move || {
        untrack(refresh);
        let refreshing = set_interval_with_handle(
            move || {
                if !document().hidden() {
                    refresh()
                }
            },
            REFRESH,
        );
        on_cleanup(move || refreshing.into_iter().for_each(|refreshing| refreshing.clear()));
    });
    let command = move |types: bool| {
        move |_| {
            let Ok(runtime) = usher.runtime() else { return };
            let id = target.get_untracked();
            let entry = if types { runtime.type_text(&id, &text.get_untracked()) } else { runtime.click(&id) };
            spawn_local(async move { _ = outcome.try_set(describe(&entry.await)) });
        }
    };
    let ids = move || frame.read().interactive().map(|node| node.id.clone()).collect::<Vec<_>>();
    let drawing = move || {
        let mark = |node: &Node| (node.id == target.get()).then_some(Mark::Target);
        draw(&frame.read(), "The live frame", &mark)
    };
    let bounds = move || {
        let bounds = frame.read().node(&target.get())?.bounds;
        Some(format!("x {:.0}, y {:.0}, {:.0} × {:.0}", bounds.x, bounds.y, bounds.width, bounds.height))
    };
    view! {
        <section class="card" aria-label="Geometry" data-usher-ignore>
            <header><h2>"What an agent sees"</h2><span class="help">{move || ids().len()}" controls"</span></header>
            <div class="body panel">
                {drawing}
                <div class="commands">
                    <label>
                        <span class="label">"Target id"</span>
                        <select on:change:target=move |event| target.set(event.target().value())>
                            <For each=ids key=String::clone let:id>
                                <option prop:selected={let id = id.clone(); move || target.get() == id}>{id.clone()}</option>
                            </For>
                        </select>
                        <span class="help">{bounds}</span>
                    </label>
                    <label><span class="label">"Text"</span><input bind:value=text/></label>
                    <div class="buttons">
                        <button class="button" on:click=command(false)>"Click"</button>
                        <button class="button" on:click=command(true)>"Type"</button>
                    </div>
                    <p class="help" role="status">{outcome}</p>
                </div>
            </div>
        </section>
    }
    .into_any()
}
