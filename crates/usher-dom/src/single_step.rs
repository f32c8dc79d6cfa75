//! One action for a host with its own planner, which owns confirmation and settling.

use std::rc::Rc;

use futures::{FutureExt, future::LocalBoxFuture};
use serde::Serialize;
use usher_core::{
    ActionError, Authority, CancelToken, Clearance, Command, Executor, Frame, Intent, Leave, Node, Settling, Surface,
    Via, start_now,
};

use crate::{Inspector, inspector::confirm_entry, user::FocusLoan};

/// Proof that a control's handler was invoked. It does not prove that anything was saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Receipt {
    /// The handle.
    pub id: String,
    /// `click` or `fill`.
    pub action: &'static str,
    /// The control's role.
    pub role: String,
    /// The control's name.
    pub name: String,
}

/// The page, where an action ends as soon as its field has taken the value.
struct Unsettled(Inspector);

impl Surface for Unsettled {
    fn observe(&self) -> Result<Frame, ActionError> {
        self.0.observe()
    }

    fn approach(&self, field: &Node) -> LocalBoxFuture<'static, ()> {
        self.0.approach(field)
    }

    fn perform(&self, clearance: Clearance<'_>) -> Result<Settling, ActionError> {
        if self.0.composite(clearance.target()).is_some() {
            return self.0.perform(clearance);
        }
        let _focus = FocusLoan::take();
        let entered = self.0.send(clearance.target(), clearance.command())?;
        Ok(async move { confirm_entry(entered.as_ref()).await }.boxed_local())
    }
}

impl Inspector {
    /// This page as a surface that does not wait for an action's effects.
    pub fn unsettled(&self) -> Rc<dyn Surface> {
        Rc::new(Unsettled(self.clone()))
    }
}

/// Clicks the control with this handle, or fills it when given a value. Nobody is asked but the executor's overseer.
pub fn single_step(
    executor: Executor,
    handle: String,
    value: Option<String>,
) -> LocalBoxFuture<'static, Result<Receipt, ActionError>> {
    start_now(async move {
        let target = executor.surface.observe()?.by_handle(&handle).cloned().ok_or(ActionError::GONE)?;
        let command = value.map_or(Command::Click, Command::Fill);
        let receipt =
            Receipt { id: handle, action: command.verb(), role: target.role.clone(), name: target.name.clone() };
        let authority = Authority { via: Via::Runtime, leave: Leave::Anything };
        let invoked = executor.execute(Intent::new(target, command), authority, &CancelToken::default()).await?;
        match invoked.settling.await {
            // The caller picks the option.
            Ok(()) | Err(ActionError::Unpicked { .. }) => Ok(receipt),
            Err(error) => Err(error),
        }
    })
}
