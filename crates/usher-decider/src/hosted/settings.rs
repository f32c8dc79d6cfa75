//! Which hosted model to ask, and how.

use std::{collections::BTreeMap, fmt};

use serde::Deserialize;
use usher_core::MAX_CONTROLS;

/// An API that a language model is behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Provider {
    /// OpenAI's chat completions, or with `base_url` any API that is like them.
    #[serde(rename = "openai")]
    OpenAi,
    /// Azure OpenAI's chat completions. It needs a `base_url`.
    #[serde(rename = "azure")]
    Azure,
    /// Gemini's chat completions.
    #[serde(rename = "gemini")]
    Gemini,
    /// llama.cpp's chat completions.
    #[serde(rename = "llama.cpp")]
    LlamaCpp,
    /// Ollama's chat completions.
    #[serde(rename = "ollama")]
    Ollama,
    /// vLLM's chat completions.
    #[serde(rename = "vllm")]
    Vllm,
    /// OpenRouter's chat completions.
    #[serde(rename = "openrouter")]
    OpenRouter,
    /// `/v1/systemone`, as llama.cpp, Ollama and OpenRouter serve it.
    #[serde(rename = "systemone")]
    SystemOne,
    /// OpenAI's `/v1/decisions`.
    #[serde(rename = "openai-decisions")]
    OpenAiDecisions,
    /// The Vercel AI Gateway's decision models.
    #[serde(rename = "vercel")]
    Vercel,
    /// Anthropic's Messages API.
    #[serde(rename = "anthropic")]
    Anthropic,
}

struct Profile {
    base_url: &'static str,
    path: &'static str,
    key_variable: Option<&'static str>,
    /// The usual cap on options, and the highest that the API takes.
    caps: (usize, usize),
}

impl Provider {
    /// It runs on the host's own machines, with a small context, and gives logprobs for any model.
    pub(super) fn is_local(self) -> bool {
        matches!(self, Self::LlamaCpp | Self::Ollama | Self::Vllm)
    }

    /// It is made for decisions: it gives a probability for each option, and no text.
    pub(super) fn is_native(self) -> bool {
        matches!(self, Self::SystemOne | Self::OpenAiDecisions | Self::Vercel)
    }

    fn profile(self) -> Profile {
        let caps = (MAX_CONTROLS, MAX_CONTROLS);
        let chat = |base_url, key_variable| Profile { base_url, path: "chat/completions", key_variable, caps };
        match self {
            Self::OpenAi => chat("https://api.openai.com/v1", Some("OPENAI_API_KEY")),
            Self::Azure => chat("", Some("AZURE_OPENAI_API_KEY")),
            Self::Gemini => chat("https://generativelanguage.googleapis.com/v1beta/openai", Some("GEMINI_API_KEY")),
            Self::LlamaCpp => chat("http://127.0.0.1:8080/v1", None),
            Self::Ollama => chat("http://127.0.0.1:11434/v1", None),
            Self::Vllm => chat("http://127.0.0.1:8000/v1", None),
            Self::OpenRouter => chat("https://openrouter.ai/api/v1", Some("OPENROUTER_API_KEY")),
            Self::SystemOne => Profile {
                base_url: "http://127.0.0.1:11434/v1",
                path: "systemone",
                key_variable: None,
                caps: (26, 255),
            },
            Self::OpenAiDecisions => Profile { path: "decisions", caps: (255, 255), ..Self::OpenAi.profile() },
            Self::Vercel => Profile {
                base_url: "https://ai-gateway.vercel.sh/v4/ai",
                path: "decision-model",
                key_variable: Some("AI_GATEWAY_API_KEY"),
                caps: (52, 255),
            },
            Self::Anthropic => Profile {
                base_url: "https://api.anthropic.com/v1",
                path: "messages",
                key_variable: Some("ANTHROPIC_API_KEY"),
                caps,
            },
        }
    }
}

