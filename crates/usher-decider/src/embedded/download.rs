//! Gets the base model's files, and never gives out one that fails its checksum.

use std::{
    fmt::Display,
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};

const REPOSITORY: &str = "Xenova/all-MiniLM-L6-v2";
const REVISION: &str = "751bff37182d3f1213fa05d7196b954e230abad9";

const RETRY_PAUSES: [Duration; 3] = [Duration::from_millis(300), Duration::from_secs(1), Duration::from_secs(3)];

struct Pinned {
    path: &'static str,
    bytes: usize,
    sha256: &'static str,
}

const MODEL: Pinned = Pinned {
    path: "onnx/model_quantized.onnx",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};
const TOKENIZER: Pinned = Pinned {
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};

/// Where the base model comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelSource {
    /// Downloaded once from a Hugging Face hub.
    Hub {
        /// The hub's address.
        endpoint: String,
        /// Where the download is kept.
        cache: PathBuf,
    },
    /// A folder that holds `tokenizer.json` and `model_quantized.onnx`, which may be under `onnx/`. Nothing is downloaded.
    Folder(PathBuf),
}

impl Default for ModelSource {
    /// The hub that `HF_ENDPOINT` names, or else huggingface.co.
    ///
    /// Where `HF_HUB_CACHE` or `HF_HOME` is set, the cache is the one that the hub's own tools use.
    fn default() -> Self {
        let endpoint = variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned());
        let shared =
            variable("HF_HUB_CACHE").map(PathBuf::from).or_else(|| Some(Path::new(&variable("HF_HOME")?).join("hub")));
        let cache = match shared {
            Some(shared) => shared.join(format!("models--{}/snapshots", REPOSITORY.replace('/', "--"))),
            None => dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("usher/models"),
        };
        Self::Hub { endpoint, cache }
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

fn is_offline() -> bool {
    variable("HF_HUB_OFFLINE").is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()))
}

/// Why the embedded model cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// A file could not be fetched, or failed its checksum.
    #[error(
        "could not download {url}: {cause}. Nothing was kept. Try again, or put the file in a folder and name that in `decider.model_dir`"
    )]
    Download {
        /// Its address.
        url: String,
        /// What went wrong.
        cause: String,
    },
    /// A file in the host's folder is missing or wrong.
    #[error(
        "could not use {path}: {cause}. The folder needs onnx/model_quantized.onnx and tokenizer.json from {REPOSITORY} at revision {REVISION}"
    )]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The cache folder cannot be written to.
    #[error(
        "could not save {path}: {cause}. Make that folder writable, or name one that holds the model in `decider.model_dir`"
    )]
    Save {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: std::io::Error,
    },
    /// The files are intact, but the runtime refused them.
    #[error("the model could not be loaded: {0}")]
    Unusable(String),
}

impl ModelError {
    pub(super) fn unusable(cause: impl Display) -> Self {
        Self::Unusable(cause.to_string())
    }
}

pub(super) struct ModelFiles {
    pub model: Vec<u8>,
    pub tokenizer: Vec<u8>,
}

impl ModelSource {
    /// Downloads what is missing, so that a server can later start with no network.
    pub async fn prefetch(&self) -> Result<(), ModelError> {
        self.fetch().await.map(drop)
    }

    pub(super) async fn fetch(&self) -> Result<ModelFiles, ModelError> {
        Ok(ModelFiles { tokenizer: self.file(&TOKENIZER).await?, model: self.file(&MODEL).await? })
    }

    async fn file(&self, pinned: &Pinned) -> Result<Vec<u8>, ModelError> {
        match self {
            Self::Folder(folder) => {
                let flat = folder.join(pinned.path.trim_start_matches("onnx/"));
                let path = if flat.exists() { flat } else { folder.join(pinned.path) };
                pinned.read(&path).await.map_err(|cause| ModelError::File { path, cause })
            }
            Self::Hub { endpoint, cache } => {
                let path = cache.join(REVISION).join(pinned.path);
                if let Ok(bytes) = pinned.read(&path).await {
                    return Ok(bytes);
                }
                let url = format!("{}/{REPOSITORY}/resolve/{REVISION}/{}", endpoint.trim_end_matches('/'), pinned.path);
                if is_offline() {
                    return Err(ModelError::Download { url, cause: "HF_HUB_OFFLINE is set".to_owned() });
                }
                tracing::info!("downloading {url} into {}", path.display());
                let bytes = pinned.download(&url).await.map_err(|cause| ModelError::Download { url, cause })?;
                save(&path, &bytes).map_err(|cause| ModelError::Save { path, cause })?;
                Ok(bytes)
            }
        }
    }
}

impl Pinned {
    fn verified(&self, bytes: Vec<u8>) -> Result<Vec<u8>, String> {
        let is_intact = bytes.len() == self.bytes && format!("{:x}", Sha256::digest(&bytes)) == self.sha256;
        is_intact.then_some(bytes).ok_or_else(|| "it does not match its checksum".to_owned())
    }

    async fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        self.verified(tokio::fs::read(path).await.map_err(|error| error.to_string())?)
    }

    async fn download(&self, url: &str) -> Result<Vec<u8>, String> {
        let mut pauses = RETRY_PAUSES.into_iter();
        loop {
            let error = match self.try_download(url).await {
                Ok(bytes) => return self.verified(bytes),
                Err(error) => error,
            };
            let may_pass = error.status().is_none_or(|status| status.is_server_error() || status == 429);
            let cause = root_cause(error);
            let pause = pauses.next().filter(|_| may_pass).ok_or_else(|| cause.clone())?;
            tracing::warn!(cause, "the download failed, and will be tried again");
            tokio::time::sleep(pause).await;
        }
    }

    async fn try_download(&self, url: &str) -> reqwest::Result<Vec<u8>> {
        let client =
            reqwest::Client::builder().connect_timeout(Duration::from_secs(20)).read_timeout(Duration::from_secs(120));
        let request = variable("HF_TOKEN")
            .into_iter()
            .fold(client.build()?.get(url), |request, token| request.bearer_auth(token.trim()));
        let mut response = request.send().await?.error_for_status()?;
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let progress = ProgressBar::new(self.bytes as u64).with_style(style).with_message(self.path);
        let mut bytes = Vec::with_capacity(self.bytes);
        while let Some(chunk) = response.chunk().await?.filter(|_| bytes.len() <= self.bytes) {
            bytes.extend_from_slice(&chunk);
            progress.inc(chunk.len() as u64);
        }
        progress.finish_and_clear();
        Ok(bytes)
    }
}

fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}

/// The file appears whole or not at all, even when two servers start at once.
fn save(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
