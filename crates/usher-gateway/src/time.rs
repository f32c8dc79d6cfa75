//! Times are stored as milliseconds since 1970, and shown in ISO 8601.

use std::time::Duration;

use jiff::Timestamp;

pub(crate) fn now() -> i64 {
    Timestamp::now().as_millisecond()
}

pub(crate) fn after(wait: Duration) -> i64 {
    now().saturating_add(millis(wait))
}

pub(crate) fn before(span: Duration) -> i64 {
    now().saturating_sub(millis(span))
}

fn millis(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}

pub(crate) fn iso(millis: i64) -> String {
    format!("{:.3}", Timestamp::from_millisecond(millis).unwrap_or(Timestamp::MAX))
}
