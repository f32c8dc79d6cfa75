//! A control as a decider sees it.

use serde::{Deserialize, Serialize};

use crate::{Node, wire::is_default};

/// One thing on the page that a person can operate. It never holds a field's value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    /// A handle that means this control and never another.
    pub id: String,
    /// The ARIA role.
    pub role: String,
    /// The accessible name. Empty when the control has none.
    #[serde(default)]
    pub name: String,
    /// The accessible description.
    #[serde(default)]
    pub description: String,
    /// Shown, but not usable now.
    #[serde(default)]
    pub disabled: bool,
    /// Takes a value.
    #[serde(default)]
    pub editable: bool,
    /// The state of a checkbox, radio or switch. `None` when it is mixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    /// Whether what it opens is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<bool>,
    /// The state of a tab or an option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<bool>,
    /// The state of a toggle button.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pressed: Option<bool>,
    /// Whether it stands for the current page or step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<bool>,
    /// The names of its enclosing landmarks, dialogs, groups and rows, outermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<String>,
    /// What an unnamed control seems to be, or the text on a field that is named otherwise.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hint: String,
    /// The role or the hint is a guess, not something the page declares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guessed: bool,
    /// The labels of a select's options, without saying which one is chosen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// The names of controls that are known to lie behind this link, tab or menu.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub behind: Vec<String>,
}

impl Control {
    /// An enabled control with no state.
    pub fn new(id: impl Into<String>, role: impl Into<String>, name: impl Into<String>) -> Self {
        Self { id: id.into(), role: role.into(), name: name.into(), ..Self::default() }
    }

    /// What to call the control: its name, or else its hint.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.hint } else { &self.name }
    }

    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let Self { name, description, hint, within, behind, options, .. } = self;
        [name, description, hint].into_iter().chain(within).chain(behind).chain(options)
    }

    /// Whether it is a field for searching, which a person finishes with Enter.
    pub fn is_search(&self) -> bool {
        // "Filter name" is what a saved filter is called.
        let searches = |label: String| match label.split_once(' ').unwrap_or((&label, "")) {
            ("filter", rest) => rest.is_empty() || rest.starts_with("by ") || rest.ends_with(['…', '.']),
            ("find", rest) => rest.starts_with("a ") || rest.starts_with("an ") || rest.ends_with(['…', '.']),
            (first, _) => first.trim_end_matches(['…', '.']) == "search",
        };
        let takes_text =
            self.editable && self.options.is_empty() && !matches!(self.role.as_str(), "slider" | "spinbutton");
        self.role == "searchbox" || (takes_text && searches(self.label().to_lowercase()))
    }
}

/// Names a control in a way that outlives its handle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ControlName {
    /// The ARIA role.
    pub role: String,
    /// The control's name, or else its hint.
    pub name: String,
    /// The names of what encloses it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<String>,
}

impl ControlName {
    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.within.iter_mut().chain([&mut self.name])
    }

    /// Whether `control` goes by this name.
    pub fn names(&self, control: &Control) -> bool {
        self.role == control.role && self.name == control.label() && self.within == control.within
    }
}

impl From<&Control> for ControlName {
    fn from(control: &Control) -> Self {
        Self { role: control.role.clone(), name: control.label().to_owned(), within: control.within.clone() }
    }
}

impl From<&Node> for ControlName {
    fn from(node: &Node) -> Self {
        Self { role: node.role.clone(), name: node.label().to_owned(), within: node.within.clone() }
    }
}
