//! The folders of the cache.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::base::files;

/// Each is bounded by a rule in [`super::policy`], and listed in `docs/settings.md`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Folder {
    /// The time of the last call to each site, and which `submit` has claimed which submission.
    Api,
    /// Rust binaries and checks.
    Builds,
    /// Copies of the cases inside other tools' files.
    Cases,
    Compilers,
    Cpp,
    /// Cargo's target folders, and the packages that ladle has Cargo build.
    Crates,
    /// The last program that was debugged. It needs no rule.
    Debug,
    /// What procedural macros made.
    Expansions,
    /// What Cargo said of packages.
    Graphs,
    /// Crates of procedural macros, built.
    Macros,
    /// The outputs of each problem's last run, for an editor to open.
    Printed,
    /// What build scripts set.
    Scripts,
    /// The slowest input of each problem's last `stress`.
    Slowest,
    /// Which texts have no syntax error.
    Syntax,
    /// Which interactors start the solution themselves.
    Testers,
    Verdicts,
}

impl Folder {
    pub fn path(self, cache: &Path) -> PathBuf {
        cache.join(self.name())
    }

    /// An empty folder inside it, which goes when it is dropped, or a day after ladle is killed.
    pub fn scratch(self, cache: &Path) -> Result<TempDir> {
        let path = self.path(cache);
        fs::create_dir_all(&path)
            .and_then(|()| tempfile::tempdir_in(&path))
            .with_context(|| self.unwritable(cache))
    }

    pub(super) fn unwritable(self, cache: &Path) -> String {
        let path = files::shown(&self.path(cache));
        format!("cannot write in {path}; set LADLE_CACHE to another folder")
    }

    fn name(self) -> &'static str {
        match self {
            Folder::Api => "api",
            Folder::Builds => "builds",
            Folder::Cases => "cases",
            Folder::Compilers => "compilers",
            Folder::Cpp => "cpp",
            Folder::Crates => "crates",
            Folder::Debug => "debug",
            Folder::Expansions => "expansions",
            Folder::Graphs => "graphs",
            Folder::Macros => "macros",
            Folder::Printed => "printed",
            Folder::Scripts => "scripts",
            Folder::Slowest => "slowest",
            Folder::Syntax => "syntax",
            Folder::Testers => "testers",
            Folder::Verdicts => "verdicts",
        }
    }
}
