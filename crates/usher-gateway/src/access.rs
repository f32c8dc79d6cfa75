//! Who is calling, and what they may do. An actor comes from a key or a login, never from a body.

use std::str::FromStr;

use crate::{
    error::{GatewayError, Result},
    store::Session,
};

/// What a key may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// See tabs whose users have allowed outside agents, with their traces and replays.
    Read,
    /// Request actions.
    Request,
    /// Answer other actors' requests.
    Approve,
    /// All of these, and what happened in tabs while they were closed to outside agents.
    Admin,
}

impl Scope {
    /// Its name.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Request => "request",
            Self::Approve => "approve",
            Self::Admin => "admin",
        }
    }
}

impl FromStr for Scope {
    type Err = GatewayError;

    fn from_str(name: &str) -> Result<Self> {
        [Self::Read, Self::Request, Self::Approve, Self::Admin]
            .into_iter()
            .find(|scope| scope.as_str().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| GatewayError::Invalid(format!("`{name}` is not one of read, request, approve and admin")))
    }
}

/// A signed-in user of the host's app.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Login {
    pub(crate) tenant: String,
    pub(crate) user: String,
    approves_for_own_tabs: bool,
    is_reviewer: bool,
}

impl Login {
    /// `user` is written to the trace, so it must be stable and no secret.
    ///
    /// Give a person's keys the same name as their subject, and they cannot approve what those keys request.
    pub fn new(tenant: impl Into<String>, user: impl Into<String>) -> Self {
        Self { tenant: tenant.into(), user: user.into(), approves_for_own_tabs: false, is_reviewer: false }
    }

    /// Lets them approve what others request of their own tabs.
    pub fn approving_for_own_tabs(self) -> Self {
        Self { approves_for_own_tabs: true, ..self }
    }

    /// Lets them approve others' requests and read traces across the tenant.
    pub fn reviewer(self) -> Self {
        Self { is_reviewer: true, ..self }
    }
}

/// Whoever a call is made for: a key, a [`Login`], or an agent that the host runs itself.
#[derive(Clone, Debug)]
pub struct Caller {
    pub(crate) tenant: String,
    pub(crate) actor: String,
    pub(crate) key: Option<String>,
    scopes: Vec<Scope>,
    /// A user who sees only their own tabs.
    pub(crate) is_confined: bool,
}

impl Caller {
    /// An agent in the host's own server code. It passes the same gate as a key with these scopes.
    pub fn agent(tenant: impl Into<String>, name: impl Into<String>, scopes: &[Scope]) -> Self {
        Self { tenant: tenant.into(), actor: name.into(), key: None, scopes: scopes.to_vec(), is_confined: false }
    }

    pub(crate) fn has(&self, scope: Scope) -> bool {
        self.scopes.contains(&scope) || self.scopes.contains(&Scope::Admin)
    }

    pub(crate) fn require(&self, scope: Scope) -> Result<()> {
        let lacking = || GatewayError::Forbidden(format!("this needs the scope `{}`", scope.as_str()));
        self.has(scope).then_some(()).ok_or_else(lacking)
    }

    /// Whether the session is in the caller's part of the tenant.
    pub(crate) fn reaches(&self, session: &Session) -> bool {
        self.tenant == session.tenant && (!self.is_confined || self.actor == session.owner)
    }

    /// Whether it also sees what happened while a tab was closed to outside agents.
    pub(crate) fn sees_private_tabs(&self) -> bool {
        self.is_confined || self.has(Scope::Admin)
    }

    pub(crate) fn sees(&self, session: &Session) -> bool {
        self.reaches(session) && (session.was_open || self.sees_private_tabs())
    }

    /// A difference of case makes no second person.
    pub(crate) fn is(&self, actor: &str) -> bool {
        self.actor.trim().to_lowercase() == actor.trim().to_lowercase()
    }
}

impl From<Login> for Caller {
    fn from(login: Login) -> Self {
        let scopes: &[Scope] = match login {
            Login { is_reviewer: true, .. } => &[Scope::Admin],
            Login { approves_for_own_tabs: true, .. } => &[Scope::Read, Scope::Approve],
            _ => &[Scope::Read],
        };
        Self { is_confined: !login.is_reviewer, ..Self::agent(login.tenant, login.user, scopes) }
    }
}
