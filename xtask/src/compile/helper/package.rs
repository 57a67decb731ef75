//! What Cargo says of the package that a helper program lies in.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cargo_metadata::{self as cargo, DependencyKind, Metadata, NodeDep, PackageId};
use serde::{Deserialize, Serialize};

use super::dependency::{self, Dependency};
use crate::bundle::{cargo_in, config_files, is_saved_since};
use crate::files;

#[derive(Serialize, Deserialize)]
pub struct Package {
    pub id: PackageId,
    pub name: String,
    pub version: String,
    pub manifest: PathBuf,
    pub workspace: PathBuf,
    edition: String,
    /// The editions of the programs that the manifest lists with another.
    other_editions: BTreeMap<PathBuf, String>,
    /// Those that are on by default.
    pub features: BTreeSet<String>,
    pub has_build_script: bool,
    /// Its dependencies and dev-dependencies, and its own library.
    pub dependencies: Vec<Dependency>,
    /// Each package that is read from a folder, as `name@version`.
    pub local_packages: BTreeMap<PackageId, String>,
    /// The manifests of those packages, and the lock file.
    pub inputs: Vec<PathBuf>,
}

/// What is kept in the cache.
#[derive(Serialize, Deserialize)]
struct Record {
    digest: String,
    /// `None` for a workspace with no package of its own.
    package: Option<Package>,
}

impl Package {
    /// The package that `source` lies in, if there is one and Cargo can read it.
    pub fn around(source: &Path, host: &str, cache: &Path) -> Option<Self> {
        let mut manifests = source.ancestors().skip(1).map(|folder| folder.join("Cargo.toml"));
        let manifest = manifests.find(|manifest| manifest.is_file())?;
        let key = [b"package", manifest.as_os_str().as_encoded_bytes(), host.as_bytes()];
        let file = cache.join("graphs").join(files::fingerprint(key));
        let saved = fs::read(&file).unwrap_or_default();
        if let Ok(record) = serde_json::from_slice::<Record>(&saved)
            && record.digest == digest(&deciding_files(&manifest, record.package.as_ref()))
        {
            return record.package;
        }

        let asked = SystemTime::now();
        let package = Self::read(&metadata(&manifest, host)?);
        let inputs = deciding_files(&manifest, package.as_ref());
        let record = Record { digest: digest(&inputs), package };
        if !inputs.iter().any(|path| is_saved_since(path, asked)) {
            // Without the cache the next run is slower, and no less right.
            let _ = serde_json::to_vec(&record).map(|json| files::write_atomic(&file, &json));
        }
        record.package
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
        let workspace = PathBuf::from(&metadata.workspace_root);
        let mut inputs: Vec<PathBuf> = local().map(|it| PathBuf::from(&it.manifest_path)).collect();
        inputs.extend(["Cargo.toml", "Cargo.lock"].map(|name| workspace.join(name)));
        let other_editions = own.targets.iter().filter(|target| target.edition != own.edition);
        Some(Package {
            id: own.id.clone(),
            name: own.name.to_string(),
            version: own.version.to_string(),
            manifest: own.manifest_path.clone().into(),
            workspace,
            edition: own.edition.to_string(),
            other_editions: other_editions
                .map(|it| (files::tidied(it.src_path.as_ref()), it.edition.to_string()))
                .collect(),
            has_build_script: has_build_script(own),
            dependencies: dependency::all(metadata, own, &enabled),
            features: enabled.into_iter().filter(|it| own.features.contains_key(it)).collect(),
            local_packages: local().map(|package| (package.id.clone(), spec(package))).collect(),
            inputs,
        })
    }
}

fn metadata(manifest: &Path, host: &str) -> Option<Metadata> {
    let mut cargo = cargo_in(manifest.parent()?);
    cargo.args(["metadata", "--format-version=1", "--filter-platform", host]);
    serde_json::from_slice(&cargo.output().ok()?.stdout).ok()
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

pub fn has_build_script(package: &cargo::Package) -> bool {
    package.targets.iter().any(cargo::Target::is_custom_build)
}

pub fn edges<'m>(metadata: &'m Metadata, id: &PackageId) -> &'m [NodeDep] {
    let mut nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
    nodes.find(|node| node.id == *id).map_or(&[], |node| &node.deps)
}

pub fn is_normal(edge: &NodeDep) -> bool {
    edge.dep_kinds.iter().any(|it| it.kind == DependencyKind::Normal)
}

/// Every file that could change Cargo's answer, present or not.
fn deciding_files(manifest: &Path, package: Option<&Package>) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::from_iter(config_files(&manifest.with_file_name("")));
    let inputs = package.into_iter().flat_map(|package| &package.inputs);
    for input in inputs.map(PathBuf::as_path).chain([manifest]) {
        paths.insert(input.to_owned());
        // Any manifest above may be the workspace that this one inherits from.
        paths.extend(input.ancestors().skip(1).map(|folder| folder.join("Cargo.toml")));
        paths.extend(["src/lib.rs", "build.rs"].map(|name| input.with_file_name(name)));
    }
    paths
}

fn digest(paths: &BTreeSet<PathBuf>) -> String {
    let state = |path: &PathBuf| match path.extension() {
        // Only whether it is there makes a library or a build script.
        Some(ending) if ending == "rs" => vec![u8::from(path.exists())],
        _ => fs::read(path).unwrap_or_default(),
    };
    files::fingerprint(paths.iter().map(state).chain([env!("CARGO_PKG_VERSION").into()]))
}
