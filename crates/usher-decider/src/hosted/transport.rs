//! Posts to a provider, with bounded retries. The key goes into one header and nowhere else.

use std::time::{Duration, SystemTime};

use reqwest::{
    Client, Response, StatusCode, Url,
    header::{HeaderMap, HeaderName, HeaderValue},
};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use usher_core::MalformedDecision;

use super::{HostedSettings, Provider, SettingsError, anthropic};
use crate::DeciderError;

const MAX_REPLY_BYTES: usize = 1 << 20;
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
/// A user is waiting, so a provider that asks for a longer pause has failed.
const MAX_PAUSE: Duration = Duration::from_secs(10);

pub(super) struct Transport {
    client: Client,
    url: Url,
    key: Option<SecretString>,
    retries: u32,
}

pub(super) enum Failure {
    Lasting(DeciderError),
    /// It may pass, perhaps after a pause that the provider names.
    Passing(String, Option<Duration>),
}

impl From<Failure> for DeciderError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Lasting(error) => error,
            Failure::Passing(message, _) => Self::Provider(message),
        }
    }
}

impl Transport {
    pub fn new(settings: &HostedSettings, key: Option<&str>) -> Result<Self, SettingsError> {
        let key = key.map(str::trim).filter(|key| !key.is_empty());
        let mut headers: Vec<(&str, String)> = match settings.provider {
            Provider::Anthropic => vec![("anthropic-version", anthropic::API_VERSION.to_owned())],
            Provider::Vercel => vec![
                ("ai-gateway-protocol-version", "0.0.1".to_owned()),
                ("ai-gateway-auth-method", "api-key".to_owned()),
                ("ai-decision-model-specification-version", "4".to_owned()),
                ("ai-model-id", settings.model.clone()),
            ],
            _ => Vec::new(),
        };
        headers.extend(key.map(|key| match settings.provider {
            Provider::Anthropic => ("x-api-key", key.to_owned()),
            Provider::Azure => ("api-key", key.to_owned()),
            _ => ("authorization", format!("Bearer {key}")),
        }));
        headers.extend(settings.headers.0.iter().map(|(name, value)| (name.as_str(), value.clone())));
        let mut map = HeaderMap::new();
        for (name, value) in headers {
            let forbidden = || SettingsError(format!("the header `{name}` has a character that HTTP forbids"));
            let mut value = HeaderValue::from_str(&value).map_err(|_| forbidden())?;
            value.set_sensitive(true);
            map.insert(HeaderName::try_from(name).map_err(|_| forbidden())?, value);
        }
        // A redirect could carry the key to another host.
        let client = Client::builder()
            .default_headers(map)
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(Duration::from_secs(5));
        let client =
            client.build().map_err(|error| SettingsError(format!("the HTTP client could not start: {error}")))?;
        Ok(Self {
            client,
            url: settings.url()?,
            key: key.map(SecretString::from),
            retries: settings.retries.unwrap_or(2),
        })
    }

    pub async fn post(&self, body: &Value) -> Result<Value, Failure> {
        let mut attempt = 0;
        loop {
            let (message, pause) = match self.attempt(body).await {
                Err(Failure::Passing(message, pause)) => (message, pause.unwrap_or(FIRST_BACKOFF * 2_u32.pow(attempt))),
                settled => return settled,
            };
            if attempt == self.retries || pause > MAX_PAUSE {
                return Err(Failure::Passing(message, None));
            }
            tracing::warn!(%message, ?pause, "the provider failed, and will be tried again");
            tokio::time::sleep(pause).await;
            attempt += 1;
        }
    }

    async fn attempt(&self, body: &Value) -> Result<Value, Failure> {
        let broken = |error: reqwest::Error| {
            Failure::Passing(format!("the provider could not be reached: {}", error.without_url()), None)
        };
        let mut response = self.client.post(self.url.clone()).json(body).send().await.map_err(broken)?;
        let (status, pause) = (response.status(), requested_pause(&response));
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(broken)? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > MAX_REPLY_BYTES {
                return Err(Failure::Lasting(MalformedDecision("it is larger than 1 MiB").into()));
            }
        }
        let reply = serde_json::from_slice::<Value>(&bytes);
        // Gemini wraps its error in an array. OpenRouter may send one with the status 200, even inside a choice.
        let places = ["/error", "/0/error", "/choices/0/error"];
        let error =
            places.iter().find_map(|place| reply.as_ref().ok()?.pointer(place).filter(|error| !error.is_null()));
        let error = error.unwrap_or(&Value::Null);
        if status.is_success() && error.is_null() {
            return reply.map_err(|_| Failure::Lasting(MalformedDecision("it is not JSON").into()));
        }
        let coded = error["code"].as_u64().and_then(|code| StatusCode::from_u16(code.try_into().ok()?).ok());
        let status = coded.filter(|_| status.is_success()).unwrap_or(status);
        let message = format!(
            "HTTP {}: {}",
            status.as_u16(),
            self.without_key(error["message"].as_str().or(error.as_str()).unwrap_or("no reason given"))
        );
        let may_pass = matches!(status.as_u16(), 408 | 409 | 429)
            || (status.is_server_error() && status != StatusCode::NOT_IMPLEMENTED);
        let is_out_of_credit = error["type"] == "insufficient_quota" || error["code"] == "insufficient_quota";
        Err(if may_pass && !is_out_of_credit {
            Failure::Passing(message, pause)
        } else {
            Failure::Lasting(DeciderError::Provider(message))
        })
    }

    /// Providers quote a wrong key back, whole or with its middle starred out.
    fn without_key(&self, message: &str) -> String {
        let key = self.key.as_ref().map_or("", ExposeSecret::expose_secret);
        let reveals = |word: &str| {
            !key.is_empty()
                && (word.contains(key)
                    || word.contains("***")
                    || key.get(..8).is_some_and(|start| word.contains(start)))
        };
        message
            .split_whitespace()
            .map(|word| if reveals(word) { "[key]" } else { word })
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(300)
            .collect()
    }
}

fn requested_pause(response: &Response) -> Option<Duration> {
    let header = |name| response.headers().get(name)?.to_str().ok();
    let seconds = |text: &str, unit: f64| Duration::try_from_secs_f64(text.trim().parse::<f64>().ok()? * unit).ok();
    let date = |text| Some(httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).unwrap_or_default());
    header("retry-after-ms")
        .and_then(|text| seconds(text, 1e-3))
        .or_else(|| header("retry-after").and_then(|text| seconds(text, 1.0).or_else(|| date(text))))
}
