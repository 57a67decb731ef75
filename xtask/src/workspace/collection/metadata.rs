//! A collected problem's `metadata.yaml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde::Deserialize;

use crate::base::files;

/// The file and each of its keys may be missing. Keys that ladle has no use for are passed over.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    pub title: Option<String>,
    time_limit_ms: Option<u32>,
    memory_limit_mb: Option<u32>,
    /// The site accepts other outputs than the answer.
    pub is_special_judge: bool,
    /// The problem has no input, so its one case is an empty file.
    pub output_only: bool,
    /// The language tags of the files whose names do not tell.
    codes: Option<BTreeMap<String, String>>,
}

impl Metadata {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("metadata.yaml");
        if !path.exists() {
            return Ok(Metadata::default());
        }
        let read = serde_norway::from_str::<Option<Self>>(&files::read_text(&path)?);
        read.map(Option::unwrap_or_default).map_err(|error| {
            let line = error.location().map_or(1, |place| place.line());
            anyhow!("{}:{line}: {error}; mend it, or update the collection", files::shown(&path))
        })
    }

    /// The collection has 0 for a limit that it does not know.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit_ms.filter(|&ms| ms > 0).map(|ms| Duration::from_millis(ms.into()))
    }

    /// In bytes. An empty Rust program takes nearly 3 MB, so a lower limit cannot be Rust's.
    pub fn memory_limit(&self) -> Option<u64> {
        self.memory_limit_mb.filter(|&mb| mb >= 4).map(|mb| u64::from(mb) << 20)
    }

    pub fn language_tag(&self, file: &str) -> Option<&str> {
        self.codes.as_ref()?.get(file).map(String::as_str)
    }
}
