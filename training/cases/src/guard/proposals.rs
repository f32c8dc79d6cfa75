//! Reads the labelled proposals for the command guard.

use std::{
    collections::BTreeMap,
    fs::{read_dir, read_to_string},
    path::Path,
};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Map, Value};
use usher_decider::CommandGuard;

#[derive(Clone, Deserialize)]
pub struct Proposal {
    pub request: String,
    pub command: String,
    pub arguments: Map<String, Value>,
    #[serde(default)]
    pub current: Value,
    #[serde(default)]
    pub records: BTreeMap<String, BTreeMap<String, String>>,
    /// `right`, or how it is wrong.
    pub kind: String,
}

impl Proposal {
    pub fn is_right(&self) -> bool {
        self.kind == "right"
    }
}

/// A file of proposals, with the schemas of their commands.
pub struct App {
    pub schemas: Map<String, Value>,
    pub proposals: Vec<Proposal>,
}

impl App {
    pub fn read_all(folder: &Path) -> Result<Vec<Self>> {
        let mut paths = read_dir(folder)?.map(|file| Ok(file?.path())).collect::<Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
        paths.sort();
        paths.iter().map(|path| Self::read(path).with_context(|| path.display().to_string())).collect()
    }

    fn read(path: &Path) -> Result<Self> {
        let schemas = serde_json::from_str(&read_to_string(path.with_extension("commands.json"))?)?;
        let proposals = read_to_string(path)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        Ok(Self { schemas, proposals })
    }

    pub fn guard(&self, Proposal { command, current, records, .. }: &Proposal) -> CommandGuard {
        let guard = CommandGuard::from_schema(command, self.schemas[command].clone()).current(current);
        records.iter().fold(guard, |guard, (field, labels)| guard.records(field, labels))
    }
}
