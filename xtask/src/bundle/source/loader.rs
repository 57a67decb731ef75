//! All that the bundler asks of the world outside it, so that tests can answer from strings.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::base::cache::{Entry, Folder};
use crate::base::files;
use crate::base::process::Schedule;
use crate::bundle::cargo::{
    CrateId, Graph, MacroBatch, MacroReplies, Macros, ScriptOutput, Scripts,
};

pub trait Loader {
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    fn is_file(&self, path: &Path) -> bool;

    /// The path with links followed, so that one file has one name.
    fn real_path(&self, path: &Path) -> PathBuf;

    fn script_output(&self, krate: CrateId) -> Result<ScriptOutput>;

    /// Runs procedural macros. An error means that their crate cannot be built or run at all.
    fn run_macros(&self, batch: &MacroBatch) -> Result<MacroReplies>;

    /// The user's own files among those that a crate of procedural macros is built from.
    fn macro_files(&self, krate: CrateId) -> Vec<PathBuf>;

    /// Runs `check` on a text, unless the same text has passed before.
    fn check_once(&self, text: &str, check: &dyn Fn() -> Result<()>) -> Result<()>;
}

pub struct Disk<'g> {
    scripts: Scripts<'g>,
    macros: Macros<'g>,
    cache: &'g Path,
    schedule: &'g Schedule,
}

impl<'g> Disk<'g> {
    pub fn new(graph: &'g Graph, cache: &'g Path, schedule: &'g Schedule) -> Self {
        Disk {
            scripts: Scripts::new(graph, cache, schedule),
            macros: Macros::new(graph, cache, schedule),
            cache,
            schedule,
        }
    }
}

impl Loader for Disk<'_> {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        files::read_bytes(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }

    fn script_output(&self, krate: CrateId) -> Result<ScriptOutput> {
        self.scripts.output(krate)
    }

    fn run_macros(&self, batch: &MacroBatch) -> Result<MacroReplies> {
        self.macros.run(batch)
    }

    fn macro_files(&self, krate: CrateId) -> Vec<PathBuf> {
        self.macros.local_files(krate)
    }

    fn check_once(&self, text: &str, check: &dyn Fn() -> Result<()>) -> Result<()> {
        Entry::new(self.cache, Folder::Syntax, [text], self.schedule).pass_once(check)
    }
}
