//! Compiles a C++ checker, interactor, generator or brute force, and caches it by content.

use std::env;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::UTF_8;

use super::report::abridged;
use crate::compile::sources::{Version, guarded, retried};
use crate::compile::{stack_argument, store};
use crate::files;
use crate::workspace::Workspace;

const FLAGS: [&str; 2] = ["-O2", "-std=gnu++2a"];

/// The binary, with a stack of `stack` bytes, and the files that it is made of.
pub fn build(workspace: &Workspace, source: &Path, stack: u64) -> Result<(PathBuf, Vec<PathBuf>)> {
    let root = &workspace.root;
    let folders =
        [source.parent().unwrap_or(root).to_owned(), root.join("templates"), root.clone()];
    let name = Path::new("main").with_extension(env::consts::EXE_EXTENSION);
    let chosen = env::var_os("CXX").filter(|compiler| !compiler.is_empty());
    let command = format!("{chosen:?} {FLAGS:?} {stack} {name:?}");
    let compile_in = |folder: &Path| {
        let output = compile(chosen.clone(), source, &folders, stack, &folder.join(&name))?;
        ensure!(output.status.success(), abridged(&String::from_utf8_lossy(&output.stderr)));
        Ok(())
    };
    retried(|| {
        let (sources, versions) = with_headers(source, &folders)?;
        let key = files::fingerprint(versions.iter().map(|it| &it.digest).chain([&command]));
        let look = || with_headers(source, &folders).map(|(_, now)| now).unwrap_or_default();
        let (folder, _) = store::entry(&workspace.cache.join("cpp"), &key, |folder| {
            guarded(&versions, || compile_in(folder), look)
        })?;
        Ok((folder.join(&name), sources))
    })
}

fn compile(
    chosen: Option<OsString>,
    source: &Path,
    folders: &[PathBuf],
    stack: u64,
    binary: &Path,
) -> Result<Output> {
    let usual = || ["g++", "clang++", "c++"].map(OsString::from).to_vec();
    for compiler in chosen.map_or_else(usual, |chosen| vec![chosen]) {
        let cannot_run = || format!("cannot run {}", compiler.display());
        let target = match Command::new(&compiler).arg("-dumpmachine").output() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            answer => answer.with_context(cannot_run)?.stdout,
        };
        let mut command = Command::new(&compiler);
        for folder in folders {
            command.arg("-I").arg(folder);
        }
        match stack_argument(String::from_utf8_lossy(&target).trim(), stack) {
            Some(argument) if argument.starts_with('/') => command.args(["-Xlinker", &argument]),
            argument => command.args(argument),
        };
        return command
            .args(FLAGS)
            .arg(source)
            .arg("-o")
            .arg(binary)
            .output()
            .with_context(cannot_run);
    }
    bail!("no C++ compiler was found; install g++ or clang++, or name one in CXX")
}

/// `source` and the local headers that it includes, however indirectly, with their versions.
fn with_headers(source: &Path, folders: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<Version>)> {
    let (mut paths, mut versions) = (vec![source.to_owned()], Vec::new());
    while let Some(path) = paths.get(versions.len()).cloned() {
        let (version, content) = Version::read(&path)?;
        for header in UTF_8.decode(&content).0.lines().filter_map(included) {
            let places = path.parent().into_iter().chain(folders.iter().map(PathBuf::as_path));
            let found = places.flat_map(|folder| dunce::canonicalize(folder.join(header)));
            let found = found.into_iter().find(|header| header.is_file());
            paths.extend(found.filter(|header| !paths.contains(header)));
        }
        versions.push(version);
    }
    Ok((paths, versions))
}

fn included(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?;
    directive.trim_start().strip_prefix("include")?.split(['"', '<', '>']).nth(1)
}
