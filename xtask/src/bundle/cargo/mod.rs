//! The crates that Cargo would let a file use, with their features and variables.

mod cache;
mod cfg;
mod check;
mod config;
mod graph;
mod macros;
pub mod metadata;
mod platforms;
mod scripts;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use cargo_metadata::semver::{Version, VersionReq};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::ids::id;
use crate::settings::Edition;
use crate::site::Site;
use crate::{files, toolchain};
use config::LocalSettings;

pub use cache::{Inputs, is_saved_since, remembered};
pub use check::{CargoCheck, check_solution, command_for_program};
pub use config::config_files;
pub use macros::{Batch, GROUP_MARK, Hygiene, Macros, Piece, PieceKind, Replies, Reply, Request};
pub use scripts::{ScriptOutput, Scripts};

id!(CrateId for Crate);

impl CrateId {
    /// The solution is always the first crate.
    pub const SOLUTION: Self = CrateId::new(0);
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Crate {
    /// The name of the library, as code spells it.
    pub name: String,
    pub package: String,
    pub package_id: String,
    pub version: String,
    pub root: PathBuf,
    /// The folder of its manifest.
    pub folder: PathBuf,
    pub edition: Edition,
    pub features: BTreeSet<String>,
    /// The crates it may use, by the names it knows them by.
    pub dependencies: Vec<(String, usize)>,
    pub env: BTreeMap<String, String>,
    /// What its build script passes to `--cfg`.
    pub cfgs: Vec<String>,
    /// What a site may pass to `--cfg`, which even a published crate leaves unsettled.
    #[serde(skip)]
    pub site_cfgs: Vec<String>,
    pub has_build_script: bool,
    pub is_procedural: bool,
    /// It comes from a registry or a git repository.
    pub third_party: bool,
    pub from_registry: bool,
    /// The site has it, so it stays an import.
    pub provided: bool,
}

impl Crate {
    pub(super) fn new(package: &str, root: &Path, edition: Edition) -> Self {
        Crate {
            name: package.replace('-', "_"),
            package: package.to_owned(),
            package_id: String::new(),
            version: String::new(),
            root: root.to_owned(),
            folder: root.with_file_name(""),
            edition,
            features: BTreeSet::new(),
            dependencies: Vec::new(),
            env: BTreeMap::new(),
            cfgs: Vec::new(),
            site_cfgs: Vec::new(),
            has_build_script: false,
            is_procedural: false,
            third_party: false,
            from_registry: false,
            provided: false,
        }
    }

    pub fn dependency(&self, name: &str) -> Option<usize> {
        self.dependencies.iter().find(|(own, _)| own == name).map(|&(_, id)| id)
    }

    /// The crate that this one knows by `name`.
    pub(super) fn extern_crate(&self, name: &str) -> Option<CrateId> {
        self.dependency(name).map(CrateId::new)
    }

    /// What this crate calls `other`, if it may name it.
    pub(super) fn name_for(&self, other: CrateId) -> Option<&str> {
        let (name, _) = self.dependencies.iter().find(|&&(_, id)| id == other.index())?;
        Some(name)
    }

    /// Whether its code goes into the bundle.
    pub fn is_bundled(&self) -> bool {
        !self.provided && !self.is_procedural
    }
}

/// A target of a manifest that makes a program.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct ProgramTarget {
    root: PathBuf,
    name: String,
    edition: Edition,
    /// `bin`, `example`, `test` or `bench`.
    kind: String,
    required_features: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Graph {
    pub crates: Vec<Crate>,
    /// The manifests and other files from which Cargo made the graph.
    #[serde(skip)]
    pub inputs: Vec<PathBuf>,
    #[serde(skip)]
    pub lock_file: Option<PathBuf>,
    /// The folder from which Cargo runs the compiler, and against which `file!` is written.
    pub workspace: PathBuf,
    programs: Vec<ProgramTarget>,
    /// By package id, each build script that Cargo runs on this machine, with the local packages
    /// that it is compiled from.
    scripts: FxHashMap<String, Vec<PathBuf>>,
    /// By package id, how each crate of procedural macros is built.
    macro_packages: FxHashMap<String, macros::Package>,
    /// A digest of the files from which Cargo made the graph.
    #[serde(skip)]
    stamp: String,
    #[serde(skip)]
    pub settings: LocalSettings,
}

impl Graph {
    /// The graph whose first crate is the program at `entry`.
    pub fn of(entry: &Path, site: Option<&Site>, cache: &Path) -> Result<Self> {
        let mut graph = match manifest_above(entry)? {
            Some(manifest) => Self::in_package(entry, &manifest, cache)?,
            None => {
                let edition = site.map_or(Edition(2021), |site| site.edition_for(Edition(2021)));
                Graph::of_crates(vec![Crate::new("main", entry, edition)])
            }
        };
        for (package, version) in site.iter().flat_map(|site| &site.crates) {
            graph.provide(package, version);
        }
        Ok(graph)
    }

