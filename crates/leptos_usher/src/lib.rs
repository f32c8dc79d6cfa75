//! Lets a Leptos app be operated by asking.
//!
//! A user types "turn on compact layout". Usher reads the app's accessible controls, a decider behind a server
//! function picks one, a cursor shows it, and the app's own handler runs.
//!
//! ```no_run
//! use leptos::prelude::*;
//! use leptos_usher::{CursorGuide, UsherChat, UsherProvider, use_live_view};
//!
//! # #[component] fn Workspace() -> impl IntoView {}
//! #[component]
//! fn App() -> impl IntoView {
//!     let workspace = use_live_view(|| view! { <Workspace/> });
//!     view! {
//!         <UsherProvider root=workspace.root()>
//!             {workspace.content()}
//!             <UsherChat/>
//!             <CursorGuide/>
//!         </UsherProvider>
//!     }
//! }
//! ```
//!
//! On the server, give Leptos an `UsherServer` as context. Turn on `ssr` there and `hydrate` in the browser.

#![deny(missing_docs)]
#![recursion_limit = "256"]

#[cfg(all(feature = "ssr", target_arch = "wasm32"))]
compile_error!(
    "the browser's build has leptos_usher's `ssr`, `sqlite` or `postgres` feature; move those to your own `ssr` feature"
);

mod action;
mod attributes;
#[cfg(feature = "gateway")]
pub mod audit;
mod call;
mod chat;
mod client;
mod confirm;
mod cursor;
mod dev_panel;
mod endpoint;
#[cfg(feature = "gateway")]
mod link;
mod live_view;
mod provider;
mod report;
mod root;
#[cfg(feature = "ssr")]
mod server;
mod text;
mod usher;

pub use action::{AgentAction, Invocation};
pub use attributes::{usher_id, usher_key};
pub use chat::{UsherChat, UsherLauncher};
pub use cursor::CursorGuide;
pub use dev_panel::UsherDevPanel;
#[cfg(feature = "gateway")]
pub use link::{AgentKeys, ApprovalInbox, GatewayLink, OutsideAgents, OutsideAgentsSwitch, use_outside_agents};
pub use live_view::{LiveOutlet, LiveView, LiveViewOptions, use_live_view, use_live_view_with_options};
pub use provider::{AsyncHook, STYLES, UsherProvider};
pub use report::{DecisionReport, Report, RunReport, Spent};
pub use root::Root;
#[cfg(any(feature = "sqlite", feature = "postgres"))]
pub use server::{Identity, ServerCommands, require_approval};
#[cfg(feature = "ssr")]
pub use server::{Settings, SetupError, Unmet, UsherServer, UsherServerBuilder};
pub use text::Text;
pub use usher::{Saved, Usher, forget_user, use_usher};
pub use usher_core::{
    ActionError, ActionKind, Answer, CancelToken, Condition, ConfirmPolicy, Courtesy, Lesson, Offer, Reading, Reason,
    Remark, Risk, RunError, RunOptions, RunOutcome, Trouble, Undone,
};
#[cfg(feature = "ssr")]
pub use usher_decider as decider;
#[cfg(feature = "ssr")]
pub use usher_link::server::Login;
pub use usher_link::{Contract, ErrorCode, UsherError};

/// Outside agents: the store and its keys, the host's hooks, and the trace. [`UsherServerBuilder::store`] starts it.
#[cfg(any(feature = "sqlite", feature = "postgres"))]
pub mod gateway {
    pub use usher_gateway::{
        ActionRequest, ActionResult, Actor, Approval, Caller, Condition, Contract, Event, EventStatus, Evidence,
        Exposure, FORMAT_VERSION, FrameRef, Gateway, GatewayError, GatewaySettings, Grant, Key, Login, Notice, OAuth,
        Paging, Proposal, Reach, Replay, Ruling, Scope, SessionSummary, Status, Store, StoreSettings, Verdict,
        Verification, Via,
    };
}

/// What a decider is asked and answers, for a host with its own planner or model.
pub mod decision {
    pub use usher_core::{
        Action, Candidate, Control, ControlName, CostSource, Decision, DecisionRequest, Fill, InvalidRequest,
        MalformedDecision, Mode, Outcome, Question, QuestionKind, Referent, Served, Subject, Talk, ViewContext,
    };
}

/// The page as agents see it, commands by id, and their log.
pub mod page {
    pub use usher_core::{
        Bounds, Command, Effect, Frame, FrameAction, FrameDiff, LogEntry, Node, NodeChange, Replay, ReplayStop,
        Runtime, State, Status,
    };
    pub use usher_dom::{Embedding, Finding, Problem, Receipt, audit_labels, embed_view};
}

/// Makes the `#[server]` function below it a command, which the chat and the gateway can run.
///
/// Its schema comes from its arguments, whose types need `JsonSchema`, and its description from its doc comment. It is
/// called at its own path, behind every layer that guards that. It waits for a yes unless the model judges it harmless:
/// always with `#[command(confirm)]` or `#[command(risk = "destructive")]`, and never with `#[command(safe)]`.
///
/// ```
/// # use leptos::prelude::*;
/// /// Renames a board.
/// #[leptos_usher::command]
/// #[server]
/// async fn rename_board(board: String, name: String) -> Result<(), ServerFnError> {
///     Ok(())
/// }
/// ```
pub use usher_macro::command;

#[cfg(feature = "ssr")]
#[doc(hidden)]
pub use server::commands::registration as __command;

#[cfg(feature = "ssr")]
#[doc(hidden)]
#[macro_export]
macro_rules! __on_the_server {
    ($item:item) => {
        $item
    };
}

#[cfg(not(feature = "ssr"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __on_the_server {
    ($item:item) => {};
}
