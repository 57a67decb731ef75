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
use crate::base::cache::{Entry, FileStamp, Folder, Inputs};
use crate::base::files;
use crate::compile::command::Failed;
use crate::toolchain::cargo::{BuildReport, Linkage, apart};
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
        flags.extend(cfg_flags(&helper.cfg));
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
        // In the shared target folder, another project's package of this name would pass for it.
        let target = apart::folder(&package.manifest, self.helper.cache).join("target");
        let cargo = self.helper.cargo(package.manifest.clone());
        let cargo = cargo.building_with(self.helper.compiler, target);
        let output = cargo.apart_in(package.apart.as_deref()).run(&check)?;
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
    /// binary is looked up again with the rest among its inputs.
    pub fn run(
        &self,
        known: &BTreeSet<PathBuf>,
    ) -> Result<Result<(PathBuf, BTreeSet<PathBuf>), Failed>> {
        let Helper { compiler, text, cache, schedule, .. } = self.helper;
        let command = format!("{text:?} {:?} {:?}", self.arguments, self.variables);
        let entry = Entry::new(cache, Folder::Builds, [&compiler.identity, &command], schedule);
        let mut read = DepInfo { files: known.clone(), ..DepInfo::default() };
        loop {
            let folder =
                match entry.try_folder(|| self.inputs(&read), |draft| self.run_in(draft))? {
                    Ok(folder) => folder,
                    Err(failed) => return Ok(Err(failed)),
                };
            let listed = dep_info::read(&folder.join(DEP_INFO));
            let count = read.files.len() + read.variables.len();
            let paths = listed.files.iter().map(|file| self.helper.folder().join(file));
            read.files.extend(paths.flat_map(dunce::canonicalize));
            read.variables.extend(listed.variables);
            if read.files.len() + read.variables.len() == count {
                let binary = folder.join("main").with_extension(env::consts::EXE_EXTENSION);
                return Ok(Ok((binary, read.files)));
            }
        }
    }

    fn inputs(&self, read: &DepInfo) -> Inputs {
        let variables = Vec::from_iter(read.variables.iter().map(|name| (name, env::var_os(name))));
        // Another build in the shared target folder may link to a library, which touches it.
        let libraries = Vec::from_iter(self.libraries.iter().map(|file| FileStamp::of(file)));
        Inputs::none()
            .contents(&read.files)
            .fact(format!("{:?} {variables:?} {libraries:?}", read.files))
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
