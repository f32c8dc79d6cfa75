//! Who is calling, and what they may do. An actor comes from a key or a login, never from a body.

use std::str::FromStr;

use strum::{IntoStaticStr, VariantArray};

use crate::{
    Login,
    error::{GatewayError, Result},
    store::Session,
};

/// What a key may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
        self.into()
    }
}

impl FromStr for Scope {
    type Err = GatewayError;

    fn from_str(name: &str) -> Result<Self> {
        let named = Self::VARIANTS.iter().copied().find(|scope| scope.as_str().eq_ignore_ascii_case(name.trim()));
        named.ok_or_else(|| GatewayError::Invalid(format!("`{name}` is not one of read, request, approve and admin")))
    }
}

/// Whose tabs, traces and commands a key reaches, within its tenant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only those of the user whose [`Login`] has this name.
    User(String),
    /// Every user's.
    AllUsers,
}

impl Reach {
    /// The one user, if it is only one.
    pub fn user(&self) -> Option<&str> {
        match self {
            Self::User(user) => Some(user),
            Self::AllUsers => None,
        }
    }
}

/// The actor that a user's own agent of this name is in the trace.
pub(crate) fn own_agent(user: &str, name: &str) -> String {
    format!("{user}/{name}")
}

pub(crate) fn own_agent_name<'a>(user: &str, actor: &'a str) -> Option<&'a str> {
    actor.strip_prefix(user)?.strip_prefix('/')
}

/// Whoever a call is made for: a key, a [`Login`], or an agent that the host runs itself.
#[derive(Clone, Debug)]
pub struct Caller {
    pub(crate) tenant: String,
    pub(crate) actor: String,
    pub(crate) key: Option<String>,
    scopes: Vec<Scope>,
    pub(crate) reach: Reach,
    /// A signed-in user who reaches only their own tabs.
    pub(crate) is_owner: bool,
}

impl Caller {
    /// An agent in the host's own server code. It passes the same gate as a key with these scopes for the whole tenant.
    pub fn agent(tenant: impl Into<String>, name: impl Into<String>, scopes: &[Scope]) -> Self {
        Self {
            tenant: tenant.into(),
            actor: name.into(),
            key: None,
            scopes: scopes.to_vec(),
            reach: Reach::AllUsers,
            is_owner: false,
        }
    }

    /// Confines it to one user, as a key is by default.
    #[must_use]
    pub fn for_user(self, user: impl Into<String>) -> Self {
        Self { reach: Reach::User(user.into()), ..self }
    }

    /// The user who has let this agent in themselves, through OAuth or with a key of their own.
    pub(crate) fn patron(&self) -> Option<&str> {
        self.reach.user().filter(|user| own_agent_name(user, &self.actor).is_some())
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
        self.tenant == session.tenant && self.reach.user().is_none_or(|user| user == session.owner)
    }

    /// Whether it also sees what happened while a tab was closed to outside agents.
    pub(crate) fn sees_private_tabs(&self) -> bool {
        self.is_owner || self.has(Scope::Admin)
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
        let reach = if login.is_reviewer { Reach::AllUsers } else { Reach::User(login.user.clone()) };
        Self { reach, is_owner: !login.is_reviewer, ..Self::agent(login.tenant, login.user, scopes) }
    }
}
