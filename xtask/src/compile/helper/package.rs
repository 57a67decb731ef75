//! What Cargo says of the package that a helper program lies in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cargo_metadata::{self as cargo, Metadata, PackageId};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::dependency::{self, Dependency};
use crate::base::files;
use crate::base::process::Schedule;
use crate::toolchain::cargo::{PackageFiles, metadata, remembered};

#[derive(Serialize, Deserialize)]
pub struct HelperPackage {
    pub id: PackageId,
    pub name: String,
    pub version: String,
    pub manifest: PathBuf,
    pub workspace: PathBuf,
    edition: String,
    /// The editions of the programs that the manifest lists with another.
    other_editions: FxHashMap<PathBuf, String>,
    /// Those that are on by default.
    pub features: BTreeSet<String>,
    pub has_build_script: bool,
    /// Its dependencies and dev-dependencies, and its own library.
    pub dependencies: Vec<Dependency>,
    /// Each package that is read from a folder, as `name@version`.
    pub local_packages: FxHashMap<PackageId, String>,
    /// The manifests of those packages, and the lock file.
    #[serde(skip)]
    pub inputs: Vec<PathBuf>,
}

impl HelperPackage {
    /// The package that `source` lies in, if there is one and Cargo can read it.
    pub fn around(source: &Path, host: &str, cache: &Path, schedule: &Schedule) -> Option<Self> {
        let manifest = files::find_above(source, "Cargo.toml")?;
        let cached = remembered(cache, &manifest, host, schedule, || {
            let metadata = metadata::read(&manifest, &["--filter-platform", host], schedule)?;
            // A workspace may have no package of its own.
            Ok((Self::read(&metadata), PackageFiles::of(&metadata)))
        });
        let (package, PackageFiles { mut manifests, lock_file, .. }) = cached.ok()?.value;
        manifests.push(lock_file);
        Some(HelperPackage { inputs: manifests, ..package? })
    }

    pub fn edition_of(&self, source: &Path) -> &str {
        self.other_editions.get(source).unwrap_or(&self.edition)
    }

    pub fn dependency(&self, crate_name: &str) -> Option<&Dependency> {
        self.dependencies.iter().find(|dependency| dependency.crate_name == crate_name)
    }

    fn read(metadata: &Metadata) -> Option<Self> {
        let own = metadata.root_package()?;
        let enabled = default_features(own);
        let local = || metadata.packages.iter().filter(|package| package.source.is_none());
        let spec = |package: &cargo::Package| format!("{}@{}", package.name, package.version);
        let other_editions = own.targets.iter().filter(|target| target.edition != own.edition);
        Some(HelperPackage {
            id: own.id.clone(),
            name: own.name.to_string(),
            version: own.version.to_string(),
            manifest: own.manifest_path.clone().into(),
            workspace: metadata.workspace_root.clone().into(),
            edition: own.edition.to_string(),
            other_editions: other_editions
                .map(|it| (files::tidied(it.src_path.as_ref()), it.edition.to_string()))
                .collect(),
            has_build_script: metadata::has_build_script(own),
            dependencies: dependency::all(metadata, own, &enabled),
            features: enabled.into_iter().filter(|it| own.features.contains_key(it)).collect(),
            local_packages: local().map(|package| (package.id.clone(), spec(package))).collect(),
            inputs: Vec::new(),
        })
    }
}

/// All that `default` turns on, as manifests write it: `fast`, `dep:rand`, `rand/small_rng`.
fn default_features(package: &cargo::Package) -> BTreeSet<String> {
    let mut enabled = BTreeSet::new();
    let mut waiting = vec!["default"];
    while let Some(feature) = waiting.pop() {
        if enabled.insert(feature.to_owned()) {
            waiting.extend(package.features.get(feature).into_iter().flatten().map(String::as_str));
            // `rand/small_rng` turns on an optional `rand` too.
            waiting.extend(feature.split_once('/').map(|(dependency, _)| dependency));
        }
    }
    enabled
}
