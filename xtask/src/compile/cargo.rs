//! Has Cargo build libraries into the cache, and tells the compiler where they are.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Message, PackageId};
use serde::{Deserialize, Serialize};

use super::Compiler;
use super::command::{cfg_flags, remove_variables};
use crate::bundle::{cargo_in, metadata};
use crate::cache;

/// The compiler's own Cargo, set up to build one manifest with ladle's flags and not the user's.
pub struct Cargo<'c> {
    pub compiler: &'c Compiler,
    /// Where it runs. The configuration that applies there may name a mirror.
    pub folder: &'c Path,
    pub manifest: PathBuf,
    pub cache: &'c Path,
    /// What every crate gets as `--cfg`.
    pub cfg: &'c [String],
}

impl Cargo<'_> {
    /// Runs it offline, and if that fails, with the network.
    pub fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Output> {
        let offline = self.command(arguments).arg("--offline").output();
        match offline {
            Ok(output) if output.status.success() => Ok(output),
            _ => self.command(arguments).output().context("cannot run `cargo`"),
        }
    }

    pub fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut cargo = self.compiler.cargo().map_or_else(|| cargo_in(self.folder), Command::new);
        remove_variables(&mut cargo, |name| name.starts_with("CARGO_PROFILE_"));
        cargo.current_dir(self.folder).args(arguments);
        cargo.arg("--color=never").arg("--manifest-path").arg(&self.manifest);
        cargo.env("RUSTC", &self.compiler.rustc);
        cargo.env("CARGO_TARGET_DIR", target_folder(self.cache));
        // This outranks the flags of every other source, even when it is empty.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", Vec::from_iter(cfg_flags(self.cfg)).join("\x1f"));
        cargo.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
        cargo
    }
}

/// The target folder that all builds share.
pub fn target_folder(cache: &Path) -> PathBuf {
    cache.join("crates").join("target")
}

/// Notes that the package in `folder` is in use, and so is what Cargo has built for it.
pub fn mark_used(cache: &Path, folder: &Path) {
    cache::mark_used(folder);
    cache::mark_used(&target_folder(cache));
}

/// The arguments of a build whose messages [`Built::read`] can read.
pub fn build_arguments(target: &str, opt_level: u8) -> Vec<String> {
    // The user's configuration may change the release profile, and this takes precedence.
    // Only what a build script or a macro uses is left unoptimised, which tells the two apart.
    let settings = [
        "build-override.opt-level=0",
        "lto=false",
        &format!("opt-level={}", opt_level.max(1)),
        "panic='unwind'",
        "debug-assertions=false",
        "overflow-checks=false",
        "package.'*'.debug-assertions=false",
        "package.'*'.overflow-checks=false",
    ];
    let command =
        ["build", "--release", "--target", target, "--message-format=json-render-diagnostics"];
    let settings = settings.map(|setting| format!("--config=profile.release.{setting}"));
    command.map(str::to_owned).into_iter().chain(settings).collect()
}

/// What Cargo reported of a build. Nothing is assumed about where it puts things.
#[derive(Default, Serialize, Deserialize)]
pub struct Built {
    /// Each crate's name and a file of it. Nightly splits one into an `.rlib` and an `.rmeta`.
    pub libraries: Vec<(String, PathBuf)>,
    /// The files of all crates, those that only others use included.
    pub files: BTreeSet<PathBuf>,
    /// What build scripts pass to `-L`.
    search_paths: BTreeSet<String>,
}

impl Built {
    /// Reads Cargo's stdout. Also gives each package's library, for [`Self::add_extern`].
    pub fn read(messages: &[u8]) -> (Self, BTreeMap<PackageId, Artifact>) {
        let mut built = Built::default();
        let mut artifacts = BTreeMap::new();
        for message in metadata::messages(messages) {
            match message {
                Message::CompilerArtifact(artifact) if !artifact.target.is_custom_build() => {
                    built.files.extend(metadata::library_files(&artifact));
                    if artifact.profile.opt_level != "0"
                        || !artifacts.contains_key(&artifact.package_id)
                    {
                        artifacts.insert(artifact.package_id.clone(), artifact);
                    }
                }
                Message::BuildScriptExecuted(script) => {
                    built.search_paths.extend(script.linked_paths.iter().map(ToString::to_string));
                }
                _ => {}
            }
        }
        (built, artifacts)
    }

    /// Lets the program use this library as `name`.
    pub fn add_extern(&mut self, name: &str, library: &Artifact) {
        self.libraries.extend(metadata::library_files(library).map(|file| (name.to_owned(), file)));
    }

    /// The compiler's arguments for a program that uses these crates.
    pub fn rustc_arguments(&self) -> Vec<OsString> {
        let joined =
            |start: &str, path: &Path| [OsStr::new(start), path.as_os_str()].join("".as_ref());
        let folders: BTreeSet<PathBuf> =
            self.files.iter().filter_map(|file| Some(file.parent()?.to_owned())).collect();
        let externs =
            self.libraries.iter().map(|(name, file)| joined(&format!("--extern={name}="), file));
        externs
            .chain(folders.into_iter().map(|folder| joined("-Ldependency=", &folder)))
            .chain(self.search_paths.iter().map(|path| format!("-L{path}").into()))
            .collect()
    }
}

/// The requirement for a site's `version` of a crate.
pub fn requirement(version: &str) -> String {
    if is_exact(version) { format!("={version}") } else { version.to_owned() }
}

/// Whether a site's crate is known to the patch, as `0.14.0` is and `0.14` is not.
pub fn is_exact(version: &str) -> bool {
    version.split('.').count() > 2
}
