//! The boundary between the rules and a live page.

use std::{future::ready, rc::Rc};

use futures::future::LocalBoxFuture;
use serde::Serialize;

use crate::{ActionError, Clearance, Command, Frame, Node, PageText};

/// A callback that may take a while. Its future is dropped when the run is cancelled.
pub type Hook<In, Out> = Rc<dyn Fn(In) -> LocalBoxFuture<'static, Out>>;

/// What remains of a command once its events have been sent.
///
/// It resolves when the page's pending work has ended, with an error if a field rejected its value.
pub type Settling = LocalBoxFuture<'static, Result<(), ActionError>>;

/// A sign that an action did not take.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Trouble {
    /// The app shows this error.
    Said(String),
    /// The app has answered a form with this sentence alone, which does not say that it was accepted.
    Unclear(String),
    /// The request that it sent failed.
    RequestFailed,
    /// That request has not been answered, so it may yet succeed.
    Unanswered,
    /// The browser's own dialog was cancelled.
    DialogCancelled,
    /// The app has turned the switch or the field of this name back.
    TurnedBack(String),
    /// The app marks the field of this name as invalid, and does not say why.
    Invalid(String),
    /// A new row has gone again, or a deleted one is still there.
    NotShown,
    /// The app has answered with its form for signing in.
    SignedOut,
}

/// What a field's new value still needs before the app keeps it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Commit {
    /// A press of the button with this handle.
    Button(String),
    /// A press of the button of this name, which something such as a toast now covers.
    Covered(String),
}

/// A user interface that can be observed and operated. All calls come from one thread.
///
/// Where a method takes a node, it is one of the latest frame.
pub trait Surface {
    /// Reads the interface as it is now. A control keeps its handle while it means the same.
    fn observe(&self) -> Result<Frame, ActionError>;

    /// Gives a field that is about to be filled the focus, and lets the page react. The caller then observes again.
    fn approach(&self, _field: &Node) -> LocalBoxFuture<'static, ()> {
        Box::pin(ready(()))
    }

    /// Sends the events of a cleared action to its node in the latest frame, before it returns.
    fn perform(&self, clearance: Clearance<'_>) -> Result<Settling, ActionError>;

    /// Finds out what unnamed controls are, without operating them. It gives whether the next frame names any more.
    fn learn_names(&self) -> LocalBoxFuture<'static, bool> {
        Box::pin(ready(false))
    }

    /// The command that adds `text` to a field, if that takes several lines and is not empty.
    fn appending(&self, _field: &Node, _text: &str) -> Option<Command> {
        None
    }

    /// The node of the latest frame that has the keyboard focus.
    fn focused(&self, _frame: &Frame) -> Option<Node> {
        None
    }

    /// What a field holds, if a fill could put that back.
    fn value(&self, _field: &Node) -> Option<String> {
        None
    }

    /// All of a list's options, of which a node holds only the first.
    fn options(&self, list: &Node) -> Vec<String> {
        list.options.clone()
    }

    /// The text beside a control that says what it is for.
    fn explanation(&self, _control: &Node) -> Option<String> {
        None
    }

    /// The labels of the last few links and buttons that anybody has pressed on this page, oldest first.
    fn last_pressed(&self) -> Vec<String> {
        Vec::new()
    }

    /// Lets a quarter of a second pass.
    fn pause(&self) -> LocalBoxFuture<'static, ()> {
        Box::pin(ready(()))
    }

    /// What the latest frame's page says beside its controls.
    fn text(&self) -> PageText {
        PageText::default()
    }

    /// The text of the latest frame's page, line by line, without anything that a field holds.
    fn prose(&self) -> Vec<String> {
        Vec::new()
    }

    /// What went wrong with the last action. It is told once.
    fn trouble(&self) -> Option<Trouble> {
        None
    }

    /// What a field that has just been changed needs before the app keeps its value.
    fn commit(&self, _field: &Node) -> Option<Commit> {
        None
    }

    /// The key, such as `Enter`, without which a field that has just been filled does not take its text.
    fn key_to_send(&self, _field: &Node) -> Option<&'static str> {
        None
    }

    /// Whether the last action has sent something to be kept.
    fn has_written(&self) -> bool {
        false
    }

    /// The fields in which the user has typed something that is not saved yet, by their handles.
    fn drafts(&self) -> Vec<String> {
        Vec::new()
    }

    /// Names the present entry of the browser's history.
    fn landmark(&self) -> Option<String> {
        None
    }

    /// Goes back to that entry, if it is still there.
    fn return_to(&self, _landmark: &str) -> Option<Settling> {
        None
    }

    /// Scrolls the main list on by a screenful, or back to its start. It gives whether the list moved.
    fn scroll(&self, _to_start: bool) -> LocalBoxFuture<'static, bool> {
        Box::pin(ready(false))
    }
}
