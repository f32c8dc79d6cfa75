//! The JSON between a tab and the gateway. Both ends come from one build, so it is no public format.

#![allow(missing_docs, reason = "it is no public interface")]

use serde::{Deserialize, Serialize};
use serde_json::Value;
use usher_core::{Address, Command, Condition, Frame, Intent, Node, Reason, Risk, Via};

use crate::Contract;

/// What a tab says on its socket.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromTab {
    /// The first message. A tab that is not open to outside agents only waits for its own approvals.
    Hello { session: String, is_open: bool },
    /// The user has touched the tab.
    Active,
    /// The answer to [`ToTab::Observe`], with no frame while the root is not in the document.
    Observed { token: u64, frame: Option<Box<Frame>> },
    /// The answer to [`ToTab::Run`]. It is sent again after a reconnect, until it is recorded.
    Done { action: i64, report: Report },
    /// An action that the tab has chosen for the errand with this token.
    Step { token: u64, petition: Box<Petition> },
    /// The answer to [`ToTab::Errand`].
    Ended { token: u64, ending: ErrandEnding },
}

/// What the gateway says on a tab's socket.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToTab {
    /// The tab has joined.
    Welcome { contracts: Vec<Contract> },
    /// Asks for a fresh frame.
    Observe { token: u64, with_text: bool },
    /// An outside agent asks for a goal in plain words.
    Errand { token: u64, via: Via, goal: String },
    /// The gate's answer to [`FromTab::Step`], or why it gave none.
    Admitted(Result<Admission, String>),
    /// An action has passed the gate.
    Run(Box<Order>),
    /// The report on this action is stored.
    Recorded { action: i64 },
    /// Of the actions up to `latest`, those that still wait or run.
    Standing { unfinished: Vec<i64>, latest: i64 },
}

/// Why the gateway closed a socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseCode {
    TooLarge = 1009,
    Unavailable = 1013,
    Malformed = 4400,
    SignedOut = 4401,
    NotYours = 4403,
    Unresponsive = 4408,
    Replaced = 4409,
    TooFast = 4429,
}

/// An action for the tab to carry out, if all is still as the gate saw it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    pub action: i64,
    pub actor: String,
    pub via: Via,
    pub route: String,
    pub query_digest: Option<u32>,
    pub target: Node,
    /// In a request of the tab's own that needs no approval, the value is left out. The tab has kept it.
    pub command: Command,
    pub input: Option<Value>,
    pub preconditions: Vec<Condition>,
}

impl Order {
    pub fn address(&self) -> Address {
        Address { route: self.route.clone(), query_digest: self.query_digest }
    }

    pub fn intent(&self) -> Intent {
        Intent { target: self.target.clone(), command: self.command.clone(), seen_at: Some(self.address()) }
    }
}

/// What came of an action.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Report {
    /// The control's events were sent.
    pub invoked: bool,
    /// It was not invoked, because the page had changed.
    pub is_stale: bool,
    pub error: Option<String>,
    /// An error would not prove that nothing happened, as when a reply was lost.
    pub is_uncertain: bool,
    /// What the handler reported.
    pub output: Option<Value>,
    /// The host's answer to whether it was stored.
    pub saved: Option<bool>,
    /// The page once it had settled.
    pub frame: Option<Box<Frame>>,
}

/// A request that begins in the tab.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Petition {
    pub session: String,
    pub via: Via,
    pub frame: Frame,
    /// The id of the target's node.
    pub target: String,
    /// Without its value. `None` when the input decides it.
    pub command: Option<Command>,
    pub input: Option<Value>,
    /// The user said yes at the screen.
    pub confirmed: bool,
}

/// The gate's answer to a [`Petition`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Admission {
    Run(Box<Order>),
    Wait {
        action: i64,
        approval_id: String,
    },
    /// It needs approval, so its approver must see the value. Nothing is recorded until the tab asks again with that.
    NeedsInput,
    Refused(Receipt),
}

/// A report on an action that the tab itself requested.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reported {
    pub session: String,
    pub action: i64,
    pub report: Report,
}

/// A command that the chat asks the server to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invoke {
    pub id: String,
    pub input: Value,
    /// The user said yes at the screen.
    pub confirmed: bool,
}

/// The user has cut outside agents off. It goes over HTTP, so that it arrives even if the socket is down.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CutOff {
    pub session: String,
}

/// How a request stands, in short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    /// The status, as the gateway's routes give it.
    pub status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Value>,
}

/// A pending approval, as a signed-in user sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct InboxEntry {
    pub id: String,
    pub title: String,
    pub within: Vec<String>,
    pub actor: String,
    pub via: Via,
    pub risk: Risk,
    pub input: Option<Value>,
    pub expires_at: String,
    pub may_approve: bool,
    pub is_own: bool,
}

/// A signed-in user's answer to a pending approval.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub approval_id: String,
    pub approved: bool,
}

/// How the run for an outside agent's goal ended.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ErrandEnding {
    /// `None` if it failed.
    pub reason: Option<Reason>,
    pub message: String,
    pub offers: Vec<String>,
}

/// A key that a signed-in user has made for an agent of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnKey {
    pub id: String,
    pub name: String,
}

/// Names a key that is to be made, or gives the id of one that is to be revoked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeyName {
    pub name: String,
}
