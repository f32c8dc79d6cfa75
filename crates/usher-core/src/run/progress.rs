//! The state of a run between two actions.

use serde::{Deserialize, Serialize};

use super::{Plan, Step, options::Settings, search::Search};
use crate::{
    Action, Command, ControlName, DecisionRequest, Effect, Fill, Frame, Intent, Keeping, Memory, Mode, Node, Served,
    consequence::{agrees, saves},
    privacy::MIN_ECHO_BYTES,
    words::{is_any, words},
};

/// The decider is told of no more looks than these. The earlier ones led nowhere, and what was opened before them has been left.
const LOOKS_TOLD: usize = 2;
/// "Could you please send" has its verb fourth.
const MAX_WORDS_TO_THE_VERB: usize = 4;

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
    #[serde(default)]
    is_look: bool,
    /// It did more than lead somewhere.
    #[serde(default)]
    is_write: bool,
    #[serde(default)]
    is_grave: bool,
}

/// A run in progress, in a form that can be stored across a page load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    goal: String,
    pub(super) settings: Settings,
    taken: Vec<Taken>,
    /// Its number in the conversation.
    #[serde(default)]
    pub(super) turn: u32,
    #[serde(default)]
    pub(super) search: Search,
    /// With a plan, the decider is not asked.
    #[serde(default)]
    pub(super) plan: Option<Plan>,
    /// The links, tabs and menus that it has passed.
    #[serde(default)]
    pub(super) way: Vec<ControlName>,
    /// The button of a form that it has changed and not saved, and the number of those changes.
    #[serde(default)]
    pub(super) unsaved: Option<(ControlName, usize)>,
    /// What the decider last said that the goal wants kept.
    #[serde(default)]
    pub(super) keeping: Option<Keeping>,
    /// The user has said which row is meant, so the goal is about that one alone.
    #[serde(default)]
    pub(super) was_pointed_out: bool,
    /// The goal is a question, for which the decider is sent the page's captions.
    #[serde(default)]
    pub(super) sends_captions: bool,
    /// It is on its way back to the form of the turn before.
    #[serde(default)]
    pub(super) is_returning: bool,
    #[serde(skip)]
    pub(super) has_opened_a_dialog: bool,
}

impl Progress {
    pub(super) fn new(goal: &str, settings: Settings, turn: u32) -> Self {
        let (taken, search, way) = Default::default();
        Self {
            goal: goal.to_owned(),
            settings,
            taken,
            turn,
            search,
            plan: None,
            way,
            unsaved: None,
            keeping: None,
            was_pointed_out: false,
            sends_captions: false,
            is_returning: false,
            has_opened_a_dialog: false,
        }
    }

    pub(super) fn with_values(mut self, values: Vec<(String, String)>) -> Self {
        self.settings.values = values;
        self
    }

    /// Forgets the looks that have brought it here.
    pub(super) fn start_over(&mut self) {
        (self.taken, self.search, self.is_returning) = Default::default();
    }

    /// What the run is for.
    pub fn goal(&self) -> &str {
        &self.goal
    }

    /// Spells out a goal that leans on the turn before. The field's label is the page's text, and must not add a part to it.
    pub(super) fn aim_at(&mut self, field: &str, row: &str, value: &str) {
        let of_the_row = if row.is_empty() { String::new() } else { format!(" of {row}") };
        let field: Vec<&str> = words(field).take_while(|word| !is_any(word, "and then also plus but to")).collect();
        self.goal = format!("set the {}{of_the_row} to {value}", field.join(" "));
    }

    /// The same for a button of one word, which is to be pressed in another row.
    pub(super) fn aim_again(&mut self, button: &str, row: &str) {
        self.goal = format!("{button} {row}");
    }

    /// Whether nothing but punctuation follows these words in the goal.
    pub(super) fn is_last_part(&self, part: &str) -> bool {
        self.goal.rsplit_once(part).is_some_and(|(_, rest)| !part.is_empty() && words(rest).next().is_none())
    }

    /// The words of the goal that its last step served.
    pub(super) fn last_part(&self) -> &str {
        self.steps().next_back().map_or("", |taken| &taken.step.part)
    }

