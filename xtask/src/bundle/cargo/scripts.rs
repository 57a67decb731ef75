//! Learns from Cargo what the build scripts set, and remembers it until one might run again.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::{CrateId, Graph, check};
use crate::base::cache::{Entry, Folder, Inputs};
use crate::base::process::Schedule;
use crate::base::text::quoted_stderr;
use crate::toolchain::Compiler;
use crate::toolchain::cargo::{BuildReport, configures_cargo, variables_named};

/// Where Cargo keeps what a script printed, beside its `OUT_DIR`: from Cargo 1.100 on, and before.
/// No message of Cargo's has the `rerun-if` lines.
const RECORDS: [&str; 2] = ["run/stdout", "output"];

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ScriptOutput {
    pub cfgs: Vec<String>,
    /// With `OUT_DIR`.
    pub env: BTreeMap<String, String>,
}

pub struct Scripts<'g> {
    graph: &'g Graph,
    cache: &'g Path,
    schedule: &'g Schedule,
    run: OnceCell<ScriptsRun>,
}

/// One run of Cargo, which runs every script in the graph.
struct ScriptsRun {
    /// By package id.
    outputs: FxHashMap<String, ScriptOutput>,
    /// The solution itself may not compile yet. That is reported later, and better.
    stderr: String,
}

impl<'g> Scripts<'g> {
    pub fn new(graph: &'g Graph, cache: &'g Path, schedule: &'g Schedule) -> Self {
        Scripts { graph, cache, schedule, run: OnceCell::new() }
    }

    /// What the script of `krate` sets. One that is not run on this platform sets nothing.
    pub fn output(&self, krate: CrateId) -> Result<ScriptOutput> {
        let (name, package) =
            (&self.graph.crates[krate].package, &self.graph.crates[krate].package_id);
        if !self.graph.scripts.contains_key(package) {
            return Ok(ScriptOutput::default());
        }
        let output_in = |run: &ScriptsRun| {
            let output = run.outputs.get(package).cloned();
            output
                .with_context(|| format!("the build script of {name} did not run:\n{}", run.stderr))
        };
        if let Some(run) = self.run.get() {
            return output_in(run);
        }
        let inputs = |output: &ScriptOutput| self.inputs(package, output);
        let cached = self.entry(package).value(inputs, || {
            let run = self.run_all(package)?;
            output_in(self.run.get_or_init(|| run))
        })?;
        Ok(cached.value)
    }

    /// Keeps the output of every script but that of `asked`, whose entry the caller is filling.
    fn run_all(&self, asked: &str) -> Result<ScriptsRun> {
        let started = SystemTime::now();
        let ran = check::check(self.graph, self.schedule)?;
        let mut outputs = FxHashMap::default();
        for script in BuildReport::read(&ran.stdout).scripts {
            let mut env: BTreeMap<_, _> = script.env.into_iter().collect();
            env.insert("OUT_DIR".to_owned(), script.out_dir.into_string());
            outputs.insert(script.package_id.repr, ScriptOutput { cfgs: script.cfgs, env });
        }
        for (package, output) in outputs.iter().filter(|(package, _)| *package != asked) {
            self.entry(package).offer(output, &self.inputs(package, output), started);
        }
        Ok(ScriptsRun { outputs, stderr: quoted_stderr(&ran.stderr) })
    }

    /// An example is built with the dev-dependencies, which may turn on more of a script's
    /// features.
    fn entry(&self, package: &str) -> Entry<'g> {
        let solution = self.graph.solution();
        let kind = self.graph.program(&solution.root).map_or("", |program| &program.kind);
        Entry::new(
            self.cache,
            Folder::Scripts,
            [&solution.package_id, kind, package],
            self.schedule,
        )
    }

    /// All that decides whether Cargo would run the script again.
    fn inputs(&self, package: &str, output: &ScriptOutput) -> Inputs {
        self.inputs_if_known(package, output).unwrap_or_else(|| Inputs::none().only_if(false))
    }

    /// `None` if Cargo's record of the run is gone.
    fn inputs_if_known(&self, package: &str, output: &ScriptOutput) -> Option<Inputs> {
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

        let mut files: Vec<PathBuf> =
            self.graph.scripts.get(package)?.iter().flat_map(package_files).collect();
        // A script that names no input runs again when any file of its package changes.
        if directives("rerun-if-").next().is_some() {
            files.retain(|path| *path != solution.root);
        }
        for watched in directives("rerun-if-changed=") {
            let found = WalkDir::new(krate.folder.join(watched)).sort_by_file_name();
            files.extend(found.into_iter().flatten().map(walkdir::DirEntry::into_path));
        }
        let watched: Vec<&str> = directives("rerun-if-env-changed=").collect();
        let variables = variables_named(&|name| watched.contains(&name) || configures_cargo(name));
        let compiler = Compiler::find(None, &solution.folder, self.cache, self.schedule).ok()?;
        let inputs = Inputs::none()
            .stamps(files)
            .fact(&self.graph.digest)
            .fact(compiler.identity)
            .fact(format!("{variables:?}"))
            .fact(&*printed);
        Some(inputs)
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