    /// A graph that no manifest describes.
    pub fn of_crates(crates: Vec<Crate>) -> Self {
        Graph { crates, ..Graph::default() }
    }

    pub fn solution(&self) -> &Crate {
        &self.crates[CrateId::SOLUTION]
    }

    fn in_package(entry: &Path, manifest: &Path, cache: &Path) -> Result<Self> {
        let ask = |dev| graph::of_package(manifest, dev, cache);
        let mut graph = ask(false)?;
        let program = graph.program(entry).cloned();
        let below = |folder| entry.starts_with(manifest.with_file_name(folder));
        let sees_dev_dependencies = match &program {
            Some(program) => program.kind != "bin",
            None => below("tests") || below("examples") || below("benches"),
        };
        if sees_dev_dependencies {
            graph = ask(true)?;
        }
        graph.settings = LocalSettings::of(&graph.solution().folder);
        let solution = &mut graph.crates[CrateId::SOLUTION];
        solution.root = entry.to_owned();
        if let Some(program) = program {
            solution.edition = program.edition;
            solution.env.insert("CARGO_CRATE_NAME".into(), program.name.replace('-', "_"));
            solution.env.insert("CARGO_BIN_NAME".into(), program.name);
        }
        Ok(graph)
    }

    fn program(&self, entry: &Path) -> Option<&ProgramTarget> {
        self.programs.iter().find(|program| program.root == entry)
    }

    /// Whether the crate and all that it uses are as crates.io has them: no fork, and no patch.
    fn is_as_published(&self, krate: CrateId) -> bool {
        let (mut seen, mut waiting) = (FxHashSet::from_iter([krate]), vec![krate]);
        while let Some(next) = waiting.pop() {
            let dependencies =
                self.crates[next].dependencies.iter().map(|&(_, id)| CrateId::new(id));
            waiting.extend(dependencies.filter(|&id| seen.insert(id)));
        }
        seen.into_iter().all(|id| self.crates[id].from_registry)
    }

    /// Leaves `package` to the site wherever the one in use is published, and compatible with the
    /// site's. A solution may use it without declaring it, as it may on the site.
    fn provide(&mut self, package: &str, version: &str) {
        for id in (1..self.crates.len()).map(CrateId::new) {
            let krate = &self.crates[id];
            if krate.package == package {
                self.crates[id].provided =
                    is_compatible(&krate.version, version) && self.is_as_published(id);
            }
        }
        let mut implied = Crate::new(package, Path::new(""), Edition(2021));
        implied.name = library_name(package);
        if self.crates[CrateId::SOLUTION].dependency(&implied.name).is_none() {
            (implied.provided, implied.from_registry) = (true, true);
            implied.version = version.to_owned();
            let dependency = (implied.name.clone(), self.crates.len());
            self.crates[CrateId::SOLUTION].dependencies.push(dependency);
            self.crates.push(implied);
        }
    }
}

/// Whether `version` is of the same series as `other`, which may be as short as `0.14` or `1`.
pub fn is_compatible(version: &str, other: &str) -> bool {
    let length = if other.starts_with("0.") { 2 } else { 1 };
    let series: Vec<&str> = other.split('.').take(length).collect();
    let series = VersionReq::parse(&series.join(".")).unwrap_or(VersionReq::STAR);
    Version::parse(version).is_ok_and(|version| series.matches(&version))
}

/// What code calls the library of a site's package.
pub fn library_name(package: &str) -> String {
    if package == "ac-library-rs" { "ac_library".to_owned() } else { package.replace('-', "_") }
}

/// The nearest manifest above `entry`, unless that is a workspace with no package of its own.
fn manifest_above(entry: &Path) -> Result<Option<PathBuf>> {
    let Some(manifest) = files::find_above(entry, "Cargo.toml") else { return Ok(None) };
    Ok((!is_virtual(&files::read_text(&manifest)?)).then_some(manifest))
}

/// Whether a manifest has no package. One that cannot be parsed is left for Cargo to report.
fn is_virtual(manifest: &str) -> bool {
    let has_package =
        |text: &str| toml_edit::Document::parse(text).map(|toml| toml.contains_key("package"));
    // A manifest may list a thousand programs, and what stands above them nearly always settles it.
    let head = manifest.split("\n[[bin]]").next().unwrap_or(manifest);
    has_package(head) != Ok(true) && has_package(manifest) == Ok(false)
}

/// What `--package` takes for a package's id. Before 1.77, an id is `name version (source)`.
pub fn package_spec(id: &str) -> String {
    match id.strip_suffix(')').map(|old| old.splitn(3, ' ').collect::<Vec<_>>()).as_deref() {
        Some([name, version, _source]) => format!("{name}@{version}"),
        _ => id.to_owned(),
    }
}

/// Cargo, run in `folder` so that it reads the configuration that applies there.
pub fn cargo_in(folder: &Path) -> Command {
    let program = std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
    let mut cargo = toolchain::command_in(program, folder);
    cargo.env("CARGO_TERM_COLOR", "never");
    cargo
}
