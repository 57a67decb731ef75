//! Remembers what Cargo says of a package, for as long as nothing that Cargo read has changed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use cargo_metadata::{Metadata, Package};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::config_files;
use crate::files;

/// How far a file system's clock may lag behind the system's.
const CLOCK_SLACK: Duration = Duration::from_millis(20);

#[derive(Serialize, Deserialize)]
pub struct Record<T> {
    pub answer: T,
    pub inputs: Inputs,
    /// A digest of the inputs as they were.
    pub stamp: String,
}

/// What an answer of Cargo's was made from.
#[derive(Serialize, Deserialize)]
pub struct Inputs {
    /// Those of the local packages and of the workspace.
    pub manifests: Vec<PathBuf>,
    pub lock_file: PathBuf,
    /// Where Cargo has unpacked the other packages. Cleaning its home removes them.
    downloads: Vec<PathBuf>,
}

impl Inputs {
    pub fn of(metadata: &Metadata) -> Self {
        let workspace = metadata.workspace_root.as_std_path();
        let (local, downloaded): (Vec<&Package>, _) =
            metadata.packages.iter().partition(|package| package.source.is_none());
        let manifests = local.iter().map(|package| package.manifest_path.clone().into());
        Inputs {
            manifests: manifests.chain([workspace.join("Cargo.toml")]).collect(),
            lock_file: workspace.join("Cargo.lock"),
            downloads: downloaded
                .iter()
                .map(|it| it.manifest_path.with_file_name("").into())
                .collect(),
        }
    }
}

/// The answer to `question` about the package of `manifest`: from the cache, or else from `ask`.
pub fn remembered<T: Serialize + DeserializeOwned>(
    cache: &Path,
    manifest: &Path,
    question: &str,
    ask: impl FnOnce() -> Result<(T, Inputs)>,
) -> Result<Record<T>> {
    let key = [manifest.as_os_str().as_encoded_bytes(), question.as_bytes()];
    let file = cache.join("graphs").join(files::fingerprint(key));
    if let Some(known) = crate::cache::load::<Record<T>>(&file)
        && known.stamp == stamp(manifest, &known.inputs)
    {
        return Ok(known);
    }
    let asked = SystemTime::now();
    let (answer, inputs) = ask()?;
    let record = Record { answer, stamp: stamp(manifest, &inputs), inputs };
    if !record.inputs.manifests.iter().any(|path| is_saved_since(path, asked)) {
        crate::cache::save(&file, &record);
    }
    Ok(record)
}

/// A file that was saved while Cargo ran may be in a stamp and not in Cargo's answer.
pub fn is_saved_since(path: &Path, start: SystemTime) -> bool {
    let saved = fs::metadata(path).and_then(|file| file.modified());
    saved.is_ok_and(|time| (start - CLOCK_SLACK..=SystemTime::now()).contains(&time))
}

/// A digest of the content of every file that could change the answer, present or not.
fn stamp(manifest: &Path, inputs: &Inputs) -> String {
    let configs = config_files(&manifest.with_file_name("")).into_iter();
    // Any manifest above a local package may be the workspace that it inherits from.
    let above = inputs.manifests.iter().flat_map(|manifest| manifest.ancestors().skip(1));
    let mut read: Vec<PathBuf> = above.map(|folder| folder.join("Cargo.toml")).collect();
    read.extend(configs.chain([inputs.lock_file.clone()]));
    read.sort();
    read.dedup();

    let implied = ["src/lib.rs", "build.rs"];
    let implied =
        inputs.manifests.iter().flat_map(|path| implied.map(|name| path.with_file_name(name)));
    let present: Vec<u8> =
        implied.chain(inputs.downloads.clone()).map(|path| u8::from(path.exists())).collect();
    // Cargo finds these programs by itself, and their names reach `env!`.
    let found = fs::read_dir(manifest.with_file_name("src/bin")).into_iter().flatten().flatten();
    let found = found.map(|entry| entry.file_name().into_encoded_bytes());

    let contents = read.iter().map(|path| fs::read(path).unwrap_or_default());
    let version = env!("CARGO_PKG_VERSION").as_bytes().to_vec();
    files::fingerprint(contents.chain(found).chain([present, version]))
}
