//! The boundary between the rules and a live page.

use std::rc::Rc;

use futures::future::LocalBoxFuture;

use crate::{ActionError, Command, Frame, Node};

/// A callback that may take a while. Its future is dropped when the run is cancelled.
pub type Hook<In, Out> = Rc<dyn Fn(In) -> LocalBoxFuture<'static, Out>>;

/// What remains of a command once its events have been sent.
///
/// It resolves when the page's pending work has ended, with an error if a field rejected its value.
pub type Settling = LocalBoxFuture<'static, Result<(), ActionError>>;

/// An action that is about to be invoked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Intent {
    /// The page as it is now.
    pub frame: Frame,
    /// The control, in that frame.
    pub target: Node,
    /// What would be done to it.
    pub command: Command,
    /// The user has confirmed it.
    pub confirmed: bool,
}

/// Leave to invoke one action. It stands in for [`Surface::perform`], and is dropped if the action is not invoked.
pub type Permit = Box<dyn FnOnce(&Rc<Frame>, &Node) -> Result<Settling, ActionError>>;

/// An authority outside the page that has the last word on each action.
pub type Gatekeeper = Hook<Intent, Result<Permit, ActionError>>;

/// A user interface that can be observed and operated. All calls come from one thread.
pub trait Surface {
    /// Reads the interface as it is now. A control keeps its handle while it means the same.
    fn observe(&self) -> Result<Frame, ActionError>;

    /// Gives a field that is about to be filled the focus, and lets the page react. The caller then observes again.
    fn approach(&self, _field: &Node) -> LocalBoxFuture<'static, ()> {
        Box::pin(std::future::ready(()))
    }

    /// Sends the events of `command` to a node of the latest frame, before it returns.
    fn perform(&self, target: &Node, command: &Command) -> Result<Settling, ActionError>;

    /// The node of the latest frame that has the keyboard focus.
    fn focused(&self, frame: &Frame) -> Option<Node>;

    /// Who else must let an action through, after the user.
    fn gatekeeper(&self) -> Option<Gatekeeper> {
        None
    }
}
