//! A signed-in user.

/// A signed-in user of the host's app.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Login {
    /// The organisation that they belong to. Nothing crosses from one to another.
    pub tenant: String,
    /// Their name in the trace.
    pub user: String,
    /// See [`remembered_as`](Self::remembered_as).
    pub memory_id: String,
    /// See [`approving_for_own_tabs`](Self::approving_for_own_tabs).
    pub approves_for_own_tabs: bool,
    /// See [`reviewer`](Self::reviewer).
    pub is_reviewer: bool,
    /// See [`making_keys`](Self::making_keys).
    pub makes_keys: bool,
}

impl Login {
    /// `user` is written to the trace, so it must be stable and no secret.
    ///
    /// Give a person's keys the same name as their subject, and they cannot approve what those keys request.
    pub fn new(tenant: impl Into<String>, user: impl Into<String>) -> Self {
        let (tenant, user) = (tenant.into(), user.into());
        let memory_id = format!("{tenant}\n{user}");
        Self { tenant, user, memory_id, approves_for_own_tabs: false, is_reviewer: false, makes_keys: false }
    }

    /// Lets them approve what others request of their own tabs.
    pub fn approving_for_own_tabs(self) -> Self {
        Self { approves_for_own_tabs: true, ..self }
    }

    /// Lets them approve others' requests and read traces across the tenant.
    pub fn reviewer(self) -> Self {
        Self { is_reviewer: true, ..self }
    }

    /// Lets them make and revoke keys in the page, for agents that reach only their own tabs.
    pub fn making_keys(self) -> Self {
        Self { makes_keys: true, ..self }
    }

    /// The id that their browser keeps their map and picks under, as a digest. The default is the tenant and the user.
    pub fn remembered_as(self, id: impl Into<String>) -> Self {
        Self { memory_id: id.into(), ..self }
    }
}
