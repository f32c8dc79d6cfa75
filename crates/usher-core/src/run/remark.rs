//! What a run has to tell the user, beyond why it stopped.

use serde::{Deserialize, Serialize};

use crate::{Courtesy, Trouble};

/// What the page shows in answer to a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Reading {
    /// It is on, or off.
    On(bool),
    /// It holds this, which may be nothing.
    Value(String),
    /// So many of its rows on this screen fit.
    Count(usize),
    /// It is in the view of this name.
    Place(String),
    /// The page describes it so.
    Meaning(String),
    /// A language model puts it so.
    Worded(String),
}

/// An answer that was read from the page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// What the page calls the thing.
    pub label: String,
    /// The row that it is in, where the question named one.
    pub row: String,
    /// What the page shows.
    pub reading: Reading,
    /// The handle of the control, if it is one.
    pub control: Option<String>,
}

/// How an undo went. Each list holds the names of controls.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Undone {
    /// They are as they were.
    pub restored: Vec<String>,
    /// Somebody has changed them since, so they were left alone.
    pub changed_since: Vec<String>,
    /// They were not found again.
    pub missing: Vec<String>,
    /// What they did cannot be taken back, as with a send or a delete.
    pub lasting: Vec<String>,
}

/// What a run has to tell the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "detail", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Remark {
    /// The goal is in a language that the decider does not know.
    Foreign,
    /// The message needed only a reply.
    Courtesy(Courtesy),
    /// The answer to a question.
    Answer(Answer),
    /// The page does not answer the question.
    NoAnswer,
    /// The next message is to give the value for the field of this name.
    NeedsValue(String),
    /// The offers are one control in several rows.
    Which,
    /// Nothing by this name was found.
    NotFound(String),
    /// A form was changed and not saved. Its button is offered, if it is still there.
    Unsaved,
    /// An action did not take.
    Trouble(Trouble),
    /// Only some of the request was done.
    Partial {
        /// The words of each part that was.
        done: Vec<String>,
        /// The words of the part that it stopped at.
        left: String,
        /// What was done is in a form that is still to be saved.
        #[serde(rename = "isUnsaved")]
        is_unsaved: bool,
    },
    /// How an undo went.
    Undone(Undone),
    /// No turn has changed anything.
    NothingToUndo,
}
