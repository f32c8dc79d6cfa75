//! The state of a run between two actions.

use serde::{Deserialize, Serialize};

use super::options::Settings;
use crate::{Action, Command, ControlName, DecisionRequest, Fill, Frame, Memory, Mode, Node, Served};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Taken {
    step: Served,
    filled: bool,
    /// Elements do not outlive the page, so this is not stored.
    #[serde(skip)]
    element: Option<u32>,
    /// Its id in the frame.
    #[serde(default)]
    id: String,
}

/// A run in progress, in a form that can be stored across a page load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    goal: String,
    pub(super) settings: Settings,
    taken: Vec<Taken>,
}

impl Progress {
    pub(super) fn new(goal: &str, settings: Settings) -> Self {
        Self { goal: goal.to_owned(), settings, taken: Vec::new() }
    }

    /// What the run is for.
    pub fn goal(&self) -> &str {
        &self.goal
    }

    pub(super) fn is_at_limit(&self) -> bool {
        self.taken.len() >= self.settings.max_steps
    }

    /// Whether the run has operated this control, under its present name or another.
    pub(super) fn has_operated(&self, target: &Node) -> bool {
        let control = target.to_control();
        // "Watch" may have been replaced by a new "Unwatch" in the same place.
        let is_in_its_place = |Taken { id, step, .. }: &Taken| {
            *id == target.id
                && target.role == "button"
                && step.control.role == "button"
                && step.control.within == target.within
        };
        self.taken.iter().any(|taken| {
            taken.element == Some(target.element) || taken.step.control.names(&control) || is_in_its_place(taken)
        })
    }

    pub(super) fn record(&mut self, target: &Node, command: &Command, part: String) {
        let step = Served { part, control: ControlName::from(&target.to_control()) };
        self.taken.push(Taken {
            step,
            filled: matches!(command, Command::Fill(_) | Command::Type(_)),
            element: Some(target.element),
            id: target.id.clone(),
        });
    }

    /// The command for a chosen control. Values are looked up here, in the browser.
    pub(super) fn command(&self, target: &Node, fill: Option<&Fill>) -> Command {
        let named =
            |name: &str| self.settings.values.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str());
        let value = match fill {
            Some(Fill::Named(name)) => named(name),
            Some(fill) => fill.text(),
            None => self.settings.value.as_deref().filter(|_| target.editable),
        };
        value.map_or(Command::Click, |value| Command::Fill(value.to_owned()))
    }

    pub(super) fn request(&self, frame: &Frame, memory: &Memory) -> DecisionRequest {
        let is_fill = self.settings.value.is_some();
        let describe = |Taken { step, filled, .. }: &Taken| {
            format!("{} {}: {}", if *filled { "Filled" } else { "Invoked" }, step.control.role, step.control.name)
        };
        let goal = self.goal.to_lowercase();
        let mut request = DecisionRequest {
            mode: Mode::Task,
            action: if is_fill { Action::Fill } else { Action::Click },
            history: self.taken.iter().map(describe).collect(),
            steps: self.taken.iter().map(|taken| taken.step.clone()).collect(),
            picks: memory.picks().iter().filter(|pick| goal.contains(&pick.part.to_lowercase())).cloned().collect(),
            context: frame.context.clone(),
            can_fill: !is_fill,
            value_names: self.settings.values.iter().map(|(name, _)| name.clone()).collect(),
            ..DecisionRequest::new(self.goal.as_str(), memory.annotate(frame))
        };
        self.withhold_values(&mut request);
        request.mask_particulars();
        request
    }

    pub(super) fn supplied_values(&self) -> impl Iterator<Item = &str> {
        let supplied = self.settings.value.iter().chain(self.settings.values.iter().map(|(_, value)| value));
        supplied.map(|value| value.trim()).filter(|value| value.len() >= 3 && !self.goal.contains(value))
    }

    /// An app may echo an entered value in a label, as in "Results for …". It still must not leave.
    fn withhold_values(&self, request: &mut DecisionRequest) {
        if self.taken.iter().any(|taken| taken.filled) {
            request.page_texts_mut().for_each(|text| self.mask_values(text));
        }
    }

    fn mask_values(&self, text: &mut String) {
        self.supplied_values().for_each(|value| *text = text.replace(value, "…"));
    }

    /// The run as it may be stored: without the host's values, or any echo of them. One in fill mode cannot be.
    pub fn for_storage(&self) -> Option<Self> {
        let mut stored = Some(self.clone()).filter(|_| self.settings.value.is_none())?;
        for Taken { step, id, .. } in &mut stored.taken {
            step.control.texts_mut().chain([id]).for_each(|text| self.mask_values(text));
        }
        Some(stored)
    }
}
