//! Usher's frames, decisions, run loop and gate.
//!
//! This crate knows no DOM, HTTP, async runtime or Leptos. A page reaches it as a [`Surface`], and a model as
//! a hook that answers a [`DecisionRequest`].

#![deny(missing_docs)]

mod cancel;
mod command;
pub mod consequence;
mod control;
mod conversation;
mod decision;
mod digest;
mod eager;
mod frame;
mod gate;
mod lesson;
mod memory;
mod page_text;
pub mod privacy;
mod request;
mod run;
mod runtime;
mod spot;
mod surface;
mod talk;
mod wire;
mod words;

pub use cancel::CancelToken;
pub use command::{ActionError, Command, LogEntry, Status};
pub use control::{Control, ControlName};
pub use conversation::Conversation;
pub use decision::{
    Candidate, CostSource, DEFAULT_THRESHOLD, Decision, Fill, Keeping, MAX_CANDIDATES, MalformedDecision, Outcome,
};
pub use digest::digest;
pub use eager::start_now;
pub use frame::{
    ActionKind, Bounds, Effect, Frame, FrameAction, FrameDiff, Node, NodeChange, PATH_ID_PREFIX, Risk, State,
};
pub use gate::{
    Address, Admitting, Authority, Clearance, Condition, ConfirmPolicy, ConfirmReason, Confirmation, Executor, Intent,
    Invoked, Leave, Overseer, Permit, Subject, Via,
};
pub use lesson::{Lesson, LessonStep, MAX_LESSON_STEPS};
pub use memory::Memory;
pub use page_text::{Fact, ListedRow, Listing, PageText};
pub use request::{
    Action, DecisionRequest, InvalidRequest, MAX_CONTROLS, MAX_LIST_ENTRIES, MAX_TEXT_CHARS, Mode, Served, ViewContext,
};
pub use run::{
    Agent, Answer, Deed, Offer, Progress, Reading, Reason, Remark, RunError, RunEvent, RunOptions, RunOutcome, Start,
    Undone,
};
pub use runtime::{MAX_LOG_ENTRIES, Replay, ReplayStop, Runtime};
pub use surface::{Commit, Hook, Settling, Surface, Trouble};
pub use talk::{Courtesy, Question, QuestionKind, Referent, Talk};
