//! Finds the workspace, its problems and their cases.

mod case_names;
pub mod case_text;
pub mod cases;
pub mod catalog;
pub mod collection;
mod folders;
mod foreign;
mod layout;
pub mod letters;
mod naming;
pub mod numbers;
mod problem;
pub mod rejections;
mod roles;
mod search;
pub mod short_names;
pub mod spelling;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::base::saved::Saved;
use crate::base::settings::Config;
use crate::base::site::Sites;
use crate::base::{files, sort, text};
use catalog::{Keeper, Listed};
use foreign::ForeignFiles;
use layout::{MAIN, SOLUTIONS, cases_in, is_main};
use problem::LoadContext;
use search::Query;

pub use folders::WorkspaceFolders;
pub use foreign::ForeignChecker;
pub use layout::problem_name;
pub use problem::Problem;

/// The workspace with its settings as they were when it was found. Find it again to see changes.
#[derive(Debug, Clone)]
pub struct Workspace {
    /// The nearest folder that holds ladle's `solutions/`. Where there is none, the nearest that holds
    /// `ladle.toml` or `Cargo.toml`, and failing that the current folder.
    pub root: PathBuf,
    /// The current folder, against which paths on the command line are read.
    pub here: PathBuf,
    /// Holds binaries, crate graphs, last verdicts and the like. Old entries are removed.
    pub cache: PathBuf,
    /// Holds what ladle writes and could not make again.
    pub saved: Saved,
    pub config: Config,
    pub sites: Sites,
    foreign_files: Arc<ForeignFiles>,
}

impl Workspace {
    /// The workspace at or above the current folder.
    pub fn find() -> Result<Self> {
        Self::load(WorkspaceFolders::find()?)
    }

    /// The workspace at or above `folder`.
    pub fn around(folder: &Path) -> Result<Self> {
        Self::load(WorkspaceFolders::around(folder)?)
    }

    /// The workspace whose root is `folder`, unless that is inside the `solutions/` of another.
    pub fn rooted_at(folder: &Path) -> Result<Self> {
        Self::load(WorkspaceFolders::rooted_at(folder)?)
    }

    fn load(folders: WorkspaceFolders) -> Result<Self> {
        let WorkspaceFolders { root, here, cache, saved } = folders;
        let config_file = root.join(Config::FILE);
        let config = Config::read(&config_file)?;
        let sites = Sites::checked(&config, &config_file)?;
        Ok(Workspace { root, here, cache, saved, config, sites, foreign_files: Arc::default() })
    }

    pub fn solutions(&self) -> PathBuf {
        self.root.join(SOLUTIONS)
    }

    /// Where the cases of the problem called `name` are kept.
    pub fn cases_of(&self, name: &str) -> PathBuf {
        cases_in(&self.root, name)
    }

    /// The name of every folder below `solutions/` that holds a `main.rs`, in natural order.
    pub fn names(&self) -> Vec<String> {
        let solutions = self.solutions();
        let mut names: Vec<String> = layout::paths_in(&solutions)
            .filter(|path| is_main(path))
            .filter_map(|path| Some(files::slashed(path.parent()?.strip_prefix(&solutions).ok()?)))
            .filter(|name| layout::is_problem_name(name))
            .collect();
        sort::by(&mut names, |a, b| text::natural_order(a, b));
        names
    }

    /// Every problem: those of `solutions/`, and then those that other tools keep here.
    pub fn all_names(&self) -> Vec<String> {
        self.catalog().into_iter().map(|listed| listed.name).collect()
    }

    /// Those of [`Self::all_names`] that have each word of `text` in their name or their title.
    pub fn names_matching(&self, text: &str) -> Vec<String> {
        let query = Query::new(text);
        self.catalog().into_iter().filter(|it| query.fits(it)).map(|it| it.name).collect()
    }

    /// The problems of [`Self::all_names`].
    pub fn catalog(&self) -> Vec<Listed> {
        self.with_others(self.own_catalog())
    }

    /// Whether other tools' problems are still looked for once `solutions/` has one.
    pub fn lists_both_kinds(&self) -> bool {
        !layout::is_made_for_ladle(&self.root)
    }

    fn own_catalog(&self) -> Vec<Listed> {
        let solutions = self.solutions();
        let own = |name: String| Listed {
            entry: solutions.join(&name).join(MAIN),
            name,
            keeper: Keeper::Ladle,
        };
        self.names().into_iter().map(own).collect()
    }

    /// Adds the problems that other tools keep here to the `own` ones. That takes a walk.
    fn with_others(&self, mut own: Vec<Listed>) -> Vec<Listed> {
        if own.is_empty() || self.lists_both_kinds() {
            let others = catalog::foreign_around(&self.foreign_files, &self.here);
            for mut other in others.into_iter().filter(|it| !self.is_own_file(&it.entry)) {
                if self.solutions().join(&other.name).join(MAIN).is_file() {
                    other.name = catalog::path_from(&self.here, &other.entry);
                }
                own.push(other);
            }
        }
        own
    }

    /// Whether ladle keeps this file. A starter or a problem's module may look like a solution.
    fn is_own_file(&self, path: &Path) -> bool {
        let solutions = self.solutions();
        let mut folders = path.ancestors().skip(1).take_while(|it| it.starts_with(&solutions));
        ["templates", "judge-tests", "xtask"].iter().any(|it| path.starts_with(self.root.join(it)))
            || folders.any(|folder| layout::own_name(folder).is_some())
    }

    /// Loads the problem whose solution is the file `entry`.
    pub fn open(&self, entry: &Path) -> Result<Problem> {
        let context = LoadContext {
            solutions: &self.solutions(),
            cache: &self.cache,
            sites: &self.sites,
            default_site: self.config.default_site.as_deref(),
            foreign_files: &self.foreign_files,
            collections: self.collections(),
        };
        Problem::load(entry, &context)
    }

    /// Another loose solution that is judged on the case folder of `problem`.
    pub fn sharing_cases_with(&self, problem: &Problem) -> Option<PathBuf> {
        if problem.entry.ends_with(MAIN) || problem.cases != problem.folder.join("test") {
            return None;
        }
        let shares = |other: Problem| other.cases == problem.cases && other.helper_role().is_none();
        problem.neighbours().find(|path| self.open(path).is_ok_and(shares))
    }
}
