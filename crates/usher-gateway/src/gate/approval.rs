//! Lets the app's own server function verify that its call was approved.

use serde_json::Value;

use crate::{Gateway, Login, error::Result, store::Unfinished};

/// Proof that somebody other than the requester approved the action that is running now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approval {
    /// The action or command.
    pub action_id: String,
    /// Who asked for it.
    pub requester: String,
    /// Who approved it.
    pub approver: String,
    /// The input that the approver saw.
    pub input: Option<Value>,
    /// The nearest `usher_key` around the control, as its tab reported it. Check it against the record to be changed.
    pub key: Option<String>,
}

impl Approval {
    pub(super) fn of(action: &Unfinished) -> Option<Self> {
        Some(Self {
            action_id: action.request.action_id.clone(),
            requester: action.request.actor.clone(),
            approver: action.approver.clone()?,
            input: action.real_input(),
            key: action.order.target.key.clone(),
        })
    }
}

impl Gateway {
    /// The approval of an action that is running in one of this user's tabs. It is given out once.
    pub async fn redeem_approval(&self, login: &Login, action_id: &str) -> Result<Option<Approval>> {
        for action in self.store.running_in_tabs_of(login).await? {
            if let Some(approval) = Approval::of(&action).filter(|approval| approval.action_id == action_id)
                && self.store.replace_unfinished(&action, &Unfinished { approver: None, ..action.clone() }).await?
            {
                return Ok(Some(approval));
            }
        }
        Ok(None)
    }
}
