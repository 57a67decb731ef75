//! Asks Cargo about packages, and reads the JSON that it prints.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::{
    Artifact, DependencyKind, Message, Metadata, Node, NodeDep, Package, PackageId, Target,
};
use serde::Deserialize;

use super::cargo_in;
use crate::files;
use crate::text::quoted_stderr;

/// The metadata of the package of `manifest`.
pub fn read(manifest: &Path, flags: &[&str]) -> Result<Metadata> {
    parse(&ask(manifest, &[&["metadata", "--format-version=1"], flags].concat())?)
}

pub fn parse(json: &str) -> Result<Metadata> {
    serde_json::from_str(json).context("cannot read `cargo metadata`")
}

/// The stdout of Cargo, run in the folder of `manifest`.
pub fn ask(manifest: &Path, args: &[&str]) -> Result<String> {
    let output = cargo_in(&manifest.with_file_name("")).args(args).output();
    let output = output.context("cannot run `cargo`; install Rust from https://rustup.rs")?;
    if !output.status.success() {
        bail!("Cargo cannot read {}:\n{}", files::shown(manifest), quoted_stderr(&output.stderr));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The artifacts, diagnostics and build scripts in the stdout of `--message-format=json`.
///
/// `Message`'s own `Deserialize` would be compiled a second time for every type in it.
pub fn messages(stdout: &[u8]) -> Vec<Message> {
    #[derive(Deserialize)]
    struct Kind<'l> {
        reason: &'l str,
    }
    let message = |line: &str| match serde_json::from_str::<Kind>(line)?.reason {
        "compiler-artifact" => serde_json::from_str(line).map(Message::CompilerArtifact),
        "compiler-message" => serde_json::from_str(line).map(Message::CompilerMessage),
        "build-script-executed" => serde_json::from_str(line).map(Message::BuildScriptExecuted),
        _ => Ok(Message::TextLine(line.to_owned())),
    };
    String::from_utf8_lossy(stdout).lines().flat_map(message).collect()
}

pub fn node<'m>(metadata: &'m Metadata, id: &PackageId) -> Option<&'m Node> {
    metadata.resolve.as_ref()?.nodes.iter().find(|node| node.id == *id)
}

/// The package's dependencies of every kind.
pub fn edges<'m>(metadata: &'m Metadata, id: &PackageId) -> &'m [NodeDep] {
    node(metadata, id).map_or(&[], |node| &node.deps)
}

pub fn is_normal(edge: &NodeDep) -> bool {
    edge.dep_kinds.iter().any(|it| it.kind == DependencyKind::Normal)
}

pub fn library_of(package: &Package) -> Option<&Target> {
    let is_library = |t: &&Target| t.is_lib() || t.is_rlib() || t.is_dylib() || t.is_proc_macro();
    package.targets.iter().find(is_library)
}

pub fn has_build_script(package: &Package) -> bool {
    package.targets.iter().any(Target::is_custom_build)
}

/// A library's files, less those such as debug symbols that the compiler cannot be given.
pub fn library_files(artifact: &Artifact) -> impl Iterator<Item = PathBuf> {
    let endings = ["rlib", "rmeta", std::env::consts::DLL_EXTENSION];
    let files = artifact.filenames.iter();
    files
        .filter(move |file| file.extension().is_some_and(|it| endings.contains(&it)))
        .map(PathBuf::from)
}
