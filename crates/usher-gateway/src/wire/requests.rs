//! What agents send. The doc comments here are also the descriptions in OpenAPI and MCP.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    error::{GatewayError, Result},
    ids, input,
};

/// `compact` gives text in place of geometry, and leaves out what an agent seldom needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub(crate) enum Format {
    #[default]
    Full,
    Compact,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct LookQuery {
    /// The tab. The default is the one that was active last.
    pub session_id: Option<String>,
    #[serde(default)]
    pub format: Format,
    /// The id of an earlier frame, to get only what has changed since.
    pub since: Option<String>,
    /// In the compact format, lists only nodes whose name or group has one of these texts, separated by `|`.
    pub find: Option<String>,
    /// Adds the page's text, as nodes with the role `text`. What fields hold is never included.
    #[serde(default)]
    pub text: bool,
}

/// A request for an action. `actor`, `approved` and `approvalActor` are accepted and ignored.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[must_use]
pub struct ActionRequest {
    /// The id of an action or a command, or of any control if the policy exposes controls.
    pub(crate) action_id: String,
    /// The frame that you saw it in. Only a command needs none.
    pub(crate) frame_id: Option<String>,
    /// As the contract's `inputSchema` says. A field takes {"value": …} to replace, {"text": …} to append, or {"key": …}.
    pub(crate) input: Option<Value>,
    /// Any unique text. A retry with the same one gives the first request's result, and runs nothing.
    pub(crate) idempotency_key: Option<String>,
    #[serde(default)]
    pub(crate) format: Format,
    /// In the compact format, lists only new nodes whose name or group has one of these texts, separated by `|`.
    pub(crate) find: Option<String>,
    /// Up to 15 more actions of the same frame. Each runs only if the one before completed. The result is that of the last one tried.
    #[serde(default)]
    pub(crate) then: Vec<FollowUp>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(inline)]
pub(crate) struct FollowUp {
    pub action_id: String,
    pub input: Option<Value>,
}

impl ActionRequest {
    /// A request for the action or control with this id, as it was in this frame.
    pub fn new(action_id: impl Into<String>, frame_id: impl Into<String>) -> Self {
        let (action_id, frame_id) = (action_id.into(), Some(frame_id.into()));
        Self {
            action_id,
            frame_id,
            input: None,
            idempotency_key: None,
            format: Format::Full,
            find: None,
            then: Vec::new(),
        }
    }

    /// A request for a command, which needs no frame.
    pub fn command(id: impl Into<String>) -> Self {
        Self { frame_id: None, ..Self::new(id, "") }
    }

    /// Gives it an input.
    pub fn input(self, input: Value) -> Self {
        Self { input: Some(input), ..self }
    }

    /// A retry with the same key gives the first request's result, and runs nothing.
    pub fn idempotency_key(self, key: impl Into<String>) -> Self {
        Self { idempotency_key: Some(key.into()), ..self }
    }

    pub(crate) fn check_limits(&self) -> Result<()> {
        ids::check_name("`actionId`", &self.action_id)?;
        self.idempotency_key.iter().try_for_each(|key| ids::check_name("the idempotency key", key))?;
        self.input.iter().try_for_each(|input| input::check_size("`input`", input))
    }
}

/// An answer to a pending approval. `actor` is accepted and ignored.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AnswerRequest {
    pub approval_id: String,
    /// `true` approves it, and `false` denies it. There is no default.
    pub approved: bool,
    #[serde(default)]
    pub format: Format,
}

/// Which part of a session's history to read. The default is the latest page of the tab that was active last.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[must_use]
pub struct Paging {
    /// The tab. The default is the one that was active last.
    pub(crate) session_id: Option<String>,
    /// Gives what follows this number. 0 starts at the beginning.
    after: Option<u32>,
    /// Gives what precedes this number.
    before: Option<u32>,
    /// The most entries to give.
    limit: Option<u32>,
}

impl Paging {
    /// The latest page of this session.
    pub fn of(session_id: impl Into<String>) -> Self {
        Self { session_id: Some(session_id.into()), ..Self::default() }
    }

    /// The page that precedes the entry with this number.
    pub fn before(self, number: u32) -> Self {
        Self { before: Some(number), after: None, ..self }
    }

    /// The numbers to give, of entries that are numbered from 1 to `count`.
    pub(crate) fn range(&self, count: i64, default_limit: u32, max_limit: u32) -> Result<RangeInclusive<i64>> {
        let limit = limit(self.limit, default_limit, max_limit)?;
        let last = self.before.map_or(count, |before| count.min(i64::from(before) - 1));
        Ok(match self.after.map(i64::from) {
            Some(after) => after + 1..=last.min(after + limit),
            None => (last - limit + 1).max(1)..=last,
        })
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct ListQuery {
    /// How many to skip.
    #[serde(default)]
    pub offset: u32,
    /// The most to give.
    limit: Option<u32>,
}

impl ListQuery {
    pub fn limit(&self) -> Result<i64> {
        limit(self.limit, 100, 1_000)
    }
}

fn limit(asked: Option<u32>, default: u32, max: u32) -> Result<i64> {
    match asked.unwrap_or(default) {
        0 => Err(GatewayError::Invalid("`limit` must be above 0".to_owned())),
        limit => Ok(limit.min(max).into()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

        #[test]
        fn pages_in_either_direction_hold_each_entry_once(count in 0i64..200, limit in 1u32..40) {
            let page = |after, before| Paging { session_id: None, after, before, limit: Some(limit) }.range(count, 1, 30).unwrap();
            let (mut forward, mut backward): (Vec<i64>, Vec<i64>) = Default::default();
            for _ in 0..=count {
                forward.extend(page(Some(forward.len() as u32), None));
                backward.extend(page(None, backward.last().map(|first| *first as u32)).rev());
            }
            backward.reverse();
            prop_assert_eq!(&forward, &(1..=count).collect::<Vec<_>>());
            prop_assert_eq!(forward, backward);
        }
    }
}
