//! What each run did, with its three kinds of evidence kept apart.

use leptos::prelude::*;
use usher_core::{Command, Effect, FrameDiff, LogEntry, Node, Reason, RunError, RunOutcome};

use crate::{Text, text::Sentence};

/// The host's answer to whether an action reached its store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Saved {
    /// The store holds the change.
    Yes,
    /// It does not. The run stops there.
    No,
    /// The action saves nothing, or the host cannot tell.
    #[default]
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub invoked: Sentence,
    /// `None` until the page has settled.
    pub observed: Option<Sentence>,
    pub saved: Saved,
    /// It did more than lead somewhere.
    pub is_a_change: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    Stopped(Reason),
    Failed(String),
    /// It ended before this page was loaded.
    Earlier {
        result: String,
        verdict: String,
    },
}

impl Ending {
    pub fn result(&self) -> String {
        match self {
            Self::Stopped(reason) => reason.as_str(),
            Self::Failed(_) => "error",
            Self::Earlier { result, .. } => result,
        }
        .to_owned()
    }
}

/// One request and its run.
#[derive(Clone)]
pub(crate) struct Turn {
    pub number: usize,
    pub said: String,
    /// It goes on from steps that an earlier page or turn took.
    pub is_sequel: bool,
    /// The control that the run is about to operate.
    pub aim: ArcRwSignal<Option<String>>,
    pub steps: ArcRwSignal<Vec<Step>>,
    pub ending: ArcRwSignal<Option<Ending>>,
    /// The number by which its changes can be undone, for as long as they can.
    pub undo: ArcRwSignal<Option<u32>>,
    pub taken_over: ArcRwSignal<bool>,
}

impl Turn {
    /// The number of a page's first turn. Those before it are from earlier pages.
    pub const FIRST: usize = 100;

    pub fn new(number: usize, said: String, is_sequel: bool) -> Self {
        let (aim, steps, ending, undo, taken_over) = Default::default();
        Self { number, said, is_sequel, aim, steps, ending, undo, taken_over }
    }

    /// Only the first ending counts.
    pub fn end(&self, result: &Result<RunOutcome, RunError>) {
        let new = result
            .as_ref()
            .map_or_else(|error| Ending::Failed(error.to_string()), |outcome| Ending::Stopped(outcome.reason));
        self.ending.try_maybe_update(|ending| (ending.is_none(), _ = ending.get_or_insert(new)));
    }

    pub fn was_taken_over(&self) -> bool {
        self.taken_over.get_untracked()
    }

    pub fn has_acted(&self) -> bool {
        self.is_sequel || !self.steps.with_untracked(Vec::is_empty)
    }

    pub fn has_changed_something(&self) -> bool {
        self.is_sequel || self.steps.with_untracked(|steps| steps.iter().any(|step| step.is_a_change))
    }

    pub fn has_failed_save(&self) -> bool {
        self.steps.with_untracked(|steps| steps.iter().any(|step| step.saved == Saved::No))
    }
}

impl Step {
    /// A value is shown only if the user said it in `goal`, or it is an option. Any other may be the host's.
    pub fn invoked(action: &LogEntry, goal: &str) -> Self {
        let target = action.target.clone().unwrap_or_default();
        let namesakes = action
            .frame_before
            .iter()
            .flat_map(|frame| frame.interactive())
            .filter(|node| node.label() == target.label());
        let name = match target.within.last().filter(|_| namesakes.count() > 1) {
            Some(row) => &format!("{} ({row})", target.label()),
            None => target.label(),
        };
        let is_told = |value: &String| {
            !value.is_empty()
                && (goal.contains(value)
                    || target.options.contains(value)
                    || target.role == "slider"
                    || target.role == "spinbutton")
        };
        let invoked = match (&action.command, target.is_on()) {
            (Command::Fill(value), _) if is_told(value) => Text::SetTo.with([name, value]),
            (Command::Fill(_) | Command::Type(_), _) => Text::Filled.with([name]),
            (Command::Key(key), _) => Text::PressedKey.with([name, key]),
            (_, Some(_)) if target.role.ends_with("radio") => Text::Chose.with([name]),
            (_, Some(was_on)) => if was_on { Text::TurnedOff } else { Text::TurnedOn }.with([name]),
            (_, None) if target.href.is_some() => Text::Opened.with([name]),
            (_, None) => Text::Pressed.with([name]),
        };
        let is_a_change = target.effect_of(&action.command) > Effect::Navigation && !target.to_control().is_search();
        Self { invoked, observed: None, saved: Saved::Unknown, is_a_change }
    }

    pub fn settle(&mut self, action: &LogEntry, saved: Saved) {
        self.saved = saved;
        self.observed = action.observed().map(|diff| summary(action, &diff));
    }
}

/// The most telling change.
fn summary(action: &LogEntry, diff: &FrameDiff) -> Sentence {
    let alert = diff.added.iter().find(|node| node.role == "alert").map(|alert| Text::PageSays.with([&alert.name]));
    let view = diff.view.as_ref().map(|view| Text::ViewShows.with([view]));
    let is_target = |node: &Node| action.target.as_ref().is_some_and(|target| target.element == node.element);
    let toggled =
        diff.changed.iter().find(|change| is_target(&change.after) && change.before.state != change.after.state);
    let state = toggled.and_then(|change| match change.after.state.words().pop()? {
        "on" => Some(Text::NowOn.into()),
        "off" => Some(Text::NowOff.into()),
        "open" => Some(Text::NowOpen.into()),
        "closed" => Some(Text::NowClosed.into()),
        "selected" | "current" => Some(Text::NowSelected.into()),
        _ => None,
    });
    let location = action
        .frame_before
        .as_ref()
        .zip(action.frame_after.as_ref())
        .filter(|(before, after)| before.context.location != after.context.location);
    let location = location.map(|(_, after)| Text::ViewMoved.with([&after.context.location]));
    alert.or(view).or(state).or(location).unwrap_or_else(|| {
        match (diff.added.len(), diff.removed.len(), &action.command) {
            (.., Command::Fill(_)) => Text::TookValue,
            _ if diff.is_empty() => Text::NothingChanged,
            (1.., 0, _) => Text::Appeared,
            (0, 1.., _) => Text::Disappeared,
            _ => Text::PageChanged,
        }
        .into()
    })
}
