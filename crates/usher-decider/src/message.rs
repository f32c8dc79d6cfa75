//! What kind of message a user has sent, as a model tells it from the words alone.

use std::ops::Range;

/// `training/data/messages` has each kind's definition and examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Kind {
    Order,
    Vague,
    Correction,
    Reply,
    On,
    Off,
    Likewise,
    Undo,
    NeverMind,
    Greeting,
    Thanks,
    Help,
    What,
    HowMany,
    Where,
    Meaning,
    WhatElse,
    NotYet,
}

/// A model's reading of one message.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// How likely each kind is.
    pub kinds: Vec<(Kind, f32)>,
    /// Where the words that matter stand: a value, a name, or what a question is about.
    pub marks: Vec<Range<usize>>,
    /// The probability that those are the words, no more and no fewer.
    pub sureness: f32,
}

/// A kind, or a few alike, must be this likely before anything is made of it.
const SURE: f32 = 0.8;

impl Message {
    pub(crate) fn odds_of(&self, any_of: &[Kind]) -> f32 {
        self.kinds.iter().filter(|(kind, _)| any_of.contains(kind)).map(|(_, probability)| probability).sum()
    }

    /// The likeliest of these kinds, if the message is surely one of them.
    pub(crate) fn one_of(&self, any_of: &[Kind]) -> Option<Kind> {
        let listed = self.kinds.iter().filter(|(kind, _)| any_of.contains(kind));
        listed.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(kind, _)| *kind).filter(|_| self.odds_of(any_of) >= SURE)
    }

    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.one_of(&[kind]).is_some()
    }

    /// From the first marked word to the last.
    pub(crate) fn span(&self) -> Option<Range<usize>> {
        Some(self.marks.first()?.start..self.marks.last()?.end)
    }

    /// The marked words, with a space wherever others stood between them.
    pub(crate) fn marked(&self, text: &str) -> String {
        self.marks.iter().filter_map(|mark| text.get(mark.clone())).collect::<Vec<_>>().join(" ")
    }
}
