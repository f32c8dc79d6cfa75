//! What a decider makes of a message that is no order for a control: a question, or a turn in the conversation.

use serde::{Deserialize, Serialize};

use crate::{Control, Fill, wire::is_default};

/// What a question asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum QuestionKind {
    /// What something is set to, or whether it is on.
    Value,
    /// How many there are.
    Count,
    /// Where something is.
    Place,
    /// What a control does.
    Meaning,
}

/// A request that only asks. Its run may look around, and changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    /// What it asks for.
    pub kind: QuestionKind,
    /// The words that say what it is about.
    pub topic: String,
    /// Fewer words for the same, which are tried where the page does not have all of those.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub gist: String,
    /// Words of which the answer's label may have one, such as "date" and "due" for "when".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub aspect: String,
    /// It asks the last question again of something else, as "and the other one?" does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows_on: bool,
    /// It calls its record "her" or "it", which means the row of the turn before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points_back: bool,
    /// The decider could tell which of the page's captions answers it, if it were sent them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wants_captions: bool,
    /// The caption or the control's label under which a model expects the answer.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
}

impl Question {
    /// A question that stands by itself.
    pub fn new(kind: QuestionKind, topic: impl Into<String>) -> Self {
        Self {
            kind,
            topic: topic.into(),
            gist: String::new(),
            aspect: String::new(),
            follows_on: false,
            points_back: false,
            wants_captions: false,
            label: String::new(),
        }
    }
}

/// A message that needs only a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Courtesy {
    /// "Hello".
    Greeting,
    /// "Thanks".
    Thanks,
    /// "What can you do?"
    Help,
    /// "Never mind".
    NeverMind,
    /// "One moment", or "I don't know". What Usher has asked still stands.
    NotYet,
}

/// A message that is about the conversation itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Talk {
    /// It needs only a reply.
    Courtesy(Courtesy),
    /// "Undo that".
    Undo,
    /// "Undo the currency change": only what these words name is to be put back.
    UndoOf(String),
    /// "The second one": the standing offer with this index.
    Pick(usize),
    /// A row that there was no room to offer: the control with this id takes the offers' place.
    PickRow(String),
    /// "Same for the other board": the control like the referent that these words name is to become what that did.
    Repeat(String),
    /// "And the single room to 95": the field like the referent, in the row that `name` names, is to have this value.
    RepeatWith {
        /// The user's words for the row.
        name: String,
        /// The user's words for the value.
        value: String,
    },
    /// "Turn it off again": the referent is to be on, or off.
    Turn(bool),
    /// "No, make it 900": the referent is to have this value.
    Enter(Fill),
}

/// The control that "it" would mean: the one that was last changed, asked about or asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Referent {
    /// It may be on another screen by now, so its id means nothing.
    pub control: Control,
    /// Usher has asked the user for its value.
    #[serde(default)]
    pub awaits_value: bool,
}
