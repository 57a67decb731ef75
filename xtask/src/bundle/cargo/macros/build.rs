//! Builds a crate of procedural macros with `server.rs` in it, and keeps that in the cache.
//!
//! Cargo builds the crate as it is, which settles its dependencies and runs its build script. The
//! compiler then builds the copy from the same parts.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{BuildScript, Message};
use serde::{Deserialize, Serialize};

use super::Package;
use super::source::{Inputs, SERVER, copy_with_server};
use crate::bundle::cargo::metadata;
use crate::bundle::cargo::scripts::{configures_cargo, variables_named};
use crate::bundle::cargo::{Crate, Graph, ProgramTarget, cargo_in, is_saved_since, package_spec};
use crate::text::quoted_stderr;
use crate::toolchain::Compiler;
use crate::{cache, files};

const MESSAGES: &str = "--message-format=json-render-diagnostics";

#[derive(Clone, Serialize, Deserialize)]
pub struct Library {
    /// Its path changes whenever its content may.
    pub file: PathBuf,
    /// The only compiler that can load it.
    pub rustc: PathBuf,
    pub inputs: Inputs,
}

pub struct Builder<'b> {
    pub graph: &'b Graph,
    pub cache: &'b Path,
    pub krate: &'b Crate,
    pub package: Package,
    pub compiler: Compiler,
    pub local_files: Vec<PathBuf>,
    pub started: SystemTime,
}

/// What Cargo reported of its build.
#[derive(Default)]
struct Parts {
    /// The files of each library, by package id. An `.rlib` may be of no use without its `.rmeta`.
    libraries: BTreeMap<String, Vec<PathBuf>>,
    scripts: Vec<BuildScript>,
}

