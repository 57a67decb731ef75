//! Reads what Cargo reports of a build. Nothing is assumed about where it puts things.

use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::path::PathBuf;

use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Artifact, BuildScript, CompilerMessage};
use serde::{Deserialize, Serialize};

use crate::toolchain::path_flag;

/// The stdout of a run with `--message-format=json`.
#[derive(Default)]
pub struct BuildReport {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub diagnostics: Vec<Diagnostic>,
}

impl BuildReport {
    pub fn read(stdout: &[u8]) -> Self {
        let mut report = BuildReport::default();
        for line in String::from_utf8_lossy(stdout).lines() {
            // A procedural macro may print anything among the messages.
            let _ = report.add(line);
        }
        report
    }

    /// `cargo_metadata::Message` would do this, but compiles each type's reader a second time.
    fn add(&mut self, line: &str) -> serde_json::Result<()> {
        #[derive(Deserialize)]
        struct Kind<'l> {
            reason: &'l str,
        }
        match serde_json::from_str::<Kind>(line)?.reason {
            "compiler-artifact" => self.artifacts.push(serde_json::from_str(line)?),
            "build-script-executed" => self.scripts.push(serde_json::from_str(line)?),
            "compiler-message" => {
                self.diagnostics.push(serde_json::from_str::<CompilerMessage>(line)?.message);
            }
            _ => {}
        }
        Ok(())
    }

    /// Those that can be linked. A crate that was only checked has nothing but metadata.
    pub fn libraries(&self) -> impl Iterator<Item = &Artifact> {
        let has_code = |file: PathBuf| file.extension().is_some_and(|ending| ending != "rmeta");
        self.artifacts.iter().filter(move |artifact| library_files(artifact).any(has_code))
    }

    /// The library of the package whose id `is_wanted`. A package that a build script or a macro
    /// uses too is built twice, and the program's copy is the optimised one.
    pub fn library(&self, is_wanted: impl Fn(&str) -> bool) -> Option<&Artifact> {
        let copies = self.libraries().filter(|library| is_wanted(&library.package_id.repr));
        copies.max_by_key(|library| library.profile.opt_level != "0")
    }

    pub fn script_of(&self, package_id: &str) -> Option<&BuildScript> {
        self.scripts.iter().find(|script| script.package_id.repr == package_id)
    }

    /// Where the compiler finds all that was built. No crate is in scope yet.
    pub fn linkage(&self) -> Linkage {
        let linked_paths = self.scripts.iter().flat_map(|script| &script.linked_paths);
        Linkage {
            externs: Vec::new(),
            files: self.libraries().flat_map(library_files).collect(),
            search_paths: linked_paths.map(ToString::to_string).collect(),
        }
    }
}

/// What the compiler must be told to link a program with crates that Cargo built.
#[derive(Default, Serialize, Deserialize)]
pub struct Linkage {
    /// Each crate's name and a file of it. Nightly splits one into an `.rlib` and an `.rmeta`.
    pub externs: Vec<(String, PathBuf)>,
    /// The files of all crates, those that only others use included.
    pub files: BTreeSet<PathBuf>,
    /// What build scripts pass to `-L`.
    search_paths: BTreeSet<String>,
}

impl Linkage {
    /// Lets the program use this library as `name`.
    pub fn add_extern(&mut self, name: &str, library: &Artifact) {
        self.externs.extend(library_files(library).map(|file| (name.to_owned(), file)));
    }

    pub fn rustc_arguments(&self) -> Vec<OsString> {
        let folders = BTreeSet::from_iter(self.files.iter().filter_map(|file| file.parent()));
        let externs =
            self.externs.iter().map(|(name, file)| path_flag(&format!("--extern={name}="), file));
        externs
            .chain(folders.into_iter().map(|folder| path_flag("-Ldependency=", folder)))
            .chain(self.search_paths.iter().map(|path| format!("-L{path}").into()))
            .collect()
    }
}

/// A library's files, less those such as debug symbols that the compiler cannot be given.
pub fn library_files(artifact: &Artifact) -> impl Iterator<Item = PathBuf> {
    let endings = ["rlib", "rmeta", DLL_EXTENSION];
    let files = artifact.filenames.iter();
    files
        .filter(move |file| file.extension().is_some_and(|ending| endings.contains(&ending)))
        .map(PathBuf::from)
}
