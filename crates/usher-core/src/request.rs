//! What a decider is asked, and the limits on it.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{Control, ControlName, MAX_CANDIDATES, Referent, privacy::mask_particulars, wire::is_default};

/// The most controls in one request.
pub const MAX_CONTROLS: usize = 5_000;
/// The most characters in any one text of a request.
pub const MAX_TEXT_CHARS: usize = 2_000;
/// The most entries in any other list of a request.
pub const MAX_LIST_ENTRIES: usize = 256;

/// Whether the decider may also judge the goal complete.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Choose a control, or say that the whole goal is met.
    Task,
    /// Only choose a control.
    #[default]
    Step,
}

/// What will be done to the chosen control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// It will be clicked.
    #[default]
    Click,
    /// It will be given a value that the decider never sees.
    Fill,
}

/// Where the user is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewContext {
    /// The name of the view, such as "Settings".
    pub view: String,
    /// The name of the outlet that holds it, such as "Main" or "Chat".
    pub location: String,
}

/// A control that served a part of a goal: an earlier step of this run, or a user's remembered pick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Served {
    /// The words of the goal that it served. Empty when that is unknown.
    #[serde(default)]
    pub part: String,
    /// The control.
    pub control: ControlName,
    /// Whether the step left a switch on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<bool>,
    /// What the step entered, if that is an option or words of the goal.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub value: String,
}

impl Served {
    /// `control` served these words of a goal.
    pub fn new(part: String, control: ControlName) -> Self {
        Self { part, control, ..Self::default() }
    }
}

/// One question to a decider: which of these controls serves this goal?
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DecisionRequest {
    /// What to achieve.
    pub goal: String,
    /// The user's original words, when `goal` is one step of a planner's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<String>,
    /// Whether "done" is an allowed answer.
    #[serde(default)]
    pub mode: Mode,
    /// What will be done to the chosen control.
    #[serde(default)]
    pub action: Action,
    /// What the run has done, such as `Invoked link: Settings`.
    #[serde(default)]
    pub history: Vec<String>,
    /// Where the user is.
    #[serde(default)]
    pub context: ViewContext,
    /// The controls on the screen.
    pub controls: Vec<Control>,
    /// The entries of `history` in more detail, when the caller has it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Served>,
    /// What this user picked when the decider was unsure before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub picks: Vec<Served>,
    /// The caller can enter a value that the decision names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub can_fill: bool,
    /// The caller shows a text that a model has written to the user, before it enters it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub can_write: bool,
    /// What the page says beside its controls, line by line. It is sent only where the host allows that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub page_text: Vec<String>,
    /// For a question, the headings of the page's columns and the terms before its figures. No LLM is sent them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub captions: Vec<String>,
    /// The names of the values that the host holds. The values stay with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub value_names: Vec<String>,
    /// The links, tabs and menus that this run has looked behind already.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub visited: Vec<ControlName>,
    /// What "it" would mean.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub referent: Option<Referent>,
    /// What the last turn offered the user to pick from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offered: Vec<ControlName>,
    /// An earlier turn has done something.
    #[serde(default, skip_serializing_if = "is_default")]
    pub can_undo: bool,
    /// An opaque name for the user, under which a model may keep what it has worked out. The server sets it, never the browser.
    #[serde(skip)]
    pub asker: String,
}

