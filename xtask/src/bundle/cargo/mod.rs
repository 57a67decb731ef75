//! The crates that Cargo would let a file use, with their features and variables.

mod cfg;
mod check;
mod declared;
mod graph;
mod home;
mod macros;
mod platforms;
mod scripts;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::ids::id;
use crate::base::process::Schedule;
use crate::base::settings::Edition;
use crate::base::site::Site;
use crate::syntax::marks::Marks;
use crate::toolchain::cargo::{
    LocalSettings, ProgramTarget, apart, is_compatible, library_name, manifest_above,
};

pub use cfg::GENERATOR_CFG;
pub use check::{CargoCheck, check_solution};
pub use declared::Unresolved;
pub use macros::{
    GROUP_MARK, Hygiene, MacroBatch, MacroReplies, MacroReply, MacroRequest, Macros, Piece,
    PieceKind,
};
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
    /// Only its name is known, as in a graph of [`Dependencies::Declared`].
    #[serde(default)]
    pub is_unresolved: bool,
    /// It is read with `cfg(test)`, as only its tests declare the solution's module.
    #[serde(skip)]
    pub is_under_test: bool,
    /// It is read as a part of a generator.
    #[serde(skip)]
    pub is_in_generator: bool,
}

impl Crate {
    pub fn new(package: &str, root: &Path, edition: Edition) -> Self {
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
            is_unresolved: false,
            is_under_test: false,
            is_in_generator: false,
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

/// How much Cargo is asked about a package's dependencies.
#[derive(Clone, Copy, PartialEq)]
pub enum Dependencies {
    /// Only their names. Nothing is downloaded or written.
    Declared,
    Resolved,
    /// As `Resolved`, but Cargo writes its lock file and its builds in the cache.
    ResolvedApart,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Graph {
    pub crates: Vec<Crate>,
    /// The crate of which the solution's file is a module, if it is no root.
    #[serde(skip)]
    pub home: Option<CrateId>,
    /// What is sent of the solution's file, if it says so.
    #[serde(skip)]
    pub marks: Option<Marks>,
    /// Where Cargo writes, if not in the user's folders.
    #[serde(skip)]
    apart: Option<PathBuf>,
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
    macro_packages: FxHashMap<String, macros::MacroPackage>,
    /// A digest of the files from which Cargo made the graph.
    #[serde(skip)]
    digest: String,
    #[serde(skip)]
    pub settings: LocalSettings,
}

impl Graph {
    /// The graph whose first crate is the program at `entry`.
    pub fn of(
        entry: &Path,
        dependencies: Dependencies,
        site: Option<&Site>,
        cache: &Path,
        schedule: &Schedule,
    ) -> Result<Self> {
        let mut graph = match manifest_above(entry)? {
            Some(manifest) => Self::in_package(entry, &manifest, dependencies, cache, schedule)?,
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

    fn in_package(
        entry: &Path,
        manifest: &Path,
        dependencies: Dependencies,
        cache: &Path,
        schedule: &Schedule,
    ) -> Result<Self> {
        let is_apart =
            dependencies == Dependencies::ResolvedApart || !apart::is_own(manifest, entry);
        let apart = is_apart.then(|| apart::folder(manifest, cache));
        let ask = |dev| match dependencies {
            Dependencies::Declared => declared::of_package(manifest, cache, schedule),
            _ => graph::of_package(manifest, dev, apart.as_deref(), cache, schedule),
        };
        let mut graph = ask(false)?;
        let program = graph.program(entry).cloned();
        let below = |folder| entry.starts_with(manifest.with_file_name(folder));
        let sees_dev_dependencies = match &program {
            Some(program) => program.sees_dev_dependencies(),
            None => below("tests") || below("examples") || below("benches"),
        };
        if dependencies == Dependencies::Declared && graph.solution().has_build_script {
            return Err(Unresolved.into());
        }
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
