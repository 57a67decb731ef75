//! Runs the compiler on a helper program where it lies, and remembers the binary by all it read.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::dep_info::{self, DepInfo};
use super::package::HelperPackage;
use super::{Helper, OWN_FOLDER};
use crate::compile::command::Failed;
use crate::compile::sources::{Version, guarded};
use crate::compile::store;
use crate::files;
use crate::toolchain::cargo::{BuildReport, Linkage};
use crate::toolchain::{cfg_flags, stack_argument};

const DEP_INFO: &str = "main.d";

pub struct HelperRustc<'r> {
    helper: &'r Helper<'r>,
    arguments: Vec<OsString>,
    /// What Cargo would set for a program of the package.
    variables: Vec<(String, String)>,
    /// The files of the crates that it is linked with.
    libraries: &'r BTreeSet<PathBuf>,
}

impl<'r> HelperRustc<'r> {
    pub fn new(helper: &'r Helper, package: &HelperPackage, linkage: &'r Linkage) -> Result<Self> {
        let mut flags = vec![
            "--crate-name=main".to_owned(),
            "--error-format=json".to_owned(),
            "-Awarnings".to_owned(),
            format!("--edition={}", package.edition_of(helper.source)),
            format!("-Copt-level={}", helper.opt_level()),
            "-Cdebug-assertions=off".to_owned(),
            format!("-Coverflow-checks={}", helper.profile.overflow_checks),
        ];
        flags.extend(cfg_flags(helper.cfg()));
        flags.extend(package.features.iter().map(|name| format!("--cfg=feature=\"{name}\"")));
        let stack = stack_argument(&helper.compiler.host, helper.profile.stack);
        flags.extend(stack.map(|argument| format!("-Clink-arg={argument}")));
        if helper.compiler.host.contains("linux") {
            flags.push("-Cstrip=debuginfo".to_owned());
        }
        let mut arguments: Vec<OsString> = flags.into_iter().map(OsString::from).collect();
        arguments.extend(linkage.rustc_arguments());
        match helper.text {
            // With the text on stdin, modules are looked for in the current folder.
            Some(_) => {
                arguments.extend(["-".into(), format!("--remap-path-prefix=={OWN_FOLDER}").into()])
            }
            None => arguments.push(helper.source.into()),
        }

        let folder = package.manifest.parent().unwrap_or(&package.manifest);
        let variables = [
            ("CARGO_CRATE_NAME", "main"),
            ("CARGO_MANIFEST_DIR", &folder.to_string_lossy()),
            ("CARGO_MANIFEST_PATH", &package.manifest.to_string_lossy()),
            ("CARGO_PKG_NAME", &package.name),
            ("CARGO_PKG_VERSION", &package.version),
        ];
        let variables = variables.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        let mut rustc = HelperRustc { helper, arguments, variables, libraries: &linkage.files };
        if package.has_build_script {
            rustc.add_own_build_script(package)?;
        }
        Ok(rustc)
    }

    /// Adds what the package's own build script sets. Its programs need not compile for that.
    fn add_own_build_script(&mut self, package: &HelperPackage) -> Result<()> {
        let check = ["check", "--locked", "--keep-going", "--message-format=json"];
        let output = self.helper.cargo(package.manifest.clone()).run(&check)?;
        if let Some(script) = BuildReport::read(&output.stdout).script_of(&package.id.repr) {
            let paths = script.linked_paths.iter().map(|path| format!("-L{path}"));
            let libraries = script.linked_libs.iter().map(|name| format!("-l{name}"));
            let flags = cfg_flags(&script.cfgs).chain(paths).chain(libraries);
            self.arguments.extend(flags.map(OsString::from));
            self.variables.extend(script.env.iter().cloned());
            self.variables.push(("OUT_DIR".to_owned(), script.out_dir.to_string()));
        }
        Ok(())
    }

    /// Gives the binary and the files that it is made of.
    ///
    /// Only the compiler knows all that a program reads. So where it lists more than `known`, the
    /// binary is looked up again under a key that covers the rest too.
    pub fn run(
        &self,
        known: &BTreeSet<PathBuf>,
    ) -> Result<Result<(PathBuf, BTreeSet<PathBuf>), Failed>> {
        let mut inputs = DepInfo { files: known.clone(), ..DepInfo::default() };
        loop {
            let look = || Vec::from_iter(inputs.files.iter().map(|file| Version::of(file)));
            let versions = look();
            let key = self.key(&inputs, &versions);
            let entry = store::try_entry(&self.helper.cache.join("builds"), &key, |folder| {
                guarded(&versions, || self.run_in(folder), look)
            })?;
            let folder = match entry {
                Ok((folder, _)) => folder,
                Err(failed) => return Ok(Err(failed)),
            };
            let listed = dep_info::read(&folder.join(DEP_INFO));
            let count = inputs.files.len() + inputs.variables.len();
            let paths = listed.files.iter().map(|file| self.helper.folder().join(file));
            inputs.files.extend(paths.flat_map(dunce::canonicalize));
            inputs.variables.extend(listed.variables);
            if inputs.files.len() + inputs.variables.len() == count {
                let binary = folder.join("main").with_extension(env::consts::EXE_EXTENSION);
                return Ok(Ok((binary, inputs.files)));
            }
        }
    }

    /// `versions` are those of the files among the `inputs`.
    fn key(&self, inputs: &DepInfo, versions: &[Option<Version>]) -> String {
        let Helper { compiler, text, .. } = self.helper;
        let mut facts = vec![format!("{} {text:?}", compiler.identity)];
        facts.push(format!("{:?} {:?}", self.arguments, self.variables));
        for library in self.libraries {
            let state = fs::metadata(library).ok().map(|file| (file.len(), file.modified().ok()));
            facts.push(format!("{state:?}"));
        }
        for (file, version) in inputs.files.iter().zip(versions) {
            facts.push(format!("{file:?} {:?}", version.as_ref().map(|it| &it.digest)));
        }
        facts.extend(inputs.variables.iter().map(|name| format!("{name} {:?}", env::var_os(name))));
        files::fingerprint(facts)
    }

    fn run_in(&self, folder: &Path) -> Result<Result<(), Failed>> {
        let Helper { compiler, schedule, .. } = self.helper;
        let mut command = compiler
            .command(schedule)
            .args(&self.arguments)
            .args(["--emit=link,dep-info", "--out-dir"])
            .arg(folder)
            .current_dir(self.helper.folder())
            // `cargo xtask` leaves these in this process.
            .without_variables(|name| name.starts_with("CARGO_PKG_") || name == "OUT_DIR")
            .envs(self.variables.iter().cloned());
        if let Some(text) = &self.helper.text {
            fs::write(folder.join("main.rs"), text)?;
            command = command.stdin(File::open(folder.join("main.rs"))?);
        }
        let output = command.output();
        let output =
            output.with_context(|| format!("cannot run {}", files::shown(&compiler.rustc)))?;
        Ok(if output.status.success() { Ok(()) } else { Err(Failed::of(&output)) })
    }
}
