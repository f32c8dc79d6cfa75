//! One request in the transcript: its steps, its evidence and how it ended.

use leptos::{prelude::*, task::spawn_local};
use usher_core::{ActionError, Reason, RunOutcome};

use super::offers::OfferButton;
use crate::{
    Saved, Text,
    text::Sentence,
    use_usher,
    usher::{Ending, Step, Turn},
};

#[component]
pub(crate) fn Turns() -> impl IntoView {
    let usher = use_usher();
    view! {
        <For each=move || usher.turns.get() key=|turn| turn.number let:turn>
            <TurnView turn/>
        </For>
    }
}

#[component]
fn TurnView(turn: Turn) -> impl IntoView {
    let usher = use_usher();
    let steps = ReadSignal::from(turn.steps.read_only());
    let ending = ReadSignal::from(turn.ending.read_only());
    let said = turn.said.clone();
    let status = move || match ending.get() {
        Some(ending) => view! { <Ended turn=turn.clone() ending/> }.into_any(),
        None => {
            let doing = turn.aim.get().map_or(Text::Working.into(), |name| Text::GoingTo.with([&name]));
            view! { <p class="usher-progress">{usher.say(doing)}</p> }.into_any()
        }
    };
    view! {
        <div class="usher-turn" data-usher-result=move || ending.get().as_ref().map(Ending::as_str)>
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

fn evidence(Step { invoked, observed, saved }: Step) -> impl IntoView {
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
    let number = turn.number;
    let outcome = usher.outcome(number);
    let can_replay = outcome.as_ref().is_some_and(|outcome| !outcome.actions.is_empty());
    let verdict = verdict(&turn, &ending, outcome.as_ref());
    let offers = outcome.map(|outcome| outcome.offers).unwrap_or_default();
    // They last until the next request.
    let standing_offers = move || {
        let is_latest = usher.turns.read().last().is_some_and(|last| last.number == number);
        offers.iter().filter(|_| is_latest).cloned().map(|offer| view! { <OfferButton offer/> }).collect_view()
    };
    view! {
        <p class="usher-verdict">{move || usher.say(verdict.clone())}</p>
        <div class="usher-candidates">{standing_offers}</div>
        {can_replay.then(|| view! { <ReplayButton turn=number/> })}
    }
}

fn verdict(turn: &Turn, ending: &Ending, outcome: Option<&RunOutcome>) -> Sentence {
    let has_acted = turn.is_sequel || !turn.steps.with_untracked(Vec::is_empty);
    let reason = match (ending, outcome.and_then(|outcome| outcome.refusal.as_ref())) {
        (_, Some(ActionError::AwaitingApproval)) => return Text::NeedsApproval.into(),
        (_, Some(ActionError::Forbidden(cause))) => return Text::Forbidden.about(cause),
        (Ending::Failed(cause), _) => return Text::Failed.about(cause),
        (Ending::Stopped(reason), _) => reason,
    };
    Sentence::from(match reason {
        _ if turn.has_failed_save() => Text::SaveFailed,
        Reason::Completed if has_acted => Text::Done,
        Reason::Completed => Text::AlreadyDone,
        Reason::Abstained if outcome.is_some_and(|outcome| outcome.is_foreign) => Text::OnlyEnglish,
        Reason::Abstained if outcome.is_some_and(|outcome| !outcome.offers.is_empty()) => Text::Unsure,
        Reason::Abstained if has_acted => Text::PartlyDone,
        Reason::Abstained => Text::NoWay,
        Reason::Limit => Text::StepLimit,
        Reason::Cancelled => Text::Stopped,
        Reason::Stale => Text::Stale,
        Reason::ConfirmationRequired => Text::NeedsConfirmation,
        Reason::Denied => Text::LeftAlone,
    })
}

/// Does a finished run's steps again, with no model.
#[component]
fn ReplayButton(turn: usize) -> impl IntoView {
    let usher = use_usher();
    let report = RwSignal::new(None::<Sentence>);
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
        <p class="usher-replay">
            <button type="button" class="usher-link" disabled=usher.is_running() on:click=start>{usher.text(Text::Replay)}</button>
            <span>{move || report.get().map(|report| usher.say(report))}</span>
        </p>
    }
}
