//! The questions that a model is asked about a proposed command.

use std::ops::Range;

use serde::Serialize;

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    /// Is this operation asked for now, and is it all that is asked?
    Whole,
    Flag,
    Variant,
    /// A number, a time or a date that the marked words give, outright or as a step from the current one.
    Amount,
    /// A zero, a one or a hundred per cent, that no number in the request gives.
    Implied,
    /// A text or an id that the request has word for word.
    Literal,
    /// A record whose label has more of the request's words than any other.
    Record,
    /// A record that is named beside others.
    Contested,
    Cleared,
    Removed,
}

/// In the order of the model's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Answer {
    /// The request asks for this.
    Yes,
    /// It does not ask for this value.
    No,
    /// It wants the flag on.
    On,
    /// It wants the flag off.
    Off,
    /// It adds the amount to the current value.
    Up,
    /// It takes the amount from the current value.
    Down,
    /// It asks about the command, forbids it or puts it off.
    NotNow,
    /// It asks for another operation.
    Otherwise,
    /// It asks for more than the command does.
    More,
}

pub(crate) const ANSWERS: usize = Answer::More as usize + 1;

/// The probability of each answer.
pub(crate) type Odds = [f32; ANSWERS];

/// How many kinds of tag a word has.
pub(crate) const TAGS: usize = 7;

/// A text, with what code knows of each of its words.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    pub text: String,
    pub words: Vec<(Range<usize>, [u8; TAGS])>,
    /// The tags of what lies between the words.
    pub gaps: [u8; TAGS],
}

/// One question about a proposed command.
#[derive(Clone, Debug)]
pub struct Inquiry {
    /// The request, the command, and then the values that are in question.
    pub(crate) phrases: Vec<Phrase>,
    pub(crate) topic: Topic,
    /// The path of the field, or nothing for the command as a whole.
    pub field: String,
    /// The words of the request that give the value.
    pub places: Vec<usize>,
    /// The answers that agree with the command.
    pub fitting: Vec<Answer>,
}

impl Inquiry {
    /// The phrase that is asked about: the command, or else its value.
    pub(crate) fn focus(&self) -> usize {
        if self.topic == Topic::Whole { 1 } else { 2 }
    }

    /// Whether both ask about the same value, given by the same words.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.topic, &self.field, &self.places) == (other.topic, &other.field, &other.places)
            && self.phrases[self.focus()].text == other.phrases[other.focus()].text
    }

    pub(crate) fn agreement(&self, odds: &Odds) -> f32 {
        self.fitting.iter().map(|answer| odds[*answer as usize]).sum()
    }
}
