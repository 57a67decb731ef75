//! The dependencies of a package, each in a form that another manifest can repeat.

use std::collections::BTreeSet;

use cargo_metadata::{self as cargo, DependencyKind, Metadata, NodeDep, PackageId};
use serde::{Deserialize, Serialize};
use toml_edit::{Array, InlineTable};

use super::route::CrateKind;
use crate::toolchain::cargo::metadata::{edges, library_of};
use crate::toolchain::cargo::{is_compatible, library_name, requirement};

#[derive(Clone, Serialize, Deserialize)]
pub struct Dependency {
    /// What code calls it.
    pub crate_name: String,
    /// What the manifest calls it.
    pub key: String,
    resolution: ResolvedTo,
    pub kind: CrateKind,
    /// The keys that say which package it is and where from, such as `version`, `git` and `path`.
    origin: Vec<(String, String)>,
    default_features: bool,
    features: BTreeSet<String>,
    /// Every feature that the locked version has. Empty unless the package declares it.
    known_features: BTreeSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
enum ResolvedTo {
    Locked(PackageId),
    /// A site's crate that the package does not declare.
    SiteVersion(String),
}

impl Dependency {
    pub fn of_site(package: &str, version: &str, features: &[String]) -> Self {
        Dependency {
            crate_name: library_name(package),
            key: package.to_owned(),
            resolution: ResolvedTo::SiteVersion(version.to_owned()),
            kind: CrateKind::NeedsCargo,
            origin: vec![("version".to_owned(), requirement(version))],
            default_features: true,
            features: features.iter().cloned().collect(),
            known_features: BTreeSet::new(),
        }
    }

    /// Whether it is the package of this name, whatever the manifest calls it.
    pub fn is_package(&self, name: &str) -> bool {
        self.origin.iter().any(|(key, value)| key == "package" && value == name)
    }

    /// Turns on those of `features` that its version has.
    pub fn add_features(&mut self, features: &[String]) {
        let known = features.iter().filter(|feature| self.known_features.contains(*feature));
        self.features.extend(known.cloned());
    }

    pub fn resolves_to(&self, package_id: &str) -> bool {
        match &self.resolution {
            ResolvedTo::Locked(own) => own.repr == package_id,
            ResolvedTo::SiteVersion(wanted) => {
                // The id of a published crate ends in `#name@version`.
                let version = package_id.rsplit_once(&format!("#{}@", self.key));
                version.is_some_and(|(_, version)| is_compatible(version, wanted))
            }
        }
    }

    /// Its entry in `[dependencies]`.
    pub fn entry(&self) -> InlineTable {
        let mut entry = InlineTable::from_iter(self.origin.iter().map(|(key, value)| (key, value)));
        entry.insert("default-features", self.default_features.into());
        entry.insert("features", Array::from_iter(&self.features).into());
        entry
    }
}

/// What an example of `own` could use on this machine, when the `enabled` features are on.
pub fn all(
    metadata: &Metadata,
    own: &cargo::Package,
    enabled: &BTreeSet<String>,
) -> Vec<Dependency> {
    let edges = edges(metadata, &own.id).iter();
    let declared = edges.filter_map(|edge| declared(metadata, own, edge, enabled));
    declared.chain(own_library(metadata, own)).collect()
}

/// Merges the entries for one crate in `[dependencies]` and `[dev-dependencies]`.
fn declared(
    metadata: &Metadata,
    own: &cargo::Package,
    edge: &NodeDep,
    enabled: &BTreeSet<String>,
) -> Option<Dependency> {
    let package = &metadata[&edge.pkg];
    let key_of = |entry: &cargo::Dependency| entry.rename.clone().unwrap_or(entry.name.clone());
    let is_for_edge = |entry: &&cargo::Dependency| {
        let has_name = match &entry.rename {
            Some(name) => name.replace('-', "_") == edge.name,
            None => library_of(package).is_some_and(|it| it.name.replace('-', "_") == edge.name),
        };
        let has_kind =
            edge.dep_kinds.iter().any(|it| it.kind == entry.kind && it.target == entry.target);
        entry.name == *package.name && has_name && has_kind
    };
    let is_on = |entry: &&cargo::Dependency| {
        let key = key_of(entry);
        let is_enabled = enabled.contains(&format!("dep:{key}")) || enabled.contains(&key);
        entry.kind != DependencyKind::Build && (!entry.optional || is_enabled)
    };
    let entries: Vec<_> = own.dependencies.iter().filter(is_for_edge).filter(is_on).collect();
    let first = entries.first()?;
    let key = key_of(first);

    let mut features = BTreeSet::from_iter(entries.iter().flat_map(|it| it.features.clone()));
    for (dependency, feature) in enabled.iter().filter_map(|it| it.split_once('/')) {
        if dependency.trim_end_matches('?') == key {
            features.insert(feature.to_owned());
        }
    }
    // A bundle sees neither a dev-dependency nor the features that such an entry adds.
    let (dev, normal): (Vec<&cargo::Dependency>, Vec<_>) =
        entries.iter().partition(|entry| entry.kind == DependencyKind::Development);
    let is_within_normal = |dev: &&cargo::Dependency| {
        normal.iter().any(|entry| {
            let has_defaults = entry.uses_default_features || !dev.uses_default_features;
            has_defaults && dev.features.iter().all(|feature| entry.features.contains(feature))
        })
    };
    let kind = if dev.iter().all(is_within_normal) {
        CrateKind::of(metadata, &edge.pkg)
    } else {
        CrateKind::NeedsCargo
    };
    Some(Dependency {
        crate_name: edge.name.clone(),
        key,
        resolution: ResolvedTo::Locked(edge.pkg.clone()),
        kind,
        origin: origin(first),
        default_features: entries.iter().any(|entry| entry.uses_default_features),
        features,
        known_features: package.features.keys().cloned().collect(),
    })
}

fn own_library(metadata: &Metadata, own: &cargo::Package) -> Option<Dependency> {
    Some(Dependency {
        crate_name: library_of(own)?.name.replace('-', "_"),
        key: own.name.to_string(),
        resolution: ResolvedTo::Locked(own.id.clone()),
        kind: CrateKind::of(metadata, &own.id),
        origin: vec![("path".to_owned(), own.manifest_path.parent()?.to_string())],
        default_features: true,
        features: BTreeSet::new(),
        known_features: BTreeSet::new(),
    })
}

fn origin(entry: &cargo::Dependency) -> Vec<(String, String)> {
    let mut keys = vec![("package", entry.name.clone())];
    let git = entry.source.as_ref().and_then(|source| source.repr.strip_prefix("git+"));
    if let Some(path) = &entry.path {
        keys.push(("path", path.to_string()));
    } else if let Some(git) = git {
        // As in `git+https://host/repository?branch=main`.
        let (url, reference) = git.split_once('?').unwrap_or((git, ""));
        keys.push(("git", url.to_owned()));
        keys.extend(reference.split_once('=').map(|(kind, name)| (kind, name.to_owned())));
    } else {
        keys.push(("version", entry.req.to_string()));
        keys.extend(entry.registry.clone().map(|url| ("registry-index", url)));
    }
    keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