/// The `[llm]` table of `Leptos.toml`. It names the key's variable, and never holds the key.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HostedSettings {
    /// The API.
    pub provider: Provider,
    /// The provider's name for the model.
    pub model: String,
    /// The API's address, up to and including its version. The default is the provider's usual one.
    pub base_url: Option<String>,
    /// The environment variable that holds the key. The default is the provider's usual one, if it needs a key.
    pub api_key_env: Option<String>,
    /// The most options in one question. The default is the provider's cap.
    pub max_options: Option<usize>,
    /// How often a failed call is tried again, from 0 to 5. The default is 2.
    pub retries: Option<u32>,
    /// How long a reasoning model may think, in the provider's own word.
    pub reasoning_effort: Option<String>,
    /// The size of the model's context. The default is 4,096 for llama.cpp, Ollama and vLLM, and otherwise 100,000.
    pub context_tokens: Option<usize>,
    /// Whether logprobs are asked for, which keep the model's stated probability honest. By default only those three are.
    pub logprobs: Option<bool>,
    /// Whether the model is sent the page's text, so that it can answer from it.
    #[serde(default)]
    pub page_text: bool,
    /// Whether Vercel is told to keep no data, which not every plan allows. The default is `true`.
    pub zero_data_retention: Option<bool>,
    /// More headers for each call, as a proxy may need.
    #[serde(default)]
    pub headers: Pairs,
    /// A query for each call, such as Azure's `api-version`.
    #[serde(default)]
    pub query: Pairs,
    /// For an estimate, when the provider reports no cost.
    pub input_usd_per_million: Option<f64>,
    /// The same for output tokens.
    pub output_usd_per_million: Option<f64>,
}

/// Names and values. A value may be a secret, so none is printed.
#[derive(Clone, Default, PartialEq, Eq, Deserialize)]
pub struct Pairs(pub BTreeMap<String, String>);

impl fmt::Debug for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// Why a hosted model cannot be set up. It never holds the key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(pub(super) String);

impl HostedSettings {
    /// The provider's defaults.
    pub fn new(provider: Provider, model: impl Into<String>) -> Self {
        Self {
            provider,
            model: model.into(),
            base_url: None,
            api_key_env: None,
            max_options: None,
            retries: None,
            reasoning_effort: None,
            context_tokens: None,
            logprobs: None,
            page_text: false,
            zero_data_retention: None,
            headers: Pairs::default(),
            query: Pairs::default(),
            input_usd_per_million: None,
            output_usd_per_million: None,
        }
    }

    pub(super) fn url(&self) -> Result<reqwest::Url, SettingsError> {
        let profile = self.provider.profile();
        let base = self.base_url.as_deref().unwrap_or(profile.base_url).trim().trim_end_matches('/');
        let invalid = || SettingsError("`llm.base_url` must be an http or https address".to_owned());
        let mut url = reqwest::Url::parse(base)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(invalid)?;
        url.path_segments_mut().map_err(|()| invalid())?.pop_if_empty().extend(profile.path.split('/'));
        self.query.0.iter().for_each(|(name, value)| _ = url.query_pairs_mut().append_pair(name, value));
        Ok(url)
    }

    pub(super) fn context(&self) -> usize {
        self.context_tokens.unwrap_or(if self.provider.is_local() { 4_096 } else { 100_000 })
    }

    pub(super) fn option_cap(&self) -> usize {
        self.max_options.unwrap_or(self.provider.profile().caps.0)
    }

    pub(super) fn key_from_environment(&self) -> Result<Option<String>, SettingsError> {
        let Some(variable) = self.api_key_env.as_deref().or(self.provider.profile().key_variable) else {
            return Ok(None);
        };
        // Someone who pastes the key here by mistake must not find it in a log.
        if variable.is_empty()
            || !variable.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
        {
            return Err(SettingsError(
                "`llm.api_key_env` must be the name of an environment variable in capitals, not the key".to_owned(),
            ));
        }
        let key = std::env::var(variable).ok().filter(|key| !key.trim().is_empty());
        key.map(Some)
            .ok_or_else(|| SettingsError(format!("set the provider's key in the environment variable {variable}")))
    }

    pub(super) fn validate(&self) -> Result<(), SettingsError> {
        let highest = self.provider.profile().caps.1;
        let mut rates = self.input_usd_per_million.iter().chain(&self.output_usd_per_million);
        let fault = match () {
            () if self.model.trim().is_empty() => "`llm.model` is empty".to_owned(),
            () if !(3..=highest).contains(&self.option_cap()) => {
                format!("`llm.max_options` must be from 3 to {highest} for this provider")
            }
            () if self.context() < 2_048 => "`llm.context_tokens` must be at least 2048".to_owned(),
            () if self.retries.is_some_and(|retries| retries > 5) => "`llm.retries` must be from 0 to 5".to_owned(),
            () if rates.any(|rate| !rate.is_finite() || *rate < 0.0) => "a rate in `llm` is negative".to_owned(),
            () => return Ok(()),
        };
        Err(SettingsError(fault))
    }
}
