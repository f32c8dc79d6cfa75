//! The server's settings: `Leptos.toml`, overridden by `USHER_*` variables.

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use figment::{
    Figment,
    error::Kind,
    providers::{Env, Format, Toml},
};
use serde::{Deserialize, de::IgnoredAny};
use usher_core::DEFAULT_THRESHOLD;
use usher_link::server::is_origin;

use super::SetupError;

const DEFAULT_FILE: &str = "Leptos.toml";
const TABLES: [&str; 5] = ["decider", "gateway", "limits", "llm", "store"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Model {
    Embedded,
    Llm,
    Cascade,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct DeciderSettings {
    model: Option<Model>,
    pub threshold: f64,
    pub deadline_ms: u64,
    pub model_dir: Option<PathBuf>,
}

impl Default for DeciderSettings {
    fn default() -> Self {
        Self { model: None, threshold: DEFAULT_THRESHOLD, deadline_ms: 15_000, model_dir: None }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Limits {
    pub requests_per_second: NonZeroU32,
    pub max_body_bytes: usize,
    pub allowed_origins: Vec<String>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            requests_per_second: NonZeroU32::MIN.saturating_add(9),
            max_body_bytes: 2 << 20,
            allowed_origins: Vec::new(),
        }
    }
}

/// The tables `[decider]`, `[limits]`, `[llm]`, `[gateway]` and `[store]`. An unknown key is an error.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub(super) decider: DeciderSettings,
    pub(super) limits: Limits,
    #[cfg(feature = "hosted")]
    pub(super) llm: Option<usher_decider::HostedSettings>,
    #[cfg(not(feature = "hosted"))]
    pub(super) llm: Option<IgnoredAny>,
    /// The gateway's policy and limits.
    #[cfg(any(feature = "sqlite", feature = "postgres"))]
    pub gateway: usher_gateway::GatewaySettings,
    /// For [`Store::open`](crate::gateway::Store::open).
    #[cfg(any(feature = "sqlite", feature = "postgres"))]
    pub store: usher_gateway::StoreSettings,
    /// Leptos may keep its own settings in the same file.
    package: Option<IgnoredAny>,
    workspace: Option<IgnoredAny>,
    /// A file was looked for, and was not there.
    #[serde(skip)]
    pub(super) is_missing: bool,
}

impl Settings {
    /// Reads `Leptos.toml` from the working directory, if it is there, and then the environment.
    ///
    /// A gateway does not start without the file, since its policy would be missing.
    pub fn load() -> Result<Self, SetupError> {
        if Path::new(DEFAULT_FILE).exists() {
            Self::from_file(DEFAULT_FILE)
        } else {
            Ok(Self { is_missing: true, ..Self::from_env()? })
        }
    }

    /// Reads the environment alone.
    pub fn from_env() -> Result<Self, SetupError> {
        Self::extract(Figment::from(environment()))
    }

    /// Reads this file, and then the environment.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, SetupError> {
        let path = path.as_ref();
        let in_file = |cause: String| SetupError(format!("{}: {cause}", path.display()));
        let bytes = std::fs::read(path).map_err(|error| in_file(error.to_string()))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Self::extract(Figment::from(Toml::string(&text)).merge(environment())).map_err(|error| in_file(error.0))
    }

    /// Reads this text alone.
    pub fn from_toml(text: &str) -> Result<Self, SetupError> {
        Self::extract(Figment::from(Toml::string(text)))
    }

    fn extract(figment: Figment) -> Result<Self, SetupError> {
        if cfg!(not(any(feature = "sqlite", feature = "postgres")))
            && (figment.contains("gateway") || figment.contains("store"))
        {
            return Err(SetupError(
                "[gateway] and [store] need the `sqlite` or `postgres` feature of leptos_usher".to_owned(),
            ));
        }
        let settings: Self = figment.extract_lossy().map_err(|error| SetupError(describe(error)))?;
        let fault = match () {
            () if !(settings.decider.threshold > 0.0 && settings.decider.threshold <= 1.0) => {
                "`decider.threshold` must be above 0 and at most 1"
            }
            () if settings.decider.deadline_ms == 0 => "`decider.deadline_ms` must be above 0",
            () if settings.limits.max_body_bytes == 0 => "`limits.max_body_bytes` must be above 0",
            () if !settings.limits.allowed_origins.iter().all(|origin| is_origin(origin)) => {
                "each of `limits.allowed_origins` must look like https://app.example.com"
            }
            () => return Ok(settings),
        };
        Err(SetupError(fault.to_owned()))
    }

    pub(super) fn gateway_rate(&self) -> NonZeroU32 {
        #[cfg(any(feature = "sqlite", feature = "postgres"))]
        return self.gateway.requests_per_second;
        #[cfg(not(any(feature = "sqlite", feature = "postgres")))]
        self.limits.requests_per_second
    }

    /// With an `[llm]` table and no choice made, the LLM answers only when the embedded model is unsure.
    pub(super) fn model(&self) -> Model {
        let with_llm = if cfg!(feature = "embedded") { Model::Cascade } else { Model::Llm };
        self.decider.model.unwrap_or(if self.llm.is_some() { with_llm } else { Model::Embedded })
    }
}

fn describe(error: figment::Error) -> String {
    let fault = match &error.kind {
        Kind::UnknownField(_, known) => format!("there is no such key; use one of {}", known.join(", ")),
        Kind::UnknownVariant(given, known) => format!("`{given}` is not one of {}", known.join(", ")),
        kind => kind.to_string(),
    };
    match error.path.join(".") {
        path if path.is_empty() => fault,
        path => format!("`{path}` (or USHER_{}): {fault}", path.replace('.', "_").to_uppercase()),
    }
}

/// `USHER_DECIDER_MODEL_DIR` is `decider.model_dir`. Variables outside the tables are the host's own.
fn environment() -> Env {
    Env::prefixed("USHER_").filter_map(|name| {
        let name = name.as_str().to_ascii_lowercase();
        // A host may well keep its key in USHER_LLM_API_KEY, and name that in `llm.api_key_env`.
        let (table, key) =
            name.split_once('_').filter(|(table, key)| TABLES.contains(table) && !key.ends_with("key"))?;
        Some(format!("{table}.{key}").into())
    })
}
