//! The base models' files: which they are, how one is downloaded, and whether it is intact.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use aws_lc_rs::digest::{Context, SHA256};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use tempfile::NamedTempFile;

const RETRY_PAUSES: [Duration; 3] = [Duration::from_millis(300), Duration::from_secs(1), Duration::from_secs(3)];
const ALTERED: &str = "it does not match its checksum";

/// A model on the hub.
pub(super) struct Base {
    pub repository: &'static str,
    pub revision: &'static str,
    /// Where its files are within a host's own folder.
    pub folder: &'static str,
    pub tokenizer: Pinned,
    pub model: Pinned,
}

#[derive(Clone, Copy)]
pub(super) struct Pinned {
    pub path: &'static str,
    bytes: u64,
    sha256: &'static str,
}

pub(super) const ENCODER: Base = Base {
    repository: "Xenova/all-MiniLM-L6-v2",
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    folder: "",
    tokenizer: Pinned {
        path: "tokenizer.json",
        bytes: 711_661,
        sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
    model: Pinned {
        path: "onnx/model_quantized.onnx",
        bytes: 22_972_370,
        sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
};

pub(super) const CHECKER: Base = Base {
    repository: "cross-encoder/nli-deberta-v3-xsmall",
    revision: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    folder: "checker",
    tokenizer: Pinned {
        path: "tokenizer.json",
        bytes: 8_656_624,
        sha256: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    },
    model: Pinned {
        path: "model.safetensors",
        bytes: 283_353_172,
        sha256: "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
    },
};

/// Where the files of one base are. Each has passed its checksum.
pub(super) struct ModelFiles {
    pub tokenizer: PathBuf,
    pub model: PathBuf,
}

pub(super) enum Failure {
    Network(reqwest::Error),
    Disk(io::Error),
    Altered,
}

impl Failure {
    fn may_pass(&self) -> bool {
        let is_passing = |status: reqwest::StatusCode| status.is_server_error() || status == 429;
        matches!(self, Self::Network(error) if error.status().is_none_or(is_passing))
    }

    pub fn cause(self) -> String {
        match self {
            Self::Network(error) => {
                let error = error.without_url();
                let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
                causes.last().map(ToString::to_string).unwrap_or_default()
            }
            Self::Disk(error) => error.to_string(),
            Self::Altered => ALTERED.to_owned(),
        }
    }
}

impl Pinned {
    pub fn verify(&self, path: &Path) -> Result<(), Failure> {
        let mut file = BufReader::with_capacity(1 << 20, File::open(path).map_err(Failure::Disk)?);
        let mut digest = Context::new(&SHA256);
        while let chunk @ [_, ..] = file.fill_buf().map_err(Failure::Disk)? {
            digest.update(chunk);
            let length = chunk.len();
            file.consume(length);
        }
        self.accept(digest)
    }

    fn accept(&self, digest: Context) -> Result<(), Failure> {
        let sha256 = format!("{:02x}", digest.finish().as_ref().iter().format(""));
        if sha256 == self.sha256 { Ok(()) } else { Err(Failure::Altered) }
    }

    /// Gives an intact temporary file in `folder`.
    pub async fn download(&self, url: &str, token: Option<&str>, folder: &Path) -> Result<NamedTempFile, Failure> {
        let mut pauses = RETRY_PAUSES.into_iter();
        loop {
            match (self.try_download(url, token, folder).await, pauses.next()) {
                (Err(failure), Some(pause)) if failure.may_pass() => {
                    tracing::warn!(cause = failure.cause(), "the download failed, and will be tried again");
                    tokio::time::sleep(pause).await;
                }
                (outcome, _) => return outcome,
            }
        }
    }

    async fn try_download(&self, url: &str, token: Option<&str>, folder: &Path) -> Result<NamedTempFile, Failure> {
        let client =
            reqwest::Client::builder().connect_timeout(Duration::from_secs(20)).read_timeout(Duration::from_secs(120));
        let request = client.build().map_err(Failure::Network)?.get(url);
        let response = token.into_iter().fold(request, |request, token| request.bearer_auth(token)).send().await;
        let mut response = response.and_then(reqwest::Response::error_for_status).map_err(Failure::Network)?;
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let progress = ProgressBar::new(self.bytes).with_style(style).with_message(self.path);
        let (mut file, mut digest) = (NamedTempFile::new_in(folder).map_err(Failure::Disk)?, Context::new(&SHA256));
        while let Some(chunk) = response.chunk().await.map_err(Failure::Network)? {
            progress.inc(chunk.len() as u64);
            if progress.position() > self.bytes {
                return Err(Failure::Altered);
            }
            digest.update(&chunk);
            file.write_all(&chunk).map_err(Failure::Disk)?;
        }
        progress.finish_and_clear();
        self.accept(digest).map(|()| file)
    }
}
