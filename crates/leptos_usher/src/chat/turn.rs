//! One request in the transcript: its steps, its evidence and how it ended.

use leptos::{prelude::*, task::spawn_local};
use usher_core::{ActionError, Reason};

use super::offers::offers_view;
use crate::{
    Saved, Text, Usher,
    tag::{Tag, button, set, tag},
    text::Sentence,
    usher::{Ending, Step, Turn},
};

pub(super) fn turn_view(usher: Usher, turn: Turn) -> Tag {
    let (view, ending) = (tag("div", "usher-turn").child(tag("p", "usher-said").text(&turn.said)), turn.ending.clone());
    let reply = tag("div", "usher-reply").child(steps_view(usher, &turn)).child(status_view(usher, turn));
    view.child(reply).watch(move |view| set(view, "data-usher-result", ending.get().as_ref().map(Ending::as_str)))
}

/// Only a step whose words have changed is replaced, so that a screen reader does not read the others again.
fn steps_view(usher: Usher, turn: &Turn) -> Tag {
    let steps = turn.steps.clone();
    tag("div", "usher-steps").watch(move |list| {
        let mut drawn = list.first_element_child();
        for Tag(step) in steps.get().into_iter().map(|step| step_view(usher, step)) {
            let next = drawn.as_ref().and_then(|drawn| drawn.next_element_sibling());
            // Neither call can fail for an element that has just been made.
            match std::mem::replace(&mut drawn, next) {
                Some(old) if old.is_equal_node(Some(&step)) => {}
                Some(old) => _ = old.replace_with_with_node_1(&step),
                None => _ = list.append_child(&step),
            }
        }
    })
}

fn step_view(usher: Usher, Step { invoked, observed, saved }: Step) -> Tag {
    let saved = match saved {
        Saved::Yes => Some(("saved", Text::Saved, Text::Stored.into())),
        Saved::No => Some(("unsaved", Text::Unsaved, Text::NotStored.into())),
        Saved::Unknown => None,
    };
    let lines =
        [Some(("invoked", Text::Invoked, invoked)), observed.map(|text| ("observed", Text::Observed, text)), saved];
    lines.into_iter().flatten().fold(tag("dl", "usher-step"), |list, (kind, title, text)| {
        let line = tag("div", "").attribute("data-usher-evidence", kind);
        list.child(line.child(tag("dt", "").text(&usher.say(title))).child(tag("dd", "").text(&usher.say(text))))
    })
}

fn status_view(usher: Usher, turn: Turn) -> Tag {
    tag("div", "usher-status").redraw(move |status| {
        let Some(ending) = turn.ending.get() else {
            let doing = turn.aim.get().map_or(Text::Working.into(), |name| Text::GoingTo.with([&name]));
            return status.child(tag("p", "usher-progress").text(&usher.say(doing)));
        };
        let outcome = usher.outcome(turn.number);
        let can_replay = outcome.as_ref().is_some_and(|outcome| !outcome.actions.is_empty());
        let (offers, refusal) = outcome.map(|outcome| (outcome.offers, outcome.refusal)).unwrap_or_default();
        let verdict = usher.say(verdict(&turn, &ending, !offers.is_empty(), refusal));
        let status =
            status.child(tag("p", "usher-verdict").text(&verdict)).child(offers_view(usher, turn.number, offers));
        if can_replay { status.child(replay_view(usher, turn.number)) } else { status }
    })
}

fn verdict(turn: &Turn, ending: &Ending, has_offers: bool, refusal: Option<ActionError>) -> Sentence {
    let has_acted = turn.is_sequel || !turn.steps.with_untracked(Vec::is_empty);
    let reason = match (ending, refusal) {
        (_, Some(ActionError::AwaitingApproval)) => return Text::NeedsApproval.into(),
        (_, Some(ActionError::Forbidden(cause))) => return Text::Forbidden.about(&cause),
        (Ending::Failed(cause), _) => return Text::Failed.about(cause),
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
fn replay_view(usher: Usher, turn: usize) -> Tag {
    let (report, is_running) = (RwSignal::new(None::<Sentence>), usher.is_running());
    let replay = async move || {
        let Some(outcome) = usher.outcome(turn) else { return Text::ReplayTooOld.into() };
        match usher.replay(&outcome.actions).await.map(|replay| replay.map(|replay| replay.stopped)) {
            Ok(Some(None)) => Text::Replayed.into(),
            Ok(Some(Some(stop))) => Text::ReplayStopped.with([&(stop.step + 1).to_string()]).english(&stop.reason),
            Ok(None) => Text::Stopped.into(),
            Err(error) => Text::Failed.about(&error.to_string()),
        }
    };
    let start = button("usher-link")
        .text(&usher.say(Text::Replay))
        .on("click", move |_| spawn_local(async move { _ = report.try_set(Some(replay().await)) }))
        .watch(move |button| set(button, "disabled", is_running.get().then_some("")));
    let said = move |span: Tag| span.text(&report.get().map(|report| usher.say(report)).unwrap_or_default());
    tag("p", "usher-replay").child(start).child(tag("span", "").redraw(said))
}
