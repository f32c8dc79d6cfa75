//! One request in the transcript: its steps, its evidence and how it ended.

use leptos::{prelude::*, task::spawn_local};
use usher_core::{ActionError, Reason};

use super::offers::Offers;
use crate::{
    Saved, Text, Usher,
    text::Sentence,
    use_usher,
    usher::{Ending, Step, Turn},
};

#[component]
pub(super) fn TurnView(turn: Turn) -> impl IntoView {
    let Turn { number, said, aim, steps, ending, .. } = turn.clone();
    let (aim, steps, ending) = (RwSignal::from(aim), RwSignal::from(steps), RwSignal::from(ending));
    let usher = use_usher();
    let result = move || {
        ending.get().map(|ending| match ending {
            Ending::Stopped(reason) => reason.as_str(),
            Ending::Failed(_) => "error",
        })
    };
    let status = move || match ending.get() {
        None => {
            let doing = move || usher.say(aim.get().map_or(Text::Working.into(), |name| Text::GoingTo.with([&name])));
            view! { <p class="usher-progress">{doing}</p> }.into_any()
        }
        Some(ending) => {
            let outcome = usher.outcome(number);
            let can_replay = outcome.as_ref().is_some_and(|outcome| !outcome.actions.is_empty());
            let (offers, refusal) = outcome.map(|outcome| (outcome.offers, outcome.refusal)).unwrap_or_default();
            let verdict = verdict(&turn, &ending, !offers.is_empty(), refusal);
            view! {
                <p class="usher-verdict">{move || usher.say(verdict.clone())}</p>
                <Offers number offers/>
                {can_replay.then(|| view! { <ReplayButton number/> })}
            }
            .into_any()
        }
    };
    view! {
        <div class="usher-turn" data-usher-result=result>
            <p class="usher-said">{said}</p>
            <div class="usher-reply">
                <For each=move || 0..steps.with(Vec::len) key=|place| *place let:place>
                    {move || steps.with(|steps| steps.get(place).cloned().map(|step| evidence(usher, step)))}
                </For>
                {status}
            </div>
        </div>
    }
    .into_any()
}

fn evidence(usher: Usher, Step { invoked, observed, saved }: Step) -> impl IntoView {
    let line = |kind: &'static str, title: Text, text: Sentence| view! { <div data-usher-evidence=kind><dt>{usher.say(title)}</dt><dd>{usher.say(text)}</dd></div> };
    let saved = match saved {
        Saved::Yes => Some(line("saved", Text::Saved, Text::Stored.into())),
        Saved::No => Some(line("unsaved", Text::Unsaved, Text::NotStored.into())),
        Saved::Unknown => None,
    };
    view! { <dl class="usher-step">{line("invoked", Text::Invoked, invoked)} {observed.map(|text| line("observed", Text::Observed, text))} {saved}</dl> }
}

fn verdict(turn: &Turn, ending: &Ending, has_offers: bool, refusal: Option<ActionError>) -> Sentence {
    let has_acted = turn.is_sequel || !turn.steps.with_untracked(Vec::is_empty);
    let reason = match (ending, refusal) {
        (_, Some(ActionError::AwaitingApproval)) => return Text::NeedsApproval.into(),
        (_, Some(ActionError::Forbidden(cause))) => return Text::Forbidden.with([&cause]),
        (Ending::Failed(cause), _) => return Text::Failed.with([cause]),
        (Ending::Stopped(reason), _) => reason,
    };
    Sentence::from(match reason {
        _ if turn.has_failed_save() => Text::SaveFailed,
        Reason::Completed if has_acted => Text::Done,
        Reason::Completed => Text::AlreadyDone,
        Reason::Abstained if has_offers => Text::Unsure,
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
fn ReplayButton(number: usize) -> impl IntoView {
    let (usher, report) = (use_usher(), RwSignal::new(None::<Sentence>));
    let is_running = usher.is_running();
    let replay = async move || {
        let Some(outcome) = usher.outcome(number) else { return Text::ReplayTooOld.into() };
        match usher.replay(&outcome.actions).await.map(|replay| replay.map(|replay| replay.stopped)) {
            Ok(Some(None)) => Text::Replayed.into(),
            Ok(Some(Some(stop))) => Text::ReplayStopped.with([&(stop.step + 1).to_string(), &stop.reason]),
            Ok(None) => Text::Stopped.into(),
            Err(error) => Text::Failed.with([&error.to_string()]),
        }
    };
    let start = move |_| spawn_local(async move { _ = report.try_set(Some(replay().await)) });
    view! {
        <p class="usher-replay">
            <button type="button" class="usher-link" disabled=is_running on:click=start>{usher.text(Text::Replay)}</button>
            <span>{move || report.get().map(|report| usher.say(report))}</span>
        </p>
    }
}
