//! The chat: a transcript, and a box to ask in.

mod launcher;
mod lessons;
mod offers;
mod remote;
mod turn;
mod welcome;

use leptos::{ev::SubmitEvent, html, prelude::*, task::spawn_local};
use usher_core::{MAX_TEXT_CHARS, RunOptions};

pub use self::launcher::UsherLauncher;
pub(crate) use self::turn::transcript;
use self::welcome::Welcome;
use crate::{
    Text, Usher, use_usher,
    usher::{Ending, Turn},
};

/// A chat that runs what the user asks, and shows what was invoked, observed and saved.
///
/// It is hidden from every agent. Restyle it through the `--usher-*` properties and the `usher-*` classes.
#[component]
pub fn UsherChat(
    /// Requests to suggest while the transcript is empty. By default they are made from the screen.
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
    usher.options.set_value(options);
    let input = NodeRef::<html::Input>::new();
    let is_running = usher.is_running();
    let is_unhydrated = RwSignal::new(true);
    Effect::new(move || is_unhydrated.set(false));
    refocus_after_runs(usher, input);
    let transcript = NodeRef::<html::Div>::new();
    // The effect holds what it has mounted.
    Effect::new(move |_| {
        let (engine, list) = (usher.engine.get()?, transcript.get()?);
        Some(untrack(|| (engine.mount_turns)(list.into())))
    });

    let ask = move |goal: String| {
        let options = usher.chat_options();
        // The transcript shows how it ends.
        spawn_local(async move { _ = usher.run(&goal, options).await });
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let Some(input) = input.get_untracked().filter(|_| !is_running.get_untracked()) else { return };
        let goal = input.value().trim().to_owned();
        if !goal.is_empty() {
            input.set_value("");
            ask(goal);
        }
    };
    let forget_picks = move |_| spawn_local(async move { _ = usher.forget_picks().await });

    let is_idle = move || !is_running.get() || usher.is_floating.get();
    let has_no_picks = move || usher.pick_count.get() == 0;
    let is_awake = RwSignal::new(!cfg!(feature = "split"));
    let wake = move || is_awake.maybe_update(|is_awake| !std::mem::replace(is_awake, true));
    view! {
        <aside class="usher-chat" aria-label=usher.text(Text::Assistant) data-usher-ignore on:pointerenter=move |_| wake() on:focusin=move |_| wake()>
            {children.map(|children| children())}
            <div class="usher-scroller" tabindex="0" role="group" aria-label=usher.text(Text::Conversation)>
                <div class="usher-transcript" role="log" node_ref=transcript></div>
                <p class="usher-progress" role="status" hidden=move || download(usher).is_none()>{move || download(usher).unwrap_or_default()}</p>
                <Show when=move || usher.turns.read().is_empty()>
                    <Welcome suggestions is_awake=is_awake.into() ask=Callback::new(ask)/>
                </Show>
            </div>
            <button type="button" class="usher-link usher-forget" hidden=has_no_picks on:click=forget_picks>{usher.text(Text::ForgetPicks)}</button>
            <form class="usher-composer" on:submit=submit>
                <input
                    type="text"
                    aria-label=usher.text(Text::AskLabel)
                    placeholder=usher.text(Text::AskPlaceholder)
                    autocomplete="off"
                    enterkeyhint="send"
                    maxlength=MAX_TEXT_CHARS
                    disabled=is_unhydrated
                    node_ref=input
                />
                <button class="usher-button usher-primary" hidden=is_running disabled=is_unhydrated>{usher.text(Text::Send)}</button>
                <button type="button" class="usher-button" hidden=is_idle on:click=move |_| usher.stop()>{usher.text(Text::Stop)}</button>
            </form>
        </aside>
    }
}

/// What to say of a request while the rest of Usher is being downloaded, or could not be.
fn download(usher: Usher) -> Option<String> {
    let turn = usher.turns.read().last().filter(|_| usher.engine.read().is_none())?.clone();
    Some(usher.say(match turn.ending.get() {
        None => Text::Working.into(),
        Some(Ending::Failed(cause)) => Text::Failed.about(&cause),
        Some(_) => Text::Stopped.into(),
    }))
}

/// Operating the page takes the focus away. It comes back, so that the user can go on typing.
fn refocus_after_runs(usher: Usher, input: NodeRef<html::Input>) {
    const POPUPS: &str = "dialog,[role=dialog],[role=menu],[role=listbox],[aria-expanded=true]";
    let has_keyboard = || window().match_media("(pointer: fine)").ok().flatten().is_some_and(|query| query.matches());
    let is_in_popup =
        || document().active_element().is_some_and(|active| matches!(active.closest(POPUPS), Ok(Some(_))));
    Effect::new(move |was_running: Option<bool>| {
        let is_running = usher.is_running().get();
        let was_taken_over = || usher.turns.read_untracked().last().is_some_and(Turn::was_taken_over);
        if was_running == Some(true) && !is_running && has_keyboard() && !is_in_popup() && !was_taken_over() {
            let _ = input.get_untracked().map(|input| input.focus());
        }
        is_running
    });
}
