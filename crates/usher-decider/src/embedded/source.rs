//! Where the base models come from. A file that fails its checksum is never given out.

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

use super::download::{Base, CHECKER, ENCODER, Failure, ModelFiles, Pinned};

/// Where the base models come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelSource {
    /// Downloaded once from a Hugging Face hub.
    Hub {
        /// The hub's address.
        endpoint: String,
        /// Where the downloads are kept, laid out as the hub's own tools do.
        cache: PathBuf,
    },
    /// A folder that holds `tokenizer.json` and `model_quantized.onnx`, which may be under `onnx/`, and the checker's
    /// `tokenizer.json` and `model.safetensors` under `checker/`. Nothing is downloaded.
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

impl ModelSource {
    /// Downloads what is missing, so that a server can later start with no network.
    pub async fn prefetch(&self) -> Result<(), ModelError> {
        self.fetch(&ENCODER).await?;
        self.fetch(&CHECKER).await.map(drop)
    }

    pub(super) async fn fetch(&self, base: &Base) -> Result<ModelFiles, ModelError> {
        Ok(ModelFiles {
            tokenizer: self.file(base, &base.tokenizer).await?,
            model: self.file(base, &base.model).await?,
        })
    }

    /// The files, if they need no download.
    pub(super) fn at_hand(&self, base: &Base) -> Option<ModelFiles> {
        let intact = |pinned: &Pinned| Some(self.place_of(base, pinned)).filter(|path| pinned.verify(path).is_ok());
        Some(ModelFiles { tokenizer: intact(&base.tokenizer)?, model: intact(&base.model)? })
    }

    fn place_of(&self, base: &Base, pinned: &Pinned) -> PathBuf {
        match self {
            Self::Folder(folder) => {
                let flat = folder.join(base.folder).join(pinned.path.trim_start_matches("onnx/"));
                if flat.exists() { flat } else { folder.join(base.folder).join(pinned.path) }
            }
            Self::Hub { cache, .. } => {
                let repository = format!("models--{}", base.repository.replace('/', "--"));
                cache.join(repository).join("snapshots").join(base.revision).join(pinned.path)
            }
        }
    }

    async fn file(&self, base: &Base, pinned: &Pinned) -> Result<PathBuf, ModelError> {
        let (path, Base { repository, revision, .. }) = (self.place_of(base, pinned), base);
        let (to_check, at) = (*pinned, path.clone());
        let verified = tokio::task::spawn_blocking(move || to_check.verify(&at)).await.map_err(ModelError::unusable)?;
        let (endpoint, cache) = match (verified, self) {
            (Ok(()), _) => return Ok(path),
            (Err(_), Self::Hub { endpoint, cache }) => (endpoint.trim_end_matches('/'), cache),
            (Err(failure), Self::Folder(_)) => {
                let cause =
                    format!("{}. It should be {} of {repository} at revision {revision}", failure.cause(), pinned.path);
                return Err(ModelError::File { path, cause });
            }
        };
        let url = format!("{endpoint}/{repository}/resolve/{revision}/{}", pinned.path);
        if is_offline() {
            return Err(ModelError::Download { url, cause: "HF_HUB_OFFLINE is set".to_owned() });
        }
        tracing::info!("downloading {url} into {}", path.display());
        let unsaved = |cause| ModelError::Save { path: path.clone(), cause };
        fs::create_dir_all(cache).map_err(unsaved)?;
        let file = match pinned.download(&url, variable("HF_TOKEN").as_deref().map(str::trim), cache).await {
            Ok(file) => file,
            Err(Failure::Disk(cause)) => return Err(unsaved(cause)),
            Err(failure) => return Err(ModelError::Download { url, cause: failure.cause() }),
        };
        // The file appears whole or not at all, even when two servers start at once.
        fs::create_dir_all(path.parent().unwrap_or(cache)).map_err(unsaved)?;
        file.persist(&path).map_err(|error| unsaved(error.error))?;
        Ok(path)
    }
}
