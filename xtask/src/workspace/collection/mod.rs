//! Finds a problem in the user's clones of testcase.ac, which `collections` names.
//!
//! A clone has `testcase/boj/<number>/` for each Baekjoon problem, and `third_party/testlib/`.

mod checker;
mod contents;
mod language;
mod metadata;
#[cfg(test)]
mod tests;

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Problem, Workspace, numbers};
use crate::base::files;
use crate::base::settings::{Config, place_of};
use crate::base::site::{Address, Sites};

pub use checker::CollectedChecker;
#[cfg(test)]
pub use contents::SingleGenerator;
pub use contents::{Collected, CollectedProgram};
pub use language::SourceLanguage;
pub use metadata::Metadata;

const PROBLEMS: &str = "testcase";
const BAEKJOON: &str = "boj";

impl Workspace {
    pub fn collections(&self) -> Collections<'_> {
        let written = self.config.collections.as_deref().unwrap_or_default();
        Collections { written, root: &self.root, sites: &self.sites }
    }

    /// As [`Collections::find`], for a problem of any tool's or of none.
    pub fn collected(&self, problem: &Problem) -> Result<Option<Collected>> {
        problem.address().map_or(Ok(None), |address| self.collections().find(&address))
    }
}

/// The clones that a workspace's settings name. They are looked for only when they are needed.
#[derive(Clone, Copy)]
pub struct Collections<'w> {
    written: &'w [String],
    root: &'w Path,
    sites: &'w Sites,
}

impl Collections<'_> {
    /// What the first clone that has the problem at `address` holds for it. A clone that cannot be
    /// found is an error only for a problem that it [might have](Self::might_have).
    pub fn find(self, address: &Address) -> Result<Option<Collected>> {
        let Some(number) = self.baekjoon_number(address) else { return Ok(None) };
        for clone in self.clones() {
            let clone = clone?;
            let folder = clone.problems.join(BAEKJOON).join(number.to_string());
            if folder.is_dir() {
                return Collected::read(folder, &clone.testlib).map(Some);
            }
        }
        Ok(None)
    }

    pub fn might_have(self, address: &Address) -> bool {
        !self.written.is_empty() && self.baekjoon_number(address).is_some()
    }

    /// The folders with a `testlib.h`, which the user's own programs may include too.
    pub fn header_folders(self) -> Vec<PathBuf> {
        self.clones().flatten().map(|clone| clone.testlib).collect()
    }

    fn clones(self) -> impl Iterator<Item = Result<CloneFolders>> {
        self.written.iter().map(move |written| {
            clone_at(&resolved(written, self.root, env::home_dir()))
                .with_context(|| place_of(&self.root.join(Config::FILE), &["collections"]))
        })
    }

    /// A contest's problem has a number only within its contest, and so has none here.
    fn baekjoon_number(self, address: &Address) -> Option<u32> {
        let site = self.sites.at(&address.to_string()).filter(|site| site.name == "baekjoon")?;
        numbers::whole(&site.page(address)?.name())
    }
}

/// The folders of one clone.
struct CloneFolders {
    problems: PathBuf,
    testlib: PathBuf,
}

/// A path that was written on Windows works elsewhere too.
fn resolved(written: &str, root: &Path, home: Option<PathBuf>) -> PathBuf {
    let path = PathBuf::from(written.replace('\\', "/"));
    match (path.strip_prefix("~"), home) {
        (Ok(below), Some(home)) => home.join(below),
        _ => root.join(path),
    }
}

/// `folder` is the clone's root, or its folder of problems.
fn clone_at(folder: &Path) -> Result<CloneFolders> {
    let shown = files::shown(&files::tidied(folder));
    let Ok(folder) = dunce::canonicalize(folder) else {
        bail!("the collection {shown} does not exist; clone it there, or change `collections`");
    };
    let candidates = [folder.join(PROBLEMS), folder];
    let Some(problems) = candidates.into_iter().find(|it| it.join(BAEKJOON).is_dir()) else {
        bail!(
            "the collection {shown} has no folder {PROBLEMS}/{BAEKJOON}; \
             name the root of a clone of testcase.ac in `collections`"
        );
    };
    let testlib = problems.with_file_name("third_party").join("testlib");
    Ok(CloneFolders { problems, testlib })
}
