//! Reads an audit packet: a replay, by itself or as `GET /replay` wraps it. Geometra's own open too.

use leptos_usher::page::{Bounds, Frame, Node};
use serde::Deserialize;
use serde_json::Value;

const FORMAT_VERSION: u64 = 1;
pub const MAX_BYTES: f64 = 50e6;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Packet {
    pub session_id: String,
    pub actions: Vec<Action>,
    #[serde(default)]
    pub page: Page,
}

#[derive(Clone, Default, Deserialize)]
pub struct Page {
    pub before: Option<u32>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Action {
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
pub struct Request {
    pub actor: String,
    pub via: Option<String>,
    pub input: Option<Value>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    pub title: String,
    pub node_id: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Policy {
    pub allow: bool,
    #[serde(default)]
    pub requires_approval: bool,
}

#[derive(Clone, Deserialize)]
pub struct Approval {
    pub actor: String,
    pub approved: bool,
    pub timestamp: String,
}

#[derive(Clone, Deserialize)]
pub struct Snapshot {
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
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::read(serde_json::from_str(text).map_err(|error| format!("it is not valid JSON ({error})"))?)
    }

    pub fn read(mut packet: Value) -> Result<Self, String> {
        if let Some(replay) = packet.get_mut("replay") {
            packet = replay.take();
        }
        match packet.get("formatVersion") {
            Some(version) if version.as_u64() != Some(FORMAT_VERSION) => {
                Err(format!("it has format {version}, and this viewer reads format {FORMAT_VERSION}"))
            }
            _ => serde_json::from_value(packet).map_err(|error| format!("it is not an audit packet ({error})")),
        }
    }
}
