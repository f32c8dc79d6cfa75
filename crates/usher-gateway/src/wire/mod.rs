//! The JSON that agents see. It has Geometra's shapes, with fields added.

mod ask;
mod compact;
mod frame;
mod replay;
mod requests;
mod results;

pub(crate) use self::{
    ask::{AskRequest, AskResult},
    compact::{changes_text, frame_text},
    frame::{Action, FrameView, Look},
    replay::{Page, ReplayPage, Trace, TracePage},
    requests::{AnswerRequest, FollowUp, Format, ListQuery, LookQuery},
    results::{ActionReply, ApprovalPage, PendingApproval, SessionPage},
};
pub use self::{
    replay::{FORMAT_VERSION, Replay},
    requests::{ActionRequest, Paging},
    results::{ActionResult, SessionSummary},
};
