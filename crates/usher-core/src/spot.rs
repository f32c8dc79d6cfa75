//! Finds a control again in a later turn, after a reload or on a changed layout.

use serde::{Deserialize, Serialize};

use crate::{
    ControlName, Frame, Node,
    memory::key_of,
    words::{mentions, words},
};

/// The screen and the record that a control was seen on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pin {
    pub place: String,
    pub landmark: Option<String>,
    key: Option<String>,
    record: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub control: ControlName,
    /// Without one, any screen will do, and only the innermost of the control's `within` counts.
    pub pin: Option<Pin>,
    /// The links, tabs and menus that led to it.
    pub way: Vec<ControlName>,
    /// What had been pressed before, which may have opened the dialog that it is in.
    #[serde(default)]
    pub after: Vec<String>,
    /// It is not this control that is wanted, but the one like it that these words name.
    #[serde(default)]
    pub instead: Option<String>,
}

pub(crate) enum Sighting<'a> {
    One(&'a Node),
    Several,
    None,
}

impl<'a> Sighting<'a> {
    pub fn one(self) -> Option<&'a Node> {
        if let Self::One(node) = self { Some(node) } else { None }
    }
}

impl Spot {
    pub fn of(node: &Node, frame: &Frame, landmark: Option<String>, way: Vec<ControlName>) -> Self {
        let pin = Pin { place: key_of(&frame.route), landmark, key: node.key.clone(), record: node.record };
        Self { control: node.into(), pin: Some(pin), way, ..Self::default() }
    }

    /// A name on this screen that is no control's.
    pub fn on(control: ControlName, frame: &Frame) -> Self {
        let pin = Pin { place: key_of(&frame.route), landmark: None, key: None, record: 0 };
        Self { control, pin: Some(pin), ..Self::default() }
    }

    pub fn is_on(&self, frame: &Frame) -> bool {
        self.pin.as_ref().is_none_or(|pin| pin.place == key_of(&frame.route))
    }

    pub fn find<'a>(&self, frame: &'a Frame) -> Sighting<'a> {
        let mut fitting: Vec<&Node> = match &self.instead {
            Some(wanted) => frame.interactive().filter(self.is_like_it(wanted)).collect(),
            None => frame.interactive().filter(|node| self.fits(node)).collect(),
        };
        if fitting.iter().any(|node| node.role == self.control.role) {
            fitting.retain(|node| node.role == self.control.role);
        }
        match fitting[..] {
            _ if !self.is_on(frame) => Sighting::None,
            [] => Sighting::None,
            [first, ref others @ ..] if others.iter().all(|other| other.href.is_some() && other.href == first.href) => {
                Sighting::One(first)
            }
            _ => Sighting::Several,
        }
    }

    /// The test for a control that `wanted` names, beside this one or with its deed in another row.
    fn is_like_it(&self, wanted: &str) -> impl Fn(&&Node) -> bool {
        let ControlName { role, name, within } = &self.control;
        let own = deed(name, within.last().map_or("", String::as_str));
        move |node| {
            // "(hours)" beside "(days)" would give the same number another meaning.
            let unit = |label: &str| label.split_once('(').map(|(_, unit)| unit.to_owned());
            let is_beside = node.within == *within && node.label() != name && unit(node.label()) == unit(name);
            let has_the_deed = || node.label() == name || (!own.is_empty() && deed(node.label(), node.row()) == own);
            let is_in_another_row = node.within != *within && has_the_deed();
            let row = if is_in_another_row { node.row() } else { "" };
            node.role == *role
                && (is_beside || is_in_another_row)
                && mentions(&format!("{} {row}", node.label()), wanted)
        }
    }

    fn fits(&self, node: &Node) -> bool {
        let ControlName { name, within, .. } = &self.control;
        match &self.pin {
            // Saving a field may rename the heading that its record's digest is made from.
            Some(Pin { key, record, .. }) => {
                let is_its_record = key.is_some() || node.editable || node.record == *record;
                ControlName::from(node) == self.control && node.key == *key && is_its_record
            }
            None => {
                let is_in_row = |row: &String| node.within.iter().any(|shown| mentions(shown, row));
                node.label().to_lowercase() == name.to_lowercase() && within.last().is_none_or(is_in_row)
            }
        }
    }
}

/// A label without its row's name: "Heating in" of "Heating in Kitchen".
fn deed<'a>(label: &'a str, row: &str) -> Vec<&'a str> {
    words(label).filter(|word| !mentions(row, word)).collect()
}
