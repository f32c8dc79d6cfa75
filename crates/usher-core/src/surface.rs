//! The boundary between the rules and a live page.

use std::rc::Rc;

use futures::future::LocalBoxFuture;

use crate::{ActionError, Clearance, Command, Frame, Node};

/// A callback that may take a while. Its future is dropped when the run is cancelled.
pub type Hook<In, Out> = Rc<dyn Fn(In) -> LocalBoxFuture<'static, Out>>;

/// What remains of a command once its events have been sent.
///
/// It resolves when the page's pending work has ended, with an error if a field rejected its value.
pub type Settling = LocalBoxFuture<'static, Result<(), ActionError>>;

/// A user interface that can be observed and operated. All calls come from one thread.
pub trait Surface {
    /// Reads the interface as it is now. A control keeps its handle while it means the same.
    fn observe(&self) -> Result<Frame, ActionError>;

    /// Gives a field that is about to be filled the focus, and lets the page react. The caller then observes again.
    fn approach(&self, _field: &Node) -> LocalBoxFuture<'static, ()> {
        Box::pin(std::future::ready(()))
    }

    /// Sends the events of a cleared action to its node in the latest frame, before it returns.
    fn perform(&self, clearance: Clearance<'_>) -> Result<Settling, ActionError>;

    /// The command that adds `text` to a field of the latest frame, if that takes several lines and is not empty.
    fn appending(&self, _field: &Node, _text: &str) -> Option<Command> {
        None
    }

    /// The node of the latest frame that has the keyboard focus.
    fn focused(&self, _frame: &Frame) -> Option<Node> {
        None
    }
}
