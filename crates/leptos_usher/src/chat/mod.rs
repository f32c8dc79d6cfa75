//! The chat: a transcript, and a box to ask in.

mod offers;
mod turn;

use leptos::{ev::SubmitEvent, html, prelude::*, task::spawn_local};
use usher_core::{MAX_TEXT_CHARS, RunOptions};

use self::turn::TurnView;
use crate::{Text, use_usher};

/// A chat that runs what the user asks, and shows what was invoked, observed and saved.
///
/// It is hidden from every agent. Restyle it through the `--usher-*` properties and the `usher-*` classes.
#[component]
pub fn UsherChat(
    /// Requests to suggest while the transcript is empty.
    #[prop(optional)]
    suggestions: &'static [&'static str],
    /// The options of each run, such as the host's named values.
    #[prop(optional, into)]
    options: Option<Callback<(), RunOptions>>,
    /// Shown above the transcript. A [`LiveOutlet`](crate::LiveOutlet) goes here.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let usher = use_usher();
    let (draft, is_ready, is_running) = (RwSignal::new(String::new()), RwSignal::new(false), usher.is_running());
    let input = NodeRef::<html::Input>::new();
    Effect::new(move || is_ready.set(true));

    // Operating the page takes the focus away. It comes back, so that the user can go on typing.
    Effect::new(move |was_running: Option<bool>| {
        let has_keyboard =
            || window().match_media("(pointer: fine)").ok().flatten().is_some_and(|query| query.matches());
        let is_in_popup = || {
            document().active_element().is_some_and(|active| {
                active
                    .closest("dialog,[role=dialog],[role=menu],[role=listbox],[aria-expanded=true]")
                    .is_ok_and(|found| found.is_some())
            })
        };
        if was_running == Some(true) && !is_running.get() && has_keyboard() && !is_in_popup() {
            let _ = input.get_untracked().map(|input| input.focus());
        }
        is_running.get()
    });

    let ask = move |goal: String| {
        let options = options.map(|options| options.run(())).unwrap_or_default();
        // The transcript shows how it ends.
        spawn_local(async move { _ = usher.run(&goal, options).await });
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let goal = draft.get_untracked().trim().to_owned();
        if !goal.is_empty() && !is_running.get_untracked() {
            draft.set(String::new());
            ask(goal);
        }
    };
    let suggestion = move |goal: &'static &'static str| {
        view! { <button type="button" class="usher-suggestion" disabled=move || !is_ready.get() on:click=move |_| ask((*goal).to_owned())>{*goal}</button> }
    };
    let forget_picks = move |_| spawn_local(async move { _ = usher.forget_picks().await });

    view! {
        <aside class="usher-chat" aria-label=usher.text(Text::Assistant) data-usher-ignore>
            {children.map(|children| children())}
            <div class="usher-scroller" tabindex="0" role="group" aria-label=usher.text(Text::Conversation)>
                <div class="usher-transcript" role="log">
                    <For each=move || usher.turns.get() key=|turn| turn.number let:turn>
                        <TurnView turn/>
                    </For>
                </div>
                <Show when=move || usher.turns.with(Vec::is_empty)>
                    <div class="usher-welcome">
                        <p class="usher-welcome-title">{usher.text(Text::WelcomeTitle)}</p>
                        <p>{usher.text(Text::Welcome)}</p>
                        {suggestions.iter().map(suggestion).collect_view()}
                    </div>
                </Show>
            </div>
            <Show when=move || { usher.pick_count.get() > 0 }>
                <button type="button" class="usher-link usher-forget" on:click=forget_picks>{usher.text(Text::ForgetPicks)}</button>
            </Show>
            <form class="usher-composer" on:submit=submit>
                <input
                    type="text"
                    aria-label=usher.text(Text::AskLabel)
                    placeholder=usher.text(Text::AskPlaceholder)
                    autocomplete="off"
                    enterkeyhint="send"
                    maxlength=MAX_TEXT_CHARS
                    disabled=move || !is_ready.get()
                    bind:value=draft
                    node_ref=input
                />
                <Show
                    when=move || is_running.get()
                    fallback=move || view! { <button class="usher-button usher-primary" disabled=move || !is_ready.get()>{usher.text(Text::Send)}</button> }
                >
                    <button type="button" class="usher-button" on:click=move |_| usher.stop()>{usher.text(Text::Stop)}</button>
                </Show>
            </form>
        </aside>
    }
    .into_any()
}