    pub(super) fn wants_it_sent(&self) -> bool {
        words(&self.goal).take(MAX_WORDS_TO_THE_VERB).any(|word| is_any(word, "send post reply tell"))
    }

    pub(super) fn is_at_limit(&self) -> bool {
        self.steps().count() >= self.settings.max_steps
    }

    fn steps(&self) -> impl DoubleEndedIterator<Item = &Taken> {
        self.taken.iter().filter(|taken| !taken.is_look)
    }

    /// Its steps, without its looks.
    pub(super) fn served(&self) -> impl DoubleEndedIterator<Item = &Served> {
        self.steps().map(|taken| &taken.step)
    }

    pub(super) fn is_fresh(&self) -> bool {
        self.taken.is_empty() && self.search == Search::default()
    }

    /// The control that it has just pressed, if that deletes, pays, sends or the like.
    pub(super) fn last_grave(&self) -> Option<&ControlName> {
        self.taken.last().filter(|last| last.is_grave).map(|last| &last.step.control)
    }

    /// Whether it has filled in a field or turned a switch.
    pub(super) fn has_entered(&self) -> bool {
        self.steps().any(|taken| taken.filled || taken.step.state.is_some())
    }

    pub(super) fn has_just_looked(&self) -> bool {
        self.taken.last().is_some_and(|last| last.is_look)
    }

    pub(super) fn has_just_written(&self) -> bool {
        self.taken.last().is_some_and(|last| last.is_write && !last.is_look)
    }

    /// It stays by a form that it has begun, and by a change whose effect the decider is unsure of.
    pub(super) fn may_search(&self, part: &str) -> bool {
        let part = if part.is_empty() { &self.goal } else { part };
        let serves_it = |taken: &Taken| {
            taken.step.part.is_empty() || taken.step.part.contains(part) || part.contains(&taken.step.part)
        };
        self.settings.max_steps > 1
            && self.unsaved.is_none()
            && !self.steps().any(|taken| taken.is_write && serves_it(taken))
    }

    /// The last action has done nothing but lead to a dialog.
    pub(super) fn note_a_passage(&mut self) {
        self.taken.last_mut().into_iter().for_each(|last| last.is_write = false);
    }

    pub(super) fn forget_last_look(&mut self) {
        // What was opened behind the look is left with it.
        if let Some(at) =
            self.taken.iter().rposition(|taken| taken.is_look || taken.is_write).filter(|at| self.taken[*at].is_look)
        {
            self.taken.truncate(at + 1);
        }
        // A search is a fill and its Enter.
        let Some(look) = self.taken.pop_if(|last| last.is_look) else { return };
        self.taken.pop_if(|last| last.is_look && last.step.control == look.step.control);
    }

    /// What it last entered, if it has done nothing else since but press Enter.
    pub(super) fn last_value(&self) -> Option<&str> {
        let last = self.taken.last()?;
        let same = self.taken.iter().rev().take_while(|taken| taken.step.control == last.step.control);
        same.map(|taken| taken.step.value.as_str()).find(|value| !value.is_empty())
    }

    /// Whether its last step gave this field this very value.
    pub(super) fn has_just_entered(&self, field: &Node, fill: Option<&Fill>) -> bool {
        let is_it = |last: &Taken| {
            !last.is_look && last.step.control == field.into() && fill.and_then(Fill::text) == Some(&last.step.value)
        };
        self.taken.last().is_some_and(|last| !last.step.value.is_empty() && is_it(last))
    }

    /// The words of each part of the goal that it has changed something for.
    pub(super) fn parts_served(&self) -> Vec<String> {
        let served = self.steps().filter(|taken| taken.is_write && !taken.step.part.is_empty());
        let mut parts: Vec<String> = served.map(|taken| taken.step.part.clone()).collect();
        parts.dedup();
        parts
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
        self.steps().any(|taken| {
            taken.element == Some(target.element) || taken.step.control.names(&control) || is_in_its_place(taken)
        })
    }

