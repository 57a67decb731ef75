//! Compiles a C++ checker, interactor, generator or brute force, and caches it by content.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;

use crate::base::cache::{Entry, Folder, Inputs};
use crate::base::files;
use crate::base::process::Schedule;
use crate::base::text::abridged;
use crate::toolchain::{CppCompiler, path_flag};
use crate::workspace::Workspace;

const FLAGS: [&str; 2] = ["-O2", "-std=gnu++2a"];

/// The binary, with a stack of `stack` bytes, and the files that it is made of.
pub fn build(
    workspace: &Workspace,
    source: &Path,
    stack: u64,
    schedule: &Schedule,
) -> Result<(PathBuf, Vec<PathBuf>)> {
    let folders = header_folders(workspace, source);
    let name = Path::new("main").with_extension(env::consts::EXE_EXTENSION);
    let command = format!("{:?} {FLAGS:?} {stack} {name:?}", CppCompiler::chosen());
    let compile_in = |folder: &Path| {
        let compiler = CppCompiler::find(schedule)?;
        let output = compiler
            .command(stack, schedule)
            .args(folders.iter().map(|folder| path_flag("-I", folder)))
            .args(FLAGS)
            // If it is killed, its temporary files go with the unfinished entry.
            .env("TMPDIR", folder)
            .args([source, Path::new("-o"), &folder.join(&name)])
            .output()
            .with_context(|| format!("cannot run {}", compiler.program.display()))?;
        ensure!(output.status.success(), abridged(&String::from_utf8_lossy(&output.stderr)));
        Ok(())
    };
    let inputs = || Inputs::none().contents(sources(workspace, source).unwrap_or_default());
    let entry = Entry::new(&workspace.cache, Folder::Cpp, [command], schedule);
    let binary = entry.folder(inputs, compile_in)?.join(&name);
    // They are listed afterwards, as a save during the build may have added a header.
    Ok((binary, sources(workspace, source)?))
}

fn header_folders(workspace: &Workspace, source: &Path) -> [PathBuf; 3] {
    let root = &workspace.root;
    [source.parent().unwrap_or(root).to_owned(), root.join("templates"), root.clone()]
}

/// `source` and the local headers that it includes, however indirectly.
pub fn sources(workspace: &Workspace, source: &Path) -> Result<Vec<PathBuf>> {
    let folders = header_folders(workspace, source);
    let (mut paths, mut read) = (vec![source.to_owned()], 0);
    while let Some(path) = paths.get(read).cloned() {
        let content = files::read_bytes(&path)?;
        for header in UTF_8.decode(&content).0.lines().filter_map(included) {
            let places = path.parent().into_iter().chain(folders.iter().map(PathBuf::as_path));
            let found = places.flat_map(|folder| dunce::canonicalize(folder.join(header)));
            let found = found.into_iter().find(|header| header.is_file());
            paths.extend(found.filter(|header| !paths.contains(header)));
        }
        read += 1;
    }
    Ok(paths)
}

fn included(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?;
    directive.trim_start().strip_prefix("include")?.split(['"', '<', '>']).nth(1)
}
