//! Compiles a C++ checker, interactor, generator or brute force, and caches it by content.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs::UTF_8;

use crate::base::cache::{Entry, Folder, Inputs};
use crate::base::files;
use crate::base::process::Schedule;
use crate::base::text::abridged;
use crate::toolchain::{CppCompiler, path_flag};
use crate::workspace::Workspace;

#[derive(Debug, Clone, Copy)]
pub enum Standard {
    Cpp(u8),
    C(u8),
}

pub struct CppBuild<'b> {
    pub source: &'b Path,
    pub standard: Standard,
    pub header_folders: Vec<PathBuf>,
    /// In bytes.
    pub stack: u64,
}

pub enum CppFailure {
    NoCompiler(anyhow::Error),
    /// With the compiler's messages.
    Rejected(String),
}

/// The binary, with a stack of `stack` bytes, and the files that it is made of.
pub fn build(
    workspace: &Workspace,
    source: &Path,
    stack: u64,
    schedule: &Schedule,
) -> Result<(PathBuf, Vec<PathBuf>)> {
    let header_folders = header_folders(workspace, source).to_vec();
    let build = CppBuild { source, standard: Standard::Cpp(20), header_folders, stack };
    match compile(&build, &workspace.cache, schedule)? {
        // They are listed afterwards, as a save during the build may have added a header.
        Ok(binary) => Ok((binary, sources(workspace, source)?)),
        Err(CppFailure::NoCompiler(error)) => Err(error),
        Err(CppFailure::Rejected(messages)) => bail!(abridged(&messages)),
    }
}

pub fn compile(
    build: &CppBuild,
    cache: &Path,
    schedule: &Schedule,
) -> Result<Result<PathBuf, CppFailure>> {
    let CppBuild { source, standard, header_folders: folders, stack } = build;
    let flags = match standard {
        Standard::Cpp(23) => "-std=gnu++2b".to_owned(),
        Standard::Cpp(20) => "-std=gnu++2a".to_owned(),
        Standard::Cpp(year) => format!("-std=gnu++{year}"),
        Standard::C(year) => format!("-xc -std=gnu{year}"),
    };
    let name = Path::new("main").with_extension(env::consts::EXE_EXTENSION);
    let command = format!("{:?} {flags:?} {stack} {name:?}", CppCompiler::chosen());
    let compile_in = |folder: &Path| {
        let compiler = match CppCompiler::find(schedule) {
            Ok(compiler) => compiler,
            Err(error) => return Ok(Err(CppFailure::NoCompiler(error))),
        };
        let output = compiler
            .command(*stack, schedule)
            .args(folders.iter().map(|folder| path_flag("-I", folder)))
            .arg("-O2")
            .args(flags.split(' '))
            // If it is killed, its temporary files go with the unfinished entry.
            .env("TMPDIR", folder)
            .args([source, Path::new("-o"), &folder.join(&name)])
            .output()
            .with_context(|| format!("cannot run {}", compiler.program.display()))?;
        let rejected = || CppFailure::Rejected(String::from_utf8_lossy(&output.stderr).into());
        Ok(if output.status.success() { Ok(()) } else { Err(rejected()) })
    };
    let inputs = || Inputs::none().contents(sources_among(folders, source).unwrap_or_default());
    let entry = Entry::new(cache, Folder::Cpp, [command], schedule);
    Ok(entry.try_folder(inputs, compile_in)?.map(|folder| folder.join(&name)))
}

fn header_folders(workspace: &Workspace, source: &Path) -> [PathBuf; 3] {
    let root = &workspace.root;
    [source.parent().unwrap_or(root).to_owned(), root.join("templates"), root.clone()]
}

/// `source` and the local headers that it includes, however indirectly.
pub fn sources(workspace: &Workspace, source: &Path) -> Result<Vec<PathBuf>> {
    sources_among(&header_folders(workspace, source), source)
}

fn sources_among(folders: &[PathBuf], source: &Path) -> Result<Vec<PathBuf>> {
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
