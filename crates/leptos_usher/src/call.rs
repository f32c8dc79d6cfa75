//! A command's HTTP request. It goes to the server function's own path, so that whatever guards that path guards it.

use serde::{Deserialize, Serialize};

/// The request that the function's own client would send.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    pub(crate) method: String,
    pub(crate) path_and_query: String,
    pub(crate) content_type: String,
    pub(crate) accept: String,
    pub(crate) body: Vec<u8>,
}

/// What a reply's head says became of the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Succeeded,
    /// The function returned an error, which is the body.
    Erred,
    /// A layer, or the function, turned the caller away.
    Refused,
    /// A redirect may be to a sign-in page, and a proxy's error may come after the function has run.
    Unknown,
}

impl Fate {
    pub fn of(status: u16, has_header: impl Fn(&str) -> bool) -> Self {
        match status {
            400.. if has_header(leptos::server_fn::error::SERVER_FN_ERROR_HEADER) => Self::Erred,
            400..500 => Self::Refused,
            200..300 if !has_header("location") => Self::Succeeded,
            _ => Self::Unknown,
        }
    }
}
