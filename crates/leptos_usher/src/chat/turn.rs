//! One request in the transcript: its steps, its evidence and how it ended.

use leptos::{prelude::*, task::spawn_local};
use usher_core::{Reason, Remark, RunOptions, Start};
use web_sys::HtmlElement;

use super::{
    lessons::Lessons,
    offers::{Offers, outline},
    remote::float_when_hidden,
};
use crate::{
    Saved, Text,
    text::Sentence,
    use_usher,
    usher::{Ending, Step, Turn},
};

/// The turns and the lessons, for the element `list` in a chat.
pub(crate) fn transcript(list: &HtmlElement) -> impl IntoView + use<> {
    let usher = use_usher();
    list.closest(".usher-chat").into_iter().flatten().for_each(|chat| float_when_hidden(usher, chat));
    view! {
        <For each=move || usher.turns.get() key=|turn| turn.number let:turn>
            <TurnView turn/>
        </For>
        <Lessons/>
    }
}

#[component]
fn TurnView(turn: Turn) -> impl IntoView {
    let usher = use_usher();
    let steps = ReadSignal::from(turn.steps.read_only());
    let ending = ReadSignal::from(turn.ending.read_only());
    let (said, is_earlier) = (turn.said.clone(), turn.number < Turn::FIRST);
    let status = move || match ending.get() {
        Some(ending) => view! { <Ended turn=turn.clone() ending/> }.into_any(),
        None => {
            let doing = turn.aim.get().map_or(Text::Working.into(), |name| Text::GoingTo.with([&name]));
            view! { <p class="usher-progress">{usher.say(doing)}</p> }.into_any()
        }
    };
    view! {
        <div class="usher-turn" class:usher-earlier=is_earlier data-usher-result=move || ending.get().as_ref().map(Ending::result)>
            <p class="usher-said">{said}</p>
            <div class="usher-reply">
                <div class="usher-steps">
                    // Steps are only ever added. Each is kept, so that a screen reader does not read it again.
                    <For each=move || 0..steps.read().len() key=|place| *place let:place>
                        <dl class="usher-step">{move || steps.read().get(place).cloned().map(evidence)}</dl>
                    </For>
                </div>
                <div class="usher-status">{status}</div>
            </div>
        </div>
    }
}

fn evidence(Step { invoked, observed, saved, .. }: Step) -> impl IntoView {
    let usher = use_usher();
    let saved = match saved {
        Saved::Yes => Some(("saved", Text::Saved, Text::Stored.into())),
        Saved::No => Some(("unsaved", Text::Unsaved, Text::NotStored.into())),
        Saved::Unknown => None,
    };
    let lines =
        [Some(("invoked", Text::Invoked, invoked)), observed.map(|text| ("observed", Text::Observed, text)), saved];
    let line = |(kind, title, text): (&'static str, Text, Sentence)| {
        view! { <div data-usher-evidence=kind><dt>{usher.say(title)}</dt><dd>{usher.say(text)}</dd></div> }
    };
    lines.into_iter().flatten().map(line).collect_view()
}

#[component]
fn Ended(turn: Turn, ending: Ending) -> impl IntoView {
    let usher = use_usher();
    let (number, said, outcome) = (turn.number, turn.said.clone(), usher.outcome(turn.number));
    let can_replay =
        outcome.as_ref().is_some_and(|outcome| outcome.reason != Reason::Answered && !outcome.actions.is_empty());
    let (was_taken_over, is_sequel) = (turn.was_taken_over(), turn.is_sequel);
    // What it offers lasts until the next request.
    let is_latest = Memo::new(move |_| usher.turns.read().last().is_some_and(|last| last.number == number));
    let standing = move || {
        let outcome = is_latest.get().then(|| usher.outcome(number))??;
        if let Some(Remark::Answer(answer)) = &outcome.remark {
            answer
                .control
                .iter()
                .filter_map(|handle| usher.element(handle))
                .for_each(|control| outline(control, RwSignal::new(true)));
        }
        let is_teachable = !is_sequel
            && outcome.reason == Reason::Abstained
            && matches!(outcome.remark, None | Some(Remark::Partial { .. } | Remark::NotFound(_)));
        let go_on = outcome.rest.filter(|_| was_taken_over).map(|rest| {
            let go_on =
                move |_| usher.start_soon(usher.say(Text::GoOn), Start::Resume(rest.clone()), usher.chat_options());
            view! { <button type="button" class="usher-button" on:click=go_on>{usher.text(Text::GoOn)}</button> }
        });
        let request = said.clone();
        let show_me = move |_| {
            let request = request.clone();
            spawn_local(async move { _ = usher.begin_lesson(&request).await });
        };
        let is_hidden = move || !is_teachable || usher.being_shown.read().is_some();
        Some(view! {
            <Show when=move || !usher.is_floating.get()><Offers turn=number/></Show>
            {go_on}
            <button type="button" class="usher-button" hidden=is_hidden on:click=show_me>{usher.text(Text::ShowMe)}</button>
        })
    };
    let undo = ReadSignal::from(turn.undo.read_only());
    let undo_button = move |turn: u32| {
        let undo = move |_| usher.start_soon(usher.say(Text::Undo), Start::Undo(turn), RunOptions::default());
        view! { <button type="button" class="usher-link" disabled=usher.is_running() on:click=undo>{usher.text(Text::Undo)}</button> }
    };
    view! {
        <p class="usher-verdict">{move || usher.verdict(&turn, &ending)}</p>
        {standing}
        <p class="usher-replay">
            {move || undo.get().map(undo_button)}
            {can_replay.then(|| view! { <ReplayButton turn=number/> })}
        </p>
    }
}

/// Does a finished run's steps again, with no model.
#[component]
fn ReplayButton(turn: usize) -> impl IntoView {
    let usher = use_usher();
    let report = RwSignal::new(None::<Sentence>);
    Effect::new(move || {
        usher.turns.track();
        report.set(None);
    });
    let replay = async move || {
        let Some(outcome) = usher.outcome(turn) else { return Text::ReplayTooOld.into() };
        match usher.replay(&outcome.actions).await.map(|replay| replay.map(|replay| replay.stopped)) {
            Ok(Some(None)) => Text::Replayed.into(),
            Ok(Some(Some(stop))) => Text::ReplayStopped.with([&(stop.step + 1).to_string()]).english(&stop.reason),
            Ok(None) => Text::Stopped.into(),
            Err(error) => Text::Failed.about(&error.to_string()),
        }
    };
    let start = move |_| spawn_local(async move { _ = report.try_set(Some(replay().await)) });
    view! {
        <button type="button" class="usher-link" disabled=usher.is_running() on:click=start>{usher.text(Text::Replay)}</button>
        <span>{move || report.get().map(|report| usher.say(report))}</span>
    }
}
