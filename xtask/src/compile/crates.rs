//! Builds the crates that a bundle leaves to the site, so that it can be compiled here.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::Message;
use toml_edit::{Array, DocumentMut, InlineTable, value};

use super::toolchain::Compiler;
use crate::bundle::{Bundle, Crate, cargo_in};
use crate::{files, text};

/// The compiler's arguments for those crates.
pub fn arguments(bundle: &Bundle, compiler: &Compiler, cache: &Path) -> Result<Vec<OsString>> {
    let imports = &bundle.imports;
    if imports.is_empty() {
        return Ok(Vec::new());
    }
    let manifest = manifest(imports);
    let folder = cache.join("crates").join(files::fingerprint([&manifest, &compiler.identity]));
    let record = folder.join("libraries.json");
    // A published crate never changes. One in a folder may, and Cargo knows when.
    let known = fs::read(&record).ok().filter(|_| imports.iter().all(|krate| krate.from_registry));
    let known = known.and_then(|json| serde_json::from_slice::<Vec<PathBuf>>(&json).ok());
    let libraries = match known.filter(|paths| paths.iter().all(|path| path.is_file())) {
        Some(known) => known,
        None => build(bundle, compiler, &manifest, &folder)?,
    };
    files::write_atomic(&record, &serde_json::to_vec(&libraries)?)?;
    let mut arguments = Vec::new();
    for (krate, library) in imports.iter().zip(&libraries) {
        let joined = |start: String, path: &Path| {
            [start.into(), path.into()]
                .into_iter()
                .collect::<Vec<OsString>>()
                .join(&OsString::new())
        };
        let saved = fs::metadata(library).and_then(|file| file.modified()).ok();
        arguments.push(joined(format!("--extern={}=", krate.name), library));
        arguments.push(joined("-Ldependency=".to_owned(), &library.with_file_name("")));
        arguments.push(format!("-Cmetadata={}", files::fingerprint([format!("{saved:?}")])).into());
    }
    Ok(arguments)
}

fn manifest(imports: &[Crate]) -> String {
    let start = "[workspace]\n[package]\nname = \"site-crates\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\
                 [lib]\npath = \"lib.rs\"\n[dependencies]\n";
    let mut manifest: DocumentMut = start.parse().expect("this is TOML");
    for krate in imports {
        let mut entry = InlineTable::new();
        if krate.from_registry {
            let is_exact = krate.version.split('.').count() > 2;
            entry.insert(
                "version",
                format!("{}{}", if is_exact { "=" } else { "" }, krate.version).into(),
            );
        } else {
            entry.insert("path", krate.folder.to_string_lossy().as_ref().into());
        }
        entry.insert("features", Array::from_iter(&krate.features).into());
        manifest["dependencies"][&krate.package] = value(entry);
    }
    manifest.to_string()
}

/// The compiled library of each import.
fn build(
    bundle: &Bundle,
    compiler: &Compiler,
    manifest: &str,
    folder: &Path,
) -> Result<Vec<PathBuf>> {
    files::write_new(&folder.join("Cargo.toml"), manifest.as_bytes())?;
    files::write_new(&folder.join("lib.rs"), b"")?;
    if let Some(lock) = bundle.lock_file.as_ref().and_then(|path| fs::read(path).ok()) {
        files::write_new(&folder.join("Cargo.lock"), &lock)?;
    }
    let attempt = |offline: bool| {
        let mut cargo = cargo_in(&bundle.sources[0].with_file_name(""));
        cargo
            .args(["build", "--release", "--message-format=json-render-diagnostics"])
            .args(offline.then_some("--offline"));
        cargo
            .arg("--manifest-path")
            .arg(folder.join("Cargo.toml"))
            .arg("--target-dir")
            .arg(folder.with_file_name("target"));
        cargo.env("RUSTC", &compiler.rustc).output().context("cannot run `cargo`")
    };
    let output = Some(attempt(true)?)
        .filter(|output| output.status.success())
        .map_or_else(|| attempt(false), Ok)?;
    let artifacts =
        Message::parse_stream(&output.stdout[..]).flatten().filter_map(|message| match message {
            Message::CompilerArtifact(artifact) if !artifact.target.is_custom_build() => {
                Some(artifact)
            }
            _ => None,
        });
    let artifacts: Vec<_> = artifacts.collect();
    let library = |krate: &Crate| {
        let own = artifacts
            .iter()
            .filter(|artifact| artifact.target.name.replace('-', "_") == krate.name);
        let is_version = |artifact: &&cargo_metadata::Artifact| {
            artifact.package_id.repr.contains(&krate.version)
        };
        let artifact = own.clone().rfind(is_version).or(own.clone().next_back())?;
        artifact.filenames.iter().find(|path| path.extension() != Some("rmeta")).map(PathBuf::from)
    };
    match bundle.imports.iter().map(library).collect() {
        Some(libraries) if output.status.success() => Ok(libraries),
        _ => {
            let names: Vec<&str> =
                bundle.imports.iter().map(|krate| krate.package.as_str()).collect();
            let complaint = text::printable(String::from_utf8_lossy(&output.stderr).trim());
            bail!("cannot build the site's {} here:\n{complaint}", names.join(", "))
        }
    }
}
