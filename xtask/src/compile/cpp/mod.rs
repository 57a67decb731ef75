//! Compiles a program in C++ or C, and caches it by content.
//!
//! Most of the time would go to `testlib.h`, so [`precompiled`] does that once.
//! A program that fails that way is compiled again as it stands, and only those errors are shown.

mod command;
mod declarations;
mod includes;
mod precompiled;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use memchr::memmem;

use crate::base::cache::{Entry, Folder, Inputs};
use crate::base::files;
use crate::base::process::Schedule;
use crate::base::text::abridged;
use crate::toolchain::{CppCompiler, path_flag};
use crate::workspace::Workspace;
use command::CppCommand;
use precompiled::Precompiled;

pub use command::{Dialect, Standard};

pub struct CppBuild<'b> {
    pub source: &'b Path,
    pub dialect: Dialect,
    pub header_folders: Vec<PathBuf>,
    /// In bytes.
    pub stack: u64,
}

pub enum CppFailure {
    NoCompiler(anyhow::Error),
    /// With the compiler's messages.
    Rejected(String),
}

/// The binary of a program of the user's, with a stack of `stack` bytes, and the files that it is
/// made of.
pub fn build(
    workspace: &Workspace,
    source: &Path,
    stack: u64,
    schedule: &Schedule,
) -> Result<(PathBuf, Vec<PathBuf>)> {
    let header_folders = header_folders(workspace, source);
    let build = CppBuild { source, dialect: Dialect::OWN, header_folders, stack };
    match build.run(&workspace.cache, schedule)? {
        // They are listed afterwards, as a save during the build may have added a header.
        Ok(binary) => Ok((binary, sources(workspace, source)?)),
        Err(CppFailure::NoCompiler(error)) => Err(error),
        Err(CppFailure::Rejected(messages)) => bail!(abridged(&messages)),
    }
}

/// A program of the user's, and the local headers that it includes, however indirectly.
pub fn sources(workspace: &Workspace, source: &Path) -> Result<Vec<PathBuf>> {
    includes::sources(source, &header_folders(workspace, source))
}

fn header_folders(workspace: &Workspace, source: &Path) -> Vec<PathBuf> {
    let root = &workspace.root;
    let own = [source.parent().unwrap_or(root).to_owned(), root.join("templates"), root.clone()];
    own.into_iter().chain(workspace.collections().header_folders()).collect()
}

impl CppBuild<'_> {
    pub fn run(&self, cache: &Path, schedule: &Schedule) -> Result<Result<PathBuf, CppFailure>> {
        let name = Path::new("main").with_extension(env::consts::EXE_EXTENSION);
        let key = format!("{:?}", (CppCompiler::chosen(), self.dialect, self.stack, &name));
        let compile_in = |folder: &Path| match CppCompiler::find(schedule) {
            Ok(compiler) => {
                let command = CppCommand::new(compiler, self.dialect, cache, schedule)?;
                Ok(self.compile(&command, &folder.join(&name))?.map_err(CppFailure::Rejected))
            }
            Err(error) => Ok(Err(CppFailure::NoCompiler(error))),
        };
        let sources = || includes::sources(self.source, &self.header_folders).unwrap_or_default();
        let entry = Entry::new(cache, Folder::Cpp, [key], schedule);
        let folder = entry.try_folder(|| Inputs::none().contents(sources()), compile_in)?;
        Ok(folder.map(|folder| folder.join(&name)))
    }

    fn compile(&self, command: &CppCommand, binary: &Path) -> Result<Result<(), String>> {
        let wants_crlf = memmem::find(&files::read_bytes(self.source)?, b"FOR_WINDOWS").is_some();
        let link = |inputs: Vec<OsString>| {
            let mut arguments = command.compiler.stack_arguments(self.stack);
            arguments.extend(self.header_folders.iter().map(|folder| path_flag("-I", folder)));
            // testlib refuses to have both.
            arguments.extend(wants_crlf.then(|| "-UFOR_LINUX".into()));
            arguments.extend(inputs);
            command.make(binary, arguments)
        };
        if self.dialect.is_usual()
            && let Some(testlib) = includes::opening_testlib(self.source, &self.header_folders)?
            && let Some(precompiled) = Precompiled::of(&testlib, command)?
            && link(precompiled.around(self.source, &command.compiler))?.is_ok()
        {
            return Ok(Ok(()));
        }
        link(vec![self.source.into()])
    }
}
