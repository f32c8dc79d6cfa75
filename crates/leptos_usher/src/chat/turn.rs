//! One request in the transcript: its steps, its evidence and how it ended.

use leptos::{prelude::*, task::spawn_local};
use usher_core::{ActionError, Reason};

use super::offers::Offers;
use crate::{
    Saved, use_usher,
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
            let doing = move || aim.get().map_or("Working…".to_owned(), |name| format!("Going to “{name}”…"));
            view! { <p class="usher-progress">{doing}</p> }.into_any()
        }
        Some(ending) => {
            let (offers, refusal) =
                usher.outcome(number).map(|outcome| (outcome.offers, outcome.refusal)).unwrap_or_default();
            view! {
                <p class="usher-verdict">{verdict(&turn, &ending, !offers.is_empty(), refusal)}</p>
                <Offers number offers/>
                {(!steps.with_untracked(Vec::is_empty) && matches!(ending, Ending::Stopped(_))).then(|| view! { <ReplayButton number/> })}
            }
            .into_any()
        }
    };
    view! {
        <div class="usher-turn" data-usher-result=result>
            <p class="usher-said">{said}</p>
            <div class="usher-reply">
                <For each=move || 0..steps.with(Vec::len) key=|place| *place let:place>
                    {move || steps.with(|steps| steps.get(place).cloned().map(evidence))}
                </For>
                {status}
            </div>
        </div>
    }
}

fn evidence(Step { invoked, observed, saved }: Step) -> impl IntoView {
    let line = |kind: &'static str, title: &'static str, text: String| view! { <div data-usher-evidence=kind><dt>{title}</dt><dd>{text}</dd></div> };
    let saved = match saved {
        Saved::Yes => Some(line("saved", "Saved", "The app has stored it".to_owned())),
        Saved::No => Some(line("unsaved", "Failed", "The app did not store it".to_owned())),
        Saved::Unknown => None,
    };
    view! { <dl class="usher-step">{line("invoked", "Invoked", invoked)} {observed.map(|text| line("observed", "Observed", text))} {saved}</dl> }
}

fn verdict(turn: &Turn, ending: &Ending, has_offers: bool, refusal: Option<ActionError>) -> String {
    match refusal {
        Some(ActionError::AwaitingApproval) => {
            return "That needs someone else’s approval. I have asked, and it will run here if they give it."
                .to_owned();
        }
        Some(ActionError::Forbidden(reason)) => return format!("I may not do that: {reason}."),
        _ => {}
    }
    let has_acted = turn.is_sequel || !turn.steps.with_untracked(Vec::is_empty);
    match ending {
        Ending::Failed(cause) => return format!("That did not work: {cause}."),
        _ if turn.has_failed_save() => "The change did not go through, so I stopped.",
        Ending::Stopped(Reason::Completed) if has_acted => "Done.",
        Ending::Stopped(Reason::Completed) => "It is already that way, so I changed nothing.",
        Ending::Stopped(Reason::Abstained) if has_offers => "I am not sure. Did you mean one of these?",
        Ending::Stopped(Reason::Abstained) if has_acted => "I got this far, and cannot tell whether that is all of it.",
        Ending::Stopped(Reason::Abstained) => "I found no way to do that here.",
        Ending::Stopped(Reason::Limit) => "I reached the limit of steps for one request.",
        Ending::Stopped(Reason::Cancelled) => "Stopped.",
        Ending::Stopped(Reason::Stale) => "The page changed under me, so I stopped. Ask again to go on.",
        Ending::Stopped(Reason::ConfirmationRequired) => "That needs your confirmation.",
        Ending::Stopped(Reason::Denied) => "All right, I left that alone.",
    }
    .to_owned()
}

/// Does a finished run's steps again, with no model.
#[component]
fn ReplayButton(number: usize) -> impl IntoView {
    let (usher, report) = (use_usher(), RwSignal::new(String::new()));
    let is_running = usher.is_running();
    let replay = async move || {
        let Some(outcome) = usher.outcome(number) else { return "This run is too far back to replay.".to_owned() };
        match usher.replay(&outcome.actions).await.map(|replay| replay.map(|replay| replay.stopped)) {
            Ok(Some(None)) => "Replayed every step.".to_owned(),
            Ok(Some(Some(stop))) => format!("The replay stopped at step {}: {}.", stop.step + 1, stop.reason),
            Ok(None) => "Stopped.".to_owned(),
            Err(error) => format!("That did not work: {error}."),
        }
    };
    let start = move |_| spawn_local(async move { _ = report.try_set(replay().await) });
    view! {
        <p class="usher-replay">
            <button type="button" class="usher-link" disabled=is_running on:click=start>"Replay"</button>
            <span>{report}</span>
        </p>
    }
}
