//! Gets the base models' files, and never gives out one that fails its checksum.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use aws_lc_rs::digest::{Context, SHA256};
use indicatif::{ProgressBar, ProgressStyle};
use tempfile::NamedTempFile;

const RETRY_PAUSES: [Duration; 3] = [Duration::from_millis(300), Duration::from_secs(1), Duration::from_secs(3)];

#[derive(Clone, Copy)]
struct Pinned {
    repository: &'static str,
    revision: &'static str,
    path: &'static str,
    bytes: u64,
    sha256: &'static str,
}

const SENTENCE_ENCODER: Pinned = Pinned {
    repository: "Xenova/all-MiniLM-L6-v2",
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    path: "onnx/model_quantized.onnx",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};
const TOKENIZER: Pinned = Pinned {
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    ..SENTENCE_ENCODER
};
const READERS_BASE: Pinned = Pinned {
    repository: "sentence-transformers/all-mpnet-base-v2",
    revision: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    path: "model.safetensors",
    bytes: 437_971_872,
    sha256: "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
};

/// Where the base models come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelSource {
    /// Downloaded once from a Hugging Face hub.
    Hub {
        /// The hub's address.
        endpoint: String,
        /// Where the downloads are kept, laid out as the hub's own tools do it.
        cache: PathBuf,
    },
    /// A folder that holds `tokenizer.json`, `model.safetensors` and `model_quantized.onnx`, which may be under `onnx/`.
    /// Nothing is downloaded.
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
        let cache = shared.unwrap_or_else(|| dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("usher/models"));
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
    #[error("could not use {path}: {cause}")]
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
        cause: io::Error,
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

/// Each is open, so that it stays the file that was checked.
pub(super) struct ModelFiles {
    pub tokenizer: File,
    pub sentence_encoder: File,
    pub readers_base: File,
}

impl ModelSource {
    /// Downloads what is missing, so that a server can later start with no network.
    pub async fn prefetch(&self) -> Result<(), ModelError> {
        self.fetch().await.map(drop)
    }

    /// From the default source, on a thread of its own, since the caller may be in a runtime or not.
    pub(super) fn fetch_blocking() -> Result<ModelFiles, ModelError> {
        let fetch = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.map_err(ModelError::unusable)?.block_on(Self::default().fetch())
        };
        std::thread::spawn(fetch).join().map_err(|_| ModelError::unusable("the download panicked"))?
    }

    pub(super) async fn fetch(&self) -> Result<ModelFiles, ModelError> {
        Ok(ModelFiles {
            tokenizer: self.file(TOKENIZER).await?,
            sentence_encoder: self.file(SENTENCE_ENCODER).await?,
            readers_base: self.file(READERS_BASE).await?,
        })
    }

    async fn file(&self, pinned: Pinned) -> Result<File, ModelError> {
        let Pinned { repository, revision, path: name, .. } = pinned;
        match self {
            Self::Folder(folder) => {
                let flat = folder.join(name.trim_start_matches("onnx/"));
                let path = if flat.exists() { flat } else { folder.join(name) };
                pinned.open(&path).await.map_err(|cause| ModelError::File {
                    path,
                    cause: format!("{cause}. The folder needs {name} from {repository} at revision {revision}"),
                })
            }
            Self::Hub { endpoint, cache } => {
                let path = cache.join(format!("models--{}/snapshots/{revision}/{name}", repository.replace('/', "--")));
                if let Ok(file) = pinned.open(&path).await {
                    return Ok(file);
                }
                let url = format!("{}/{repository}/resolve/{revision}/{name}", endpoint.trim_end_matches('/'));
                if is_offline() {
                    return Err(ModelError::Download { url, cause: "HF_HUB_OFFLINE is set".to_owned() });
                }
                tracing::info!("downloading {url} into {}", path.display());
                pinned.download(&url, cache, &path).await.map_err(|failure| match failure {
                    Failure::Disk(cause) => ModelError::Save { path, cause },
                    Failure::Network(error) => ModelError::Download { url, cause: root_cause(error) },
                    Failure::Checksum(cause) => ModelError::Download { url, cause: cause.to_string() },
                })
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Disk(#[from] io::Error),
    #[error(transparent)]
    Network(#[from] reqwest::Error),
    #[error(transparent)]
    Checksum(io::Error),
}

impl Pinned {
    async fn open(self, path: &Path) -> io::Result<File> {
        let mut file = File::open(path)?;
        tokio::task::spawn_blocking(move || {
            let (mut digest, mut chunk) = (Context::new(&SHA256), vec![0; 1 << 20]);
            while let length @ 1.. = file.read(&mut chunk)? {
                digest.update(&chunk[..length]);
            }
            let sha256: String = digest.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
            file.rewind()?;
            (sha256 == self.sha256).then_some(file).ok_or_else(|| io::Error::other("it does not match its checksum"))
        })
        .await?
    }

    /// The file appears whole or not at all, even when two servers start at once.
    async fn download(self, url: &str, cache: &Path, path: &Path) -> Result<File, Failure> {
        std::fs::create_dir_all(cache)?;
        let (mut partial, mut pauses) = (NamedTempFile::new_in(cache)?, RETRY_PAUSES.into_iter());
        while let Err(failure) = self.try_download(url, partial.as_file_mut()).await {
            let may_pass = |error: &reqwest::Error| error.status().is_none_or(|code| code.is_server_error() || code == 429);
            match (failure, pauses.next()) {
                (Failure::Network(error), Some(pause)) if may_pass(&error) => {
                    let cause = root_cause(error);
                    tracing::warn!(cause, "the download failed, and will be tried again");
                    tokio::time::sleep(pause).await;
                }
                (failure, _) => return Err(failure),
            }
        }
        let file = self.open(partial.path()).await.map_err(Failure::Checksum)?;
        std::fs::create_dir_all(path.parent().unwrap_or(cache))?;
        partial.persist(path).map_err(io::Error::from)?;
        Ok(file)
    }

    async fn try_download(self, url: &str, file: &mut File) -> Result<(), Failure> {
        let client =
            reqwest::Client::builder().connect_timeout(Duration::from_secs(20)).read_timeout(Duration::from_secs(120));
        let request = variable("HF_TOKEN")
            .into_iter()
            .fold(client.build()?.get(url), |request, token| request.bearer_auth(token.trim()));
        let mut response = request.send().await?.error_for_status()?;
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let progress = ProgressBar::new(self.bytes).with_style(style).with_message(self.path);
        file.set_len(0)?;
        file.rewind()?;
        while let Some(chunk) = response.chunk().await?.filter(|_| progress.position() <= self.bytes) {
            file.write_all(&chunk)?;
            progress.inc(chunk.len() as u64);
        }
        progress.finish_and_clear();
        Ok(())
    }
}

fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}
