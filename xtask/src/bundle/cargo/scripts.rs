//! Learns from Cargo what the build scripts set, and remembers it until one might run again.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::{CrateId, Graph, check};
use crate::process::Schedule;
use crate::text::quoted_stderr;
use crate::toolchain::Compiler;
use crate::toolchain::cargo::{BuildReport, configures_cargo, is_saved_since, variables_named};
use crate::{cache, files};

/// Where Cargo keeps what a script printed, beside its `OUT_DIR`: from Cargo 1.100 on, and before.
/// No message of Cargo's has the `rerun-if` lines.
const RECORDS: [&str; 2] = ["run/stdout", "output"];

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ScriptOutput {
    pub cfgs: Vec<String>,
    /// With `OUT_DIR`.
    pub env: BTreeMap<String, String>,
}

/// What a script made, and a digest of all that decides whether Cargo would run it again.
#[derive(Serialize, Deserialize)]
struct Entry {
    stamp: String,
    output: ScriptOutput,
}

pub struct Scripts<'g> {
    graph: &'g Graph,
    cache: &'g Path,
    schedule: &'g Schedule,
    /// What this run has had from Cargo, by package id.
    fresh: RefCell<FxHashMap<String, ScriptOutput>>,
}

impl<'g> Scripts<'g> {
    pub fn new(graph: &'g Graph, cache: &'g Path, schedule: &'g Schedule) -> Self {
        Scripts { graph, cache, schedule, fresh: RefCell::default() }
    }

    /// What the script of `krate` sets. One that is not run on this platform sets nothing.
    pub fn output(&self, krate: CrateId) -> Result<ScriptOutput> {
        let package = &self.graph.crates[krate].package_id;
        if !self.graph.scripts.contains_key(package) {
            return Ok(ScriptOutput::default());
        }
        let fresh = || self.fresh.borrow().get(package).cloned();
        if let Some(output) = fresh().or_else(|| self.remembered(package)) {
            return Ok(output);
        }
        let stderr = self.run_all()?;
        let name = &self.graph.crates[krate].package;
        match fresh() {
            Some(output) => Ok(output),
            None => bail!("the build script of {name} did not run:\n{stderr}"),
        }
    }

    fn remembered(&self, package: &str) -> Option<ScriptOutput> {
        let entry: Entry = cache::load(&self.file_of(package))?;
        let (stamp, _) = self.stamp(package, &entry.output)?;
        (stamp == entry.stamp).then_some(entry.output)
    }

    /// Gives what Cargo complained of. The solution itself may not compile yet, which is reported
    /// later, and better.
    fn run_all(&self) -> Result<String> {
        let started = SystemTime::now();
        let ran = check::check(self.graph, self.schedule)?;
        let mut fresh = self.fresh.borrow_mut();
        for script in BuildReport::read(&ran.stdout).scripts {
            let mut env: BTreeMap<_, _> = script.env.into_iter().collect();
            env.insert("OUT_DIR".to_owned(), script.out_dir.into_string());
            fresh.insert(script.package_id.repr, ScriptOutput { cfgs: script.cfgs, env });
        }
        for (package, output) in fresh.iter() {
            if let Some((stamp, inputs)) = self.stamp(package, output)
                && !inputs.iter().any(|path| is_saved_since(path, started))
            {
                cache::save(&self.file_of(package), &Entry { stamp, output: output.clone() });
            }
        }
        Ok(quoted_stderr(&ran.stderr))
    }

    /// An example is built with the dev-dependencies, which may turn on more of a script's
    /// features.
    fn file_of(&self, package: &str) -> PathBuf {
        let solution = self.graph.solution();
        let kind = self.graph.program(&solution.root).map_or("", |program| &program.kind);
        self.cache.join("scripts").join(files::fingerprint([&solution.package_id, kind, package]))
    }

    /// The digest, and the files that it covers. `None` if Cargo's record of the run is gone.
    fn stamp(&self, package: &str, output: &ScriptOutput) -> Option<(String, Vec<PathBuf>)> {
        let out_dir = Path::new(output.env.get("OUT_DIR")?);
        let read = |record| fs::read(out_dir.with_file_name(record)).ok();
        let printed = RECORDS.into_iter().find_map(read).filter(|_| out_dir.is_dir())?;
        let printed = String::from_utf8_lossy(&printed);
        let directives = |key: &'static str| {
            let lines = printed.lines().filter_map(|line| line.strip_prefix("cargo:"));
            lines.filter_map(move |line| line.trim_start_matches(':').strip_prefix(key))
        };
        let solution = self.graph.solution();
        let krate = self.graph.crates.iter().find(|krate| krate.package_id == package)?;

        let mut inputs: Vec<PathBuf> =
            self.graph.scripts.get(package)?.iter().flat_map(package_files).collect();
        // A script that names no input runs again when any file of its package changes.
        if directives("rerun-if-").next().is_some() {
            inputs.retain(|path| *path != solution.root);
        }
        for watched in directives("rerun-if-changed=") {
            let found = WalkDir::new(krate.folder.join(watched)).sort_by_file_name();
            inputs.extend(found.into_iter().flatten().map(walkdir::DirEntry::into_path));
        }
        let state = |path: &PathBuf| {
            let file = fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()));
            format!("{path:?} {file:?}")
        };
        let watched: Vec<&str> = directives("rerun-if-env-changed=").collect();
        let variables = variables_named(&|name| watched.contains(&name) || configures_cargo(name));
        let compiler = Compiler::find(None, &solution.folder, self.cache, self.schedule).ok()?;
        let whole = [
            self.graph.stamp.clone(),
            compiler.identity,
            format!("{variables:?}"),
            printed.to_string(),
        ];
        Some((files::fingerprint(inputs.iter().map(state).chain(whole)), inputs))
    }
}

/// The files in a package's folder, less what is hidden, built, or of another package.
pub(super) fn package_files(folder: &PathBuf) -> impl Iterator<Item = PathBuf> {
    let is_own = |entry: &walkdir::DirEntry| {
        let holds = |name| entry.file_type().is_dir() && entry.path().join(name).exists();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !(is_hidden || holds("Cargo.toml") || holds("CACHEDIR.TAG"))
    };
    let entries =
        WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_own).flatten();
    entries.filter(|entry| !entry.file_type().is_dir()).map(walkdir::DirEntry::into_path)
}