    /// Whether a value is words of the goal, or an option that was chosen for them.
    pub(super) fn is_the_users(&self, value: &String, field: &Node) -> bool {
        self.goal.contains(value) || (self.settings.only_the_users_words() && field.options.contains(value))
    }

    pub(super) fn record(&mut self, Step { intent: Intent { target, command, .. }, part, is_look, .. }: &Step) {
        let value = match command {
            // The decider has seen these. Any other value is the host's, or was in the field.
            Command::Fill(value) if self.is_the_users(value, target) => value.clone(),
            _ => String::new(),
        };
        let state = target.is_on().filter(|_| *command == Command::Click).map(|was_on| !was_on || target.is_radio());
        // "Save" and "Yes" finish the part before them, whichever the decider was weighing.
        let finishes =
            !target.editable && (saves(target.label()) || agrees(target.label())) && !self.last_part().is_empty();
        let part = if finishes { self.last_part() } else { part }.to_owned();
        self.taken.push(Taken {
            is_grave: target.effect_of(command) >= Effect::Consequential,
            step: Served { value, state, ..Served::new(part, target.into()) },
            filled: matches!(command, Command::Fill(_) | Command::Type(_)),
            element: Some(target.element),
            id: target.id.clone(),
            is_look: *is_look,
            is_write: target.effect_of(command) > Effect::Navigation && !target.to_control().is_search(),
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
        let looks = self.taken.iter().enumerate().filter(|(_, taken)| taken.is_look);
        let forgotten = looks.rev().nth(LOOKS_TOLD).map_or(0, |(at, _)| at + 1);
        let (earlier, later) = self.taken.split_at(forgotten);
        let told: Vec<&Taken> = earlier.iter().filter(|taken| taken.is_write && !taken.is_look).chain(later).collect();
        DecisionRequest {
            mode: Mode::Task,
            action: if is_fill { Action::Fill } else { Action::Click },
            history: told.iter().copied().map(describe).collect(),
            steps: told.iter().map(|taken| taken.step.clone()).collect(),
            visited: self.search.visited.clone(),
            picks: memory.picks().iter().filter(|pick| goal.contains(&pick.part.to_lowercase())).cloned().collect(),
            context: frame.context.clone(),
            can_fill: !is_fill,
            can_write: !is_fill,
            value_names: self.settings.values.iter().map(|(name, _)| name.clone()).collect(),
            ..DecisionRequest::new(self.goal.as_str(), memory.annotate(frame))
        }
    }

    pub(super) fn supplied_values(&self) -> impl Iterator<Item = &str> {
        let supplied = self.settings.value.iter().chain(self.settings.values.iter().map(|(_, value)| value));
        supplied.map(|value| value.trim()).filter(|value| value.len() >= MIN_ECHO_BYTES && !self.goal.contains(value))
    }

    /// An app may echo an entered value in a label, as in "Results for …". It still must not leave.
    pub(super) fn withhold(&self, request: &mut DecisionRequest) {
        if self.taken.iter().any(|taken| taken.filled) {
            request.page_texts_mut().for_each(|text| self.mask_values(text));
        }
        request.mask_particulars();
    }

    /// A control's name as it may be stored.
    pub(super) fn masked(&self, node: &Node) -> ControlName {
        let mut name = ControlName::from(node);
        name.texts_mut().for_each(|text| self.mask_values(text));
        name
    }

    pub(super) fn mask_values(&self, text: &mut String) {
        self.supplied_values().for_each(|value| *text = text.replace(value, "…"));
    }

    /// The run as it may be stored: without the host's values, or any echo of them. One in fill mode cannot be.
    pub fn for_storage(&self) -> Option<Self> {
        let mut stored = Some(self.clone()).filter(|_| self.settings.value.is_none())?;
        for Taken { step, id, .. } in &mut stored.taken {
            step.control.texts_mut().chain([id]).for_each(|text| self.mask_values(text));
        }
        let names = stored
            .way
            .iter_mut()
            .chain(&mut stored.search.visited)
            .chain(stored.unsaved.as_mut().map(|(button, _)| button));
        names.flat_map(ControlName::texts_mut).for_each(|text| self.mask_values(text));
        Some(stored)
    }
}
