//! Finds a problem in the user's clones of testcase.ac, which `collections` names.
//!
//! A clone has `testcase/boj/<number>/` for each Baekjoon problem, and `third_party/testlib/`.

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
use crate::base::site::Address;

pub use contents::{Collected, CollectedProgram, SingleGenerator};
pub use language::SourceLanguage;

const PROBLEMS: &str = "testcase";
const BAEKJOON: &str = "boj";

impl Workspace {
    /// What the first collection that has `problem` holds for it. A collection that cannot be found
    /// is an error only for a problem that it might have had.
    pub fn collected(&self, problem: &Problem) -> Result<Option<Collected>> {
        problem.address().map_or(Ok(None), |address| self.collected_at(&address))
    }

    /// As [`Self::collected`], for the problem whose page is at `address`.
    pub fn collected_at(&self, address: &Address) -> Result<Option<Collected>> {
        let Some(number) = self.baekjoon_number(address) else { return Ok(None) };
        for written in self.config.collections.iter().flatten() {
            let clone = clone_at(&resolved(written, &self.root, env::home_dir()))
                .with_context(|| place_of(&self.root.join(Config::FILE), &["collections"]))?;
            let folder = clone.problems.join(BAEKJOON).join(number.to_string());
            if folder.is_dir() {
                return Collected::read(folder, &clone.testlib).map(Some);
            }
        }
        Ok(None)
    }

    /// A contest's problem has a number only within its contest, and so has none here.
    fn baekjoon_number(&self, address: &Address) -> Option<u32> {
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
