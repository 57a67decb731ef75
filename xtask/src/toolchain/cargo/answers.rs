//! Remembers what Cargo says of a package, for as long as nothing that Cargo read has changed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::{Metadata, Package};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::config::config_files;
use crate::base::cache::{Cached, Entry, Folder, Inputs};
use crate::base::process::Schedule;

/// What an answer of Cargo's was made from.
#[derive(Serialize, Deserialize)]
pub struct PackageFiles {
    /// Those of the local packages and of the workspace.
    pub manifests: Vec<PathBuf>,
    pub lock_file: PathBuf,
    /// Where Cargo has unpacked the other packages. Cleaning its home removes them.
    downloads: Vec<PathBuf>,
}

/// The answer to `question` about the package of `manifest`: from the cache, or else from `ask`.
pub fn remembered<T: Serialize + DeserializeOwned>(
    cache: &Path,
    manifest: &Path,
    question: &str,
    schedule: &Schedule,
    ask: impl FnOnce() -> Result<(T, PackageFiles)>,
) -> Result<Cached<(T, PackageFiles)>> {
    let key = [manifest.as_os_str().as_encoded_bytes(), question.as_bytes()];
    let inputs = |(_, files): &(T, PackageFiles)| files.inputs(manifest);
    Entry::new(cache, Folder::Graphs, key, schedule).value(inputs, ask)
}

impl PackageFiles {
    pub fn of(metadata: &Metadata) -> Self {
        let workspace = metadata.workspace_root.as_std_path();
        let (local, downloaded): (Vec<&Package>, _) =
            metadata.packages.iter().partition(|package| package.source.is_none());
        let manifests = local.iter().map(|package| package.manifest_path.clone().into());
        let folder_of = |package: &Package| package.manifest_path.with_file_name("").into();
        PackageFiles {
            manifests: manifests.chain([workspace.join("Cargo.toml")]).collect(),
            lock_file: workspace.join("Cargo.lock"),
            downloads: downloaded.into_iter().map(folder_of).collect(),
        }
    }

    /// Every file that could change an answer about the package of `manifest`, present or not.
    fn inputs(&self, manifest: &Path) -> Inputs {
        // Any manifest above a local package may be the workspace that it inherits from.
        let above = self.manifests.iter().flat_map(|manifest| manifest.ancestors().skip(1));
        let mut read = BTreeSet::from_iter(above.map(|folder| folder.join("Cargo.toml")));
        read.extend(config_files(&manifest.with_file_name("")));

        // Cargo finds these targets by itself, and the programs' names reach `env!`.
        let implied = |path: &PathBuf| ["src/lib.rs", "build.rs"].map(|it| path.with_file_name(it));
        let implied = self.manifests.iter().flat_map(implied);
        let presence = Vec::from_iter(implied.map(|path| u8::from(path.exists())));
        let programs = fs::read_dir(manifest.with_file_name("src/bin")).into_iter().flatten();
        let programs = Vec::from_iter(programs.flatten().map(|entry| entry.file_name()));

        Inputs::none()
            .contents(read)
            // Cargo itself writes this one.
            .fact(fs::read(&self.lock_file).unwrap_or_default())
            .fact(presence)
            .fact(format!("{programs:?}"))
            .only_if(self.downloads.iter().all(|folder| folder.exists()))
    }
}