/// Why a request is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidRequest {
    /// The goal is blank.
    #[error("the goal is empty")]
    EmptyGoal,
    /// A list is past its limit.
    #[error("`{0}` has more than {1} entries")]
    TooMany(&'static str, usize),
    /// A text is past [`MAX_TEXT_CHARS`].
    #[error("a text in `{0}` is longer than {MAX_TEXT_CHARS} characters")]
    TooLong(&'static str),
    /// Two controls share an id.
    #[error("two controls have the id `{0}`")]
    DuplicateId(String),
}

impl DecisionRequest {
    /// A request in step mode for a control to click.
    pub fn new(goal: impl Into<String>, controls: Vec<Control>) -> Self {
        Self { goal: goal.into(), controls, ..Self::default() }
    }

    /// Whether the decider may choose `control`.
    pub fn is_eligible(&self, control: &Control) -> bool {
        !control.disabled && (self.action == Action::Click || control.editable)
    }

    /// Masks the page's email addresses and long numbers, but for those that the goal itself names.
    pub fn mask_particulars(&mut self) {
        let goal = self.goal.clone();
        self.page_texts_mut().for_each(|text| mask_particulars(text, &goal));
    }

    /// Every text that comes from the page.
    pub(crate) fn page_texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let referent = self.referent.iter_mut().map(|referent| &mut referent.control);
        let controls = self.controls.iter_mut().chain(referent).flat_map(Control::texts_mut);
        let served = self.steps.iter_mut().chain(&mut self.picks);
        let served = served.flat_map(|served| served.control.texts_mut().chain([&mut served.value]));
        let named = self.visited.iter_mut().chain(&mut self.offered).flat_map(ControlName::texts_mut);
        controls
            .chain(served)
            .chain(named)
            .chain(&mut self.history)
            .chain(&mut self.page_text)
            .chain(&mut self.captions)
            .chain([&mut self.context.view])
    }

    /// Checks the request against the stated limits.
    pub fn validate(&self) -> Result<(), InvalidRequest> {
        if self.goal.trim().is_empty() {
            return Err(InvalidRequest::EmptyGoal);
        }
        check_count("controls", self.controls.len(), MAX_CONTROLS)?;
        check_texts("goal", [&self.goal])?;
        check_texts("request", &self.request)?;
        check_texts("context", [&self.context.view, &self.context.location])?;
        check_list("history", &self.history)?;
        check_list("pageText", &self.page_text)?;
        check_list("captions", &self.captions)?;
        check_list("valueNames", &self.value_names)?;
        for (field, list) in [("steps", &self.steps), ("picks", &self.picks)] {
            check_count(field, list.len(), MAX_LIST_ENTRIES)?;
            for Served { part, control, value, .. } in list {
                check_texts(field, [part, value])?;
                check_name(field, control)?;
            }
        }
        for (field, names, limit) in
            [("visited", &self.visited, MAX_LIST_ENTRIES), ("offered", &self.offered, MAX_CANDIDATES)]
        {
            check_count(field, names.len(), limit)?;
            names.iter().try_for_each(|name| check_name(field, name))?;
        }
        let mut ids = HashSet::new();
        if let Some(twin) = self.controls.iter().find(|control| !ids.insert(&control.id)) {
            return Err(InvalidRequest::DuplicateId(twin.id.clone()));
        }
        for control in self.controls.iter().chain(self.referent.iter().map(|referent| &referent.control)) {
            check_texts("controls", [&control.id, &control.role, &control.name, &control.description, &control.hint])?;
            check_list("within", &control.within)?;
            check_list("options", &control.options)?;
            check_list("behind", &control.behind)?;
        }
        Ok(())
    }
}

fn check_name(field: &'static str, name: &ControlName) -> Result<(), InvalidRequest> {
    check_texts(field, [&name.role, &name.name])?;
    check_list(field, &name.within)
}

fn check_count(field: &'static str, count: usize, limit: usize) -> Result<(), InvalidRequest> {
    if count > limit { Err(InvalidRequest::TooMany(field, limit)) } else { Ok(()) }
}

fn check_texts<'a>(field: &'static str, texts: impl IntoIterator<Item = &'a String>) -> Result<(), InvalidRequest> {
    let too_long = |text: &String| text.len() > MAX_TEXT_CHARS && text.chars().nth(MAX_TEXT_CHARS).is_some();
    if texts.into_iter().any(too_long) { Err(InvalidRequest::TooLong(field)) } else { Ok(()) }
}

fn check_list(field: &'static str, list: &[String]) -> Result<(), InvalidRequest> {
    check_count(field, list.len(), MAX_LIST_ENTRIES)?;
    check_texts(field, list)
}
