//! The tables `[gateway]` and `[store]`.

use std::{
    fmt,
    num::{NonZeroU32, NonZeroU64},
    time::Duration,
};

use serde::Deserialize;
use usher_link::server::is_origin;

use crate::error::{GatewayError, Result};

/// What outside agents may request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Exposure {
    /// Only actions that have a contract.
    #[default]
    Contracts,
    /// Any control. One that may write needs approval, unless it is known to be harmless.
    Controls,
}

/// The gateway's policy and limits.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GatewaySettings {
    /// What outside agents may request.
    pub expose: Exposure,
    /// Ids of actions, commands or declared controls that no agent may use.
    pub deny: Vec<String>,
    /// Ids of those that need approval, whatever their contract says.
    pub approve: Vec<String>,
    /// More names of properties to redact.
    pub redact: Vec<String>,
    /// How long an approval may wait. The default is 900.
    pub approval_seconds: NonZeroU64,
    /// How long a tab may take over an action before its outcome is unknown. The default is 30.
    pub action_seconds: NonZeroU64,
    /// For each key and each login. The default is 200.
    pub requests_per_second: NonZeroU32,
    /// For each replica. The default is 10,000.
    pub max_tabs: u32,
    /// Origins of pages, besides the server's own, that may call the gateway.
    pub allowed_origins: Vec<String>,
    /// The `Host` names that MCP answers to. The default is the loopback names.
    pub mcp_hosts: Vec<String>,
    /// What the names of MCP tools start with. The default is `usher_`.
    pub mcp_prefix: String,
}

impl Default for GatewaySettings {
    fn default() -> Self {
        Self {
            expose: Exposure::default(),
            deny: Vec::new(),
            approve: Vec::new(),
            redact: Vec::new(),
            approval_seconds: const { NonZeroU64::new(900).unwrap() },
            action_seconds: const { NonZeroU64::new(30).unwrap() },
            requests_per_second: const { NonZeroU32::new(200).unwrap() },
            max_tabs: 10_000,
            allowed_origins: Vec::new(),
            mcp_hosts: ["localhost", "127.0.0.1", "::1"].map(String::from).into(),
            mcp_prefix: "usher_".to_owned(),
        }
    }
}

impl GatewaySettings {
    pub(crate) fn validate(&self) -> Result<()> {
        let is_tool_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
        let fault = match () {
            () if self.mcp_prefix.len() > 48 || !self.mcp_prefix.bytes().all(is_tool_name) => {
                "`gateway.mcp_prefix` must be at most 48 letters, digits, underscores, hyphens and dots"
            }
            () if self.mcp_hosts.is_empty() => "`gateway.mcp_hosts` must name at least one host",
            () if !self.allowed_origins.iter().all(|origin| is_origin(origin)) => {
                "each of `gateway.allowed_origins` must look like https://app.example.com"
            }
            () => return Ok(()),
        };
        Err(GatewayError::Setup(fault.to_owned()))
    }

    pub(crate) fn approval_time(&self) -> Duration {
        Duration::from_secs(self.approval_seconds.get())
    }

    pub(crate) fn action_time(&self) -> Duration {
        Duration::from_secs(self.action_seconds.get())
    }
}

/// Where the gateway keeps its data, and for how long.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct StoreSettings {
    /// A `postgres://` URL. Without one, the store is a SQLite file.
    pub url: Option<String>,
    /// A session is deleted, whole, once it has been idle this long. By default nothing is.
    pub retention_days: Option<f64>,
    /// Past this much for one user, their requests are refused. The default is 500.
    pub max_megabytes_per_user: f64,
    /// Past this much in all, everybody's are. The default is 20,000.
    pub max_megabytes: f64,
}

impl Default for StoreSettings {
    fn default() -> Self {
        Self { url: None, retention_days: None, max_megabytes_per_user: 500.0, max_megabytes: 20_000.0 }
    }
}

/// The URL may hold a password.
impl fmt::Debug for StoreSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoreSettings").field("retention_days", &self.retention_days).finish_non_exhaustive()
    }
}
