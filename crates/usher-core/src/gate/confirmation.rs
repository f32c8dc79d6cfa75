//! Which actions wait for the user's yes. Unknown means ask.

use serde::{Deserialize, Serialize};

use crate::{Command, Control, Effect, Node, privacy::mask_particulars};

/// Which actions wait for a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ConfirmPolicy {
    /// Whatever may write, unless it is known to be harmless.
    #[default]
    Consequential,
    /// Everything but navigation.
    EveryWrite,
}

/// Why an action waits for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConfirmReason {
    /// It deletes, pays, sends or the like, or the host marked it.
    Consequential,
    /// It may write, and is not known to be harmless.
    Unknown,
    /// This run has operated the control already.
    Repeat,
    /// The host asks for every write to be confirmed.
    Write,
    /// It would lose something that the user has typed and not saved.
    Draft,
    /// A model wrote the text, and the user has yet to read it.
    Written,
}

/// A question for the user.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Confirmation {
    /// The control.
    pub target: Node,
    /// What would be done to it.
    pub command: Command,
    /// Why the user is asked.
    pub reason: ConfirmReason,
}

impl ConfirmPolicy {
    /// Why an action with this effect needs a yes, unless a model vouches for it.
    pub(super) fn reason(self, effect: Effect) -> Option<ConfirmReason> {
        match (effect, self) {
            (Effect::Navigation, _) | (Effect::Safe, Self::Consequential) => None,
            (Effect::Safe | Effect::Write, Self::EveryWrite) => Some(ConfirmReason::Write),
            (Effect::Write, Self::Consequential) => Some(ConfirmReason::Unknown),
            (Effect::Consequential | Effect::Guarded, _) => Some(ConfirmReason::Consequential),
        }
    }
}

/// What a model is told of an action, to judge whether it is harmless. It holds no typed value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Subject {
    /// The control's role.
    pub role: String,
    /// The control's name.
    pub name: String,
    /// The option that would be chosen.
    pub option: Option<String>,
    /// The name of the view, and of the innermost group around the control.
    pub place: Vec<String>,
}

impl Subject {
    /// The action on a control in the view of this name. A list cannot be judged without the option to choose.
    pub fn new(control: &Control, option: Option<&str>, view: &str) -> Option<Self> {
        let is_a_list = control.editable && (control.role == "combobox" || !control.options.is_empty());
        let option = if is_a_list { Some(option?.to_owned()) } else { None };
        let place = [view].into_iter().chain(control.within.last().map(String::as_str));
        let mut subject = Self {
            role: control.role.clone(),
            name: Some(control.label().to_owned()).filter(|name| !name.is_empty())?,
            option,
            place: place.filter(|name| !name.is_empty()).map(str::to_owned).collect(),
        };
        let texts = subject.place.iter_mut().chain(&mut subject.option).chain([&mut subject.name]);
        texts.for_each(|text| mask_particulars(text, ""));
        Some(subject)
    }

    /// The same for a command. A key cannot be judged by its control's name, which does not say what the key does.
    pub fn of(target: &Node, command: &Command, view: &str) -> Option<Self> {
        let option = match command {
            Command::Key(_) => return None,
            Command::Fill(value) => target.options.iter().find(|option| option.eq_ignore_ascii_case(value.trim())),
            _ => None,
        };
        Self::new(&target.to_control(), option.map(String::as_str), view)
    }
}
