//! Reads an audit packet: a replay, by itself or as `GET /replay` wraps it. Geometra's own open too.

use serde::Deserialize;
use serde_json::Value;
use usher_core::{Bounds, Frame, Node};

const FORMAT_VERSION: u64 = 1;

/// Recorded requests, each with its approval, its outcome and the page before and after.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Packet {
    pub(super) actions: Vec<Action>,
    #[serde(default)]
    page: Page,
}

/// Why a text is no [`Packet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PacketError(String);

#[derive(Clone, Default, Deserialize)]
struct Page {
    before: Option<u32>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Action {
    pub action_id: String,
    pub status: String,
    pub requested_at: String,
    pub request: Request,
    #[serde(default)]
    pub confirmed: bool,
    pub target: Option<Target>,
    pub frame_before: Option<Snapshot>,
    pub frame_after: Option<Snapshot>,
    pub policy: Option<Policy>,
    pub approval: Option<Approval>,
    pub output: Option<Value>,
    pub error: Option<String>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Request {
    pub actor: String,
    pub via: Option<String>,
    pub command: Option<String>,
    pub input: Option<Value>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Target {
    pub title: String,
    pub node_id: Option<String>,
    #[serde(default)]
    pub within: Vec<String>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Policy {
    #[serde(default)]
    pub requires_approval: bool,
}

#[derive(Clone, Deserialize)]
pub(super) struct Approval {
    pub actor: String,
    pub approved: bool,
}

#[derive(Clone, Deserialize)]
pub(super) struct Snapshot {
    geometry: Geometry,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Geometry {
    #[serde(default)]
    route: String,
    root_bounds: Bounds,
    nodes: Vec<Node>,
}

impl From<Snapshot> for Frame {
    fn from(Snapshot { geometry: Geometry { route, root_bounds, nodes } }: Snapshot) -> Self {
        Self { route, root_bounds, nodes, ..Self::default() }
    }
}

impl Packet {
    /// Reads a packet's JSON text.
    pub fn parse(text: &str) -> Result<Self, PacketError> {
        Self::read(serde_json::from_str(text).map_err(|error| PacketError(format!("it is not valid JSON ({error})")))?)
    }

    /// The same for JSON that has been parsed.
    pub fn read(mut packet: Value) -> Result<Self, PacketError> {
        if let Some(replay) = packet.get_mut("replay") {
            packet = replay.take();
        }
        let read = match packet.get("formatVersion") {
            Some(version) if version.as_u64() != Some(FORMAT_VERSION) => {
                Err(format!("it has format {version}, and this viewer reads format {FORMAT_VERSION}"))
            }
            _ => serde_json::from_value(packet).map_err(|error| format!("it is not an audit packet ({error})")),
        };
        read.map_err(PacketError)
    }

    /// What to give to `Paging::before` for the page before this one, if there is one.
    pub fn earlier(&self) -> Option<u32> {
        self.page.before
    }
}
