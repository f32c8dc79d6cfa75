//! Where a request comes from.

use serde::{Deserialize, Serialize};

/// The way that a request came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Via {
    /// The chat, or `Usher::run`.
    Chat,
    /// The host's own code in the tab.
    Runtime,
    /// The browser's agent.
    WebMcp,
    /// A key, through the gateway's routes.
    Http,
    /// A key, through MCP.
    Mcp,
    /// The host's own server code.
    Host,
}

impl Via {
    /// Whether the request began in the tab, under its user's login.
    pub fn is_in_tab(self) -> bool {
        matches!(self, Self::Chat | Self::Runtime | Self::WebMcp)
    }

    /// Whether an agent chose it that is not the app's own.
    pub fn is_outside(self) -> bool {
        !matches!(self, Self::Chat | Self::Runtime)
    }
}