impl Builder<'_> {
    /// Runs no process, unless something that Cargo would look at has changed.
    pub fn library(&self) -> Result<Library> {
        let record = self.cache.join("macros").join(self.stamp() + ".json");
        if let Some(known) = cache::load::<Library>(&record).filter(|known| known.file.is_file()) {
            cache::mark_used(&known.file.with_file_name(""));
            return Ok(known);
        }
        let library = self.build()?;
        if !self.local_files.iter().any(|path| is_saved_since(path, self.started)) {
            cache::save(&record, &library);
        }
        Ok(library)
    }

    fn stamp(&self) -> String {
        let state = |path: &PathBuf| {
            let file = fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()));
            format!("{path:?} {file:?}")
        };
        let variables = variables_named(&configures_cargo);
        let packages = (
            &package_spec(&self.graph.solution().package_id),
            self.test().is_some(),
            &self.krate.package_id,
        );
        let whole =
            format!("{packages:?} {} {} {variables:?}", self.graph.stamp, self.compiler.identity);
        files::fingerprint(self.local_files.iter().map(state).chain([whole, SERVER.to_owned()]))
    }

    fn build(&self) -> Result<Library> {
        let mut krate = Crate { features: self.features()?, ..self.krate.clone() };
        let parts = self.parts(&krate.features)?;
        if let Some(script) = parts.scripts.iter().find(|it| it.package_id.repr == krate.package_id)
        {
            krate.cfgs.clone_from(&script.cfgs);
            krate.env.extend(script.env.iter().cloned());
            krate.env.insert("OUT_DIR".to_owned(), script.out_dir.to_string());
        }
        let plain = parts.libraries.get(&krate.package_id).context("Cargo reported no library")?;
        let facts = format!("{:?} {} {SERVER}", krate.features, self.compiler.identity);
        let contents = plain.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
        // Cargo's library may be that of another project, whose crate has the same name and place.
        let sources = self.local_files.iter().flat_map(fs::read);
        let key =
            files::fingerprint(contents.into_iter().chain(sources).chain([facts.into_bytes()]));
        let folder = self.cache.join("macros").join(key);
        let file =
            folder.join(format!("{}macros{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX));
        if !file.is_file() {
            self.build_copy(&krate, &parts, &file)?;
        }
        cache::mark_used(&folder);

        let (rustc, inputs) = (self.compiler.rustc.clone(), Inputs::of(&krate, &self.local_files));
        Ok(Library { file, rustc, inputs })
    }

    /// The graph has those of the whole workspace, which may be more than the solution's.
    fn features(&self) -> Result<BTreeSet<String>> {
        let solution = self.graph.solution();
        let edges = if self.test().is_some() { "--edges=normal,dev" } else { "--edges=normal" };
        let mut cargo = self.cargo();
        cargo.args([
            "tree",
            "--prefix=none",
            "--format={p}|{f}",
            edges,
            "-p",
            &package_spec(&solution.package_id),
        ]);
        let tree = String::from_utf8_lossy(&succeed(&mut cargo)?.stdout).into_owned();
        let title = format!("{} v{} (proc-macro)", self.krate.package, self.krate.version);
        let line = tree.lines().find_map(|line| line.strip_prefix(&title)?.rsplit_once('|'));
        let Some((_, features)) = line else { return Ok(self.krate.features.clone()) };
        let features = features.trim_end_matches("(*)").trim().split(',');
        Ok(features.filter(|feature| !feature.is_empty()).map(str::to_owned).collect())
    }

    fn parts(&self, features: &BTreeSet<String>) -> Result<Parts> {
        let mut cargo = self.cargo();
        cargo.args(["build", "--lib", MESSAGES, "-p", &package_spec(&self.krate.package_id)]);
        // Cargo accepts `--features` only for a member of the workspace. Any other crate gets the
        // features that the workspace turns on.
        if self.package.is_member {
            let features = Vec::from_iter(features.iter().map(String::as_str)).join(",");
            cargo.args(["--no-default-features", "--features", &features]);
        }
        let built = succeed(&mut cargo).map(|output| Parts::read(&output.stdout));
        cache::mark_used(&self.target_folder());
        built.or_else(|error| self.parts_of_test().ok_or(error))
    }

    /// Cargo builds a dev-dependency only for the sake of a test or an example.
    fn parts_of_test(&self) -> Option<Parts> {
        let (test, mut cargo) = (self.test()?, self.cargo());
        cargo.args([
            "check",
            "--keep-going",
            MESSAGES,
            "-p",
            &package_spec(&self.graph.solution().package_id),
        ]);
        let parts =
            Parts::read(&cargo.arg(format!("--{}={}", test.kind, test.name)).output().ok()?.stdout);
        parts.libraries.contains_key(&self.krate.package_id).then_some(parts)
    }

    /// The solution's target, if it is one that sees the dev-dependencies.
    fn test(&self) -> Option<&ProgramTarget> {
        self.graph.program(&self.graph.solution().root).filter(|program| program.kind != "bin")
    }

    fn target_folder(&self) -> PathBuf {
        self.cache.join("crates").join("target")
    }

    fn cargo(&self) -> Command {
        let folder = &self.graph.solution().folder;
        let mut cargo = self.compiler.cargo().map_or_else(|| cargo_in(folder), Command::new);
        cargo
            .current_dir(folder)
            .env("RUSTC", &self.compiler.rustc)
            .env("CARGO_TARGET_DIR", self.target_folder())
            .env("CARGO_TERM_COLOR", "never");
        cargo
    }

    fn build_copy(&self, krate: &Crate, parts: &Parts, file: &Path) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let root = copy_with_server(krate, &scratch.path().join("copy"))?;
        let built = scratch.path().join(file.file_name().unwrap_or_default());

        let mut rustc = Command::new(&self.compiler.rustc);
        rustc.arg(root).arg("-o").arg(&built).args(["--crate-name", &krate.name]);
        rustc.args(["--crate-type=proc-macro", "--extern=proc_macro", "--cap-lints=allow"]);
        rustc.arg(format!("--edition={}", krate.edition));
        rustc.args(krate.features.iter().map(|feature| format!("--cfg=feature={feature:?}")));
        rustc.args(krate.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        for (name, package) in &self.package.dependencies {
            // A dependency for another platform has not been built, and so has no file.
            let built = parts.libraries.get(package).into_iter().flatten();
            rustc.args(built.map(|file| joined(&format!("--extern={name}="), file)));
        }
        let folders: BTreeSet<_> =
            parts.libraries.values().flatten().filter_map(|file| file.parent()).collect();
        rustc.args(folders.into_iter().map(|folder| joined("-Ldependency=", folder)));
        let linked = parts.scripts.iter().flat_map(|script| &script.linked_paths);
        rustc.args(linked.map(|path| format!("-L{path}")));
        rustc.envs(self.graph.settings.variables.iter().map(|(name, it)| (name, &it.value)));
        succeed(rustc.envs(&krate.env))?;
        files::copy_atomic(&built, file)
    }
}

impl Parts {
    fn read(messages: &[u8]) -> Self {
        let mut parts = Parts::default();
        for message in metadata::messages(messages) {
            match message {
                Message::CompilerArtifact(artifact) => {
                    let files = Vec::from_iter(metadata::library_files(&artifact));
                    // A crate that was only checked has nothing but metadata, and cannot be linked.
                    if files.iter().any(|file| file.extension().is_some_and(|it| it != "rmeta")) {
                        parts.libraries.insert(artifact.package_id.repr, files);
                    }
                }
                Message::BuildScriptExecuted(script) => parts.scripts.push(script),
                _ => {}
            }
        }
        parts
    }
}

fn succeed(command: &mut Command) -> Result<Output> {
    let name = files::shown(command.get_program().as_ref());
    let output = command.output().with_context(|| format!("cannot run `{name}`"))?;
    ensure!(output.status.success(), "{}", quoted_stderr(&output.stderr));
    Ok(output)
}

pub fn joined(start: &str, path: &Path) -> OsString {
    [start.as_ref(), path.as_os_str()].join("".as_ref())
}
