//! What one tab's earlier turns left behind: the changes that can be undone, and what "it" means.

use serde::{Deserialize, Serialize};

use crate::{
    Answer, Control, ControlName, Frame, Keeping, Referent,
    run::{Deed, Planned},
    spot::Spot,
    words::mentions,
};

const MAX_TURNS: usize = 20;

/// A switch, an option or a field that a turn changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Change {
    /// What puts it back.
    pub back: Planned,
    pub changed: ControlName,
    /// The words that asked for it.
    #[serde(default)]
    pub asked: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deeds {
    turn: u32,
    pub changes: Vec<Change>,
    /// The names of the controls whose effect Usher cannot take back.
    pub lasting: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Topic {
    pub referent: Referent,
    pub spot: Spot,
    pub was_saved: bool,
    /// What the turn that spoke of it would have the app keep.
    pub keeping: Option<Keeping>,
    /// What was done to it, unless that took one of the host's values.
    pub deed: Option<Deed>,
    /// It is a text that an answer was read from, whose field has yet to be found.
    #[serde(default)]
    pub is_only_shown: bool,
    /// The labels of the fields that were on the screen with it.
    #[serde(default)]
    pub neighbours: Vec<String>,
    /// The turn that spoke of it.
    #[serde(default)]
    pub turn: u32,
}

/// The turns of one tab. It holds what fields held before they were changed, so it is kept no longer than the tab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conversation {
    last_turn: u32,
    turns: Vec<Deeds>,
    pub(crate) topic: Option<Topic>,
    /// What the page calls the thing that was last asked about.
    pub(crate) last_asked: String,
    /// The row that the last turn's answer was read from.
    #[serde(default)]
    pub(crate) last_row: String,
    /// A digest of the last address that a run was at.
    #[serde(default)]
    pub(crate) last_place: u32,
}

impl Conversation {
    pub(crate) fn begin_turn(&mut self) -> u32 {
        self.last_turn += 1;
        self.last_turn
    }

    /// Whether that turn changed something that [`Start::Undo`](crate::Start::Undo) would put back.
    pub fn can_undo(&self, turn: u32) -> bool {
        self.turns.iter().any(|deeds| deeds.turn == turn && !deeds.changes.is_empty())
    }

    /// Notes a turn that did something by other means than a control, so that "undo" does not reach past it.
    pub fn note_lasting(&mut self, name: String) {
        let turn = self.begin_turn();
        self.deeds_of(turn).lasting.push(name);
        self.topic = None;
    }

    pub(crate) fn note_answer(&mut self, Answer { label, row, .. }: &Answer) {
        (self.last_asked, self.last_row) = (label.clone(), row.clone());
    }

    pub(crate) fn has_deeds(&self) -> bool {
        !self.turns.is_empty()
    }

    pub(crate) fn deeds_of(&mut self, turn: u32) -> &mut Deeds {
        if self.turns.last().is_none_or(|last| last.turn != turn) {
            self.turns.drain(..self.turns.len().saturating_sub(MAX_TURNS - 1));
            self.turns.push(Deeds { turn, ..Deeds::default() });
        }
        let last = self.turns.len() - 1;
        &mut self.turns[last]
    }

    /// What that turn did, or else the last one that did anything.
    pub(crate) fn deeds_to_undo(&self, turn: Option<u32>) -> Option<(u32, Deeds)> {
        let at = self.turns.iter().rposition(|deeds| turn.is_none_or(|turn| deeds.turn == turn))?;
        Some((self.turns[at].turn, self.turns[at].clone()))
    }

    /// Makes the last change to what `name` names the only deed of `turn`, so that it can be undone by itself.
    pub(crate) fn set_apart(&mut self, name: &str, turn: u32) -> bool {
        // "Email" is the field of that name, before it is any switch under "Email notifications" or a word of a request.
        let namings: [fn(&Change) -> String; 3] = [
            |change| change.changed.name.clone(),
            |change| format!("{} {}", change.changed.name, change.changed.within.join(" ")),
            |change| format!("{} {}", change.changed.name, change.asked),
        ];
        let changes = || self.turns.iter().flat_map(|deeds| &deeds.changes);
        let naming = namings.into_iter().find(|naming| changes().any(|change| mentions(&naming(change), name)));
        let is_named = |change: &Change| naming.is_some_and(|naming| mentions(&naming(change), name));
        let is_lasting = |control: &String| mentions(control, name);
        let has_it = |deeds: &&mut Deeds| deeds.changes.iter().any(is_named) || deeds.lasting.iter().any(is_lasting);
        let Some(deeds) = self.turns.iter_mut().rfind(has_it) else { return false };
        let changes = deeds.changes.extract_if(.., |change| is_named(change)).collect();
        let lasting = deeds.lasting.extract_if(.., |control| is_lasting(control)).collect();
        self.turns.retain(|deeds| !deeds.changes.is_empty() || !deeds.lasting.is_empty());
        *self.deeds_of(turn) = Deeds { turn, changes, lasting };
        true
    }

    /// Until then an undo that was stopped halfway can be asked for again.
    pub(crate) fn mark_undone(&mut self, turn: u32) {
        self.turns.retain(|deeds| deeds.turn != turn);
    }
}

impl Deeds {
    /// A control that is changed twice goes back to how it first was.
    pub fn note(&mut self, change: Change) {
        match self.changes.iter_mut().find(|known| known.changed == change.changed && !known.back.saves) {
            Some(known) => known.back.only_if = change.back.only_if,
            None => self.changes.push(change),
        }
    }

    /// The last `count` changes went into a form that has now been sent.
    pub fn note_saved(&mut self, count: usize, made_a_record: bool, button: &str) {
        let first = self.changes.len().saturating_sub(count);
        if made_a_record {
            self.changes.truncate(first);
            self.lasting.push(button.to_owned());
        }
        self.changes.iter_mut().skip(first).for_each(|change| change.back.saves = true);
    }
}

impl Topic {
    /// A value that stands as text under this label, in a row or by itself.
    pub fn of_a_text(label: &str, row: &str, frame: &Frame) -> Self {
        let within = Vec::from_iter((!row.is_empty()).then(|| row.to_owned()));
        let control = Control { editable: true, within, ..Control::new("", "textbox", label) };
        let spot = Spot::on((&control).into(), frame);
        let referent = Referent { control, awaits_value: false };
        Self {
            referent,
            spot,
            was_saved: false,
            keeping: None,
            deed: None,
            is_only_shown: true,
            neighbours: Vec::new(),
            turn: 0,
        }
    }

    pub fn plan(&self, deed: Deed) -> Planned {
        Planned { saves: self.was_saved, ..Planned::new(self.spot.clone(), deed) }
    }
}
