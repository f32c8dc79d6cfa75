//! What each run did, with its three kinds of evidence kept apart.

use leptos::prelude::*;
use usher_core::{Command, FrameDiff, LogEntry, Node, Reason};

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
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    Stopped(Reason),
    Failed(String),
}

impl Ending {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Stopped(reason) => reason.as_str(),
            Self::Failed(_) => "error",
        }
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
}

impl Turn {
    pub fn new(number: usize, said: String, is_sequel: bool) -> Self {
        Self { number, said, is_sequel, aim: Default::default(), steps: Default::default(), ending: Default::default() }
    }

    pub fn has_failed_save(&self) -> bool {
        self.steps.with_untracked(|steps| steps.iter().any(|step| step.saved == Saved::No))
    }
}

impl Step {
    pub fn invoked(action: &LogEntry) -> Self {
        let name = action.target.as_ref().map_or("", Node::label);
        let invoked = match &action.command {
            Command::Fill(_) | Command::Type(_) => Text::Filled.with([name]),
            Command::Key(key) => Text::PressedKey.with([name, key]),
            Command::Click | Command::Focus => Text::Pressed.with([name]),
        };
        Self { invoked, observed: None, saved: Saved::Unknown }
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
