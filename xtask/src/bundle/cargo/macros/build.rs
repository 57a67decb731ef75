//! Builds a crate of procedural macros with `server.rs` in it, and keeps that in the cache.
//!
//! Cargo builds the crate as it is, which settles its dependencies and runs its build script. The
//! compiler then builds the copy from the same parts.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Package;
use super::source::{Inputs, SERVER, copy_with_server};
use crate::bundle::cargo::{Crate, Graph};
use crate::process::Schedule;
use crate::text::quoted_stderr;
use crate::toolchain::cargo::{
    BuildReport, Cargo, ProgramTarget, configures_cargo, is_saved_since, library_files,
    package_spec, shared_target_folder, variables_named,
};
use crate::toolchain::{Compiler, Invocation, cfg_flags};
use crate::{cache, files};

const MESSAGES: &str = "--message-format=json-render-diagnostics";

#[derive(Clone, Serialize, Deserialize)]
pub struct Library {
    /// Its path changes whenever its content may.
    pub file: PathBuf,
    /// The only compiler that can load it.
    pub compiler: Compiler,
    pub inputs: Inputs,
}

pub struct Builder<'b> {
    pub graph: &'b Graph,
    pub cache: &'b Path,
    pub schedule: &'b Schedule,
    pub krate: &'b Crate,
    pub package: Package,
    pub compiler: Compiler,
    pub local_files: Vec<PathBuf>,
    pub started: SystemTime,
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
        let report = self.build_plain(&krate.features)?;
        if let Some(script) = report.script_of(&krate.package_id) {
            krate.cfgs.clone_from(&script.cfgs);
            krate.env.extend(script.env.iter().cloned());
            krate.env.insert("OUT_DIR".to_owned(), script.out_dir.to_string());
        }
        let plain =
            report.library(|id| id == krate.package_id).context("Cargo reported no library")?;
        let facts = format!("{:?} {} {SERVER}", krate.features, self.compiler.identity);
        let contents = library_files(plain).map(fs::read).collect::<Result<Vec<_>, _>>()?;
        // Cargo's library may be that of another project, whose crate has the same name and place.
        let sources = self.local_files.iter().flat_map(fs::read);
        let key =
            files::fingerprint(contents.into_iter().chain(sources).chain([facts.into_bytes()]));
        let folder = self.cache.join("macros").join(key);
        let file =
            folder.join(format!("{}macros{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX));
        if !file.is_file() {
            self.build_copy(&krate, &report, &file)?;
        }
        cache::mark_used(&folder);

        let inputs = Inputs::of(&krate, &self.local_files);
        Ok(Library { file, compiler: self.compiler.clone(), inputs })
    }

    /// The graph has those of the whole workspace, which may be more than the solution's.
    fn features(&self) -> Result<BTreeSet<String>> {
        let solution = self.graph.solution();
        let edges = if self.test().is_some() { "--edges=normal,dev" } else { "--edges=normal" };
        let package = package_spec(&solution.package_id);
        let tree = ["tree", "--prefix=none", "--format={p}|{f}", edges, "-p", &package];
        let tree = succeed(self.cargo().command(&tree))?.stdout;
        let tree = String::from_utf8_lossy(&tree);
        let title = format!("{} v{} (proc-macro)", self.krate.package, self.krate.version);
        let line = tree.lines().find_map(|line| line.strip_prefix(&title)?.rsplit_once('|'));
        let Some((_, features)) = line else { return Ok(self.krate.features.clone()) };
        let features = features.trim_end_matches("(*)").trim().split(',');
        Ok(features.filter(|feature| !feature.is_empty()).map(str::to_owned).collect())
    }

    /// Has Cargo build the crate as it is.
    fn build_plain(&self, features: &BTreeSet<String>) -> Result<BuildReport> {
        let package = package_spec(&self.krate.package_id);
        let mut cargo = self.cargo().command(&["build", "--lib", MESSAGES, "-p", &package]);
        // Cargo accepts `--features` only for a member of the workspace. Any other crate gets the
        // features that the workspace turns on.
        if self.package.is_member {
            let features = Vec::from_iter(features.iter().map(String::as_str)).join(",");
            cargo = cargo.args(["--no-default-features", "--features", &features]);
        }
        let built = succeed(cargo).map(|output| BuildReport::read(&output.stdout));
        cache::mark_used(&self.target_folder());
        built.or_else(|error| self.check_test().ok_or(error))
    }

    /// Cargo builds a dev-dependency only for the sake of a test or an example.
    fn check_test(&self) -> Option<BuildReport> {
        let test = self.test()?;
        let target = format!("--{}={}", test.kind, test.name);
        let package = package_spec(&self.graph.solution().package_id);
        let check = ["check", "--keep-going", MESSAGES, "-p", &package, &target];
        let report = BuildReport::read(&self.cargo().run(&check).ok()?.stdout);
        report.library(|id| id == self.krate.package_id).is_some().then_some(report)
    }

    /// The solution's target, if it is one that sees the dev-dependencies.
    fn test(&self) -> Option<&ProgramTarget> {
        let program = self.graph.program(&self.graph.solution().root);
        program.filter(|program| program.sees_dev_dependencies())
    }

    fn target_folder(&self) -> PathBuf {
        shared_target_folder(self.cache)
    }

    fn cargo(&self) -> Cargo<'_> {
        Cargo::in_folder(&self.graph.solution().folder, self.schedule)
            .building_with(&self.compiler, self.target_folder())
    }

    fn build_copy(&self, krate: &Crate, report: &BuildReport, file: &Path) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let root = copy_with_server(krate, &scratch.path().join("copy"))?;
        let built = scratch.path().join(file.file_name().unwrap_or_default());

        let mut linkage = report.linkage();
        for (name, package) in &self.package.dependencies {
            // A dependency for another platform has not been built.
            if let Some(library) = report.library(|id| id == package) {
                linkage.add_extern(name, library);
            }
        }
        let rustc = self
            .compiler
            .command(self.schedule)
            .args([root.as_os_str(), "-o".as_ref(), built.as_os_str()])
            .args(["--crate-name", &krate.name])
            .args(["--crate-type=proc-macro", "--extern=proc_macro", "--cap-lints=allow"])
            .arg(format!("--edition={}", krate.edition))
            .args(krate.features.iter().map(|feature| format!("--cfg=feature={feature:?}")))
            .args(cfg_flags(&krate.cfgs))
            .args(linkage.rustc_arguments())
            .envs(self.graph.settings.variables.iter().map(|(name, it)| (name, &it.value)))
            .envs(&krate.env);
        succeed(rustc)?;
        files::copy_atomic(&built, file)
    }
}

fn succeed(command: Invocation) -> Result<Output> {
    let name = files::shown(command.program());
    let output = command.output().with_context(|| format!("cannot run `{name}`"))?;
    ensure!(output.status.success(), "{}", quoted_stderr(&output.stderr));
    Ok(output)
}
