//! Ids such as `SESSION:frame:N`, digests, and checks on the names that callers give.

use sha2::{Digest, Sha256};

use crate::error::{GatewayError, Result};

const MAX_NAME_BYTES: usize = 512;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Frame,
    Approval,
    Replay,
}

impl Kind {
    fn infix(self) -> &'static str {
        match self {
            Self::Frame => ":frame:",
            Self::Approval => ":approval:",
            Self::Replay => ":replay:",
        }
    }

    pub fn id(self, session: &str, number: i64) -> String {
        format!("{session}{}{number}", self.infix())
    }

    pub fn parse(self, id: &str) -> Option<(&str, i64)> {
        let (session, number) = id.split_once(self.infix())?;
        Some((session, number.parse().ok()?)).filter(|_| is_session_id(session))
    }
}

pub(crate) fn is_session_id(id: &str) -> bool {
    (8..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

pub(crate) fn check_name(what: &str, name: &str) -> Result<()> {
    if name.trim().is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
        return Err(GatewayError::Invalid(format!("{what} must be one line of 1 to {MAX_NAME_BYTES} bytes")));
    }
    Ok(())
}

pub(crate) fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

pub(crate) fn random<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes)
        .map_err(|error| GatewayError::Setup(format!("the system gave no randomness: {error}")))?;
    Ok(hex::encode(bytes))
}
