//! Finds the workspace, its problems and their cases.

mod case_names;
pub mod cases;
mod layout;
mod problem;

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use walkdir::WalkDir;

use crate::settings::Config;
use crate::site::Sites;
use crate::{files, text};
use layout::{MAIN, SOLUTIONS, cases_in, entry_in, root_above};

pub use problem::Problem;

#[derive(Debug, Clone)]
pub struct Workspace {
    /// The nearest folder that holds `solutions/`. Where there is none, the nearest that holds
    /// `ladle.toml` or `Cargo.toml`, and failing that the current folder.
    pub root: PathBuf,
    /// The current folder, against which paths on the command line are read.
    pub here: PathBuf,
    /// Holds binaries, crate graphs, last verdicts and the like. Old entries are removed.
    pub cache: PathBuf,
    pub config: Config,
    pub sites: Sites,
}

impl Workspace {
    /// The workspace at or above the current folder.
    pub fn find() -> Result<Self> {
        Self::around(&env::current_dir().context("the current folder is gone")?)
    }

    /// The workspace at or above `folder`.
    pub fn around(folder: &Path) -> Result<Self> {
        let here = dunce::canonicalize(folder)
            .with_context(|| format!("cannot open {}", files::shown(folder)))?;
        let holding = |name: &str| here.ancestors().find(|above| above.join(name).is_file());
        let proper = root_above(&here);
        let root = proper.or_else(|| holding(Config::FILE)).or_else(|| holding("Cargo.toml"));
        let root = root.unwrap_or(&here).to_owned();
        let cache = match env::var_os("LADLE_CACHE").filter(|path| !path.is_empty()) {
            Some(chosen) => here.join(chosen),
            None if proper.is_some() => root.join("target").join("ladle"),
            None => user_cache(),
        };
        let config_file = root.join(Config::FILE);
        let config = Config::read(&config_file)?;
        let sites = Sites::checked(&config, &config_file)?;
        Ok(Workspace { root, here, cache, config, sites })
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
        let walk = WalkDir::new(&solutions).min_depth(1).follow_links(true).into_iter();
        let mut names: Vec<String> = walk
            .filter_entry(|entry| {
                let name = entry.file_name().to_string_lossy();
                let built = name == "target" && entry.path().join("CACHEDIR.TAG").exists();
                !name.starts_with('.') && !built
            })
            .flatten()
            .filter(|entry| entry.depth() > 1 && entry.file_name() == MAIN)
            .filter_map(|entry| {
                Some(files::slashed(entry.path().parent()?.strip_prefix(&solutions).ok()?))
            })
            .collect();
        names.sort_by(|a, b| text::natural_order(a, b));
        names
    }

    /// The problem with this name or last part of a name, or at this path.
    pub fn problem(&self, wanted: &str) -> Result<Problem> {
        self.open(&self.entry(wanted)?)
    }

    /// The problem that was asked for, or else the one whose folder the user is in.
    pub fn problem_or_current(&self, wanted: Option<&str>) -> Result<Problem> {
        if let Some(wanted) = wanted {
            return self.problem(wanted);
        }
        let mut inside = self.here.ancestors().take_while(|above| above.starts_with(&self.root));
        match inside.find_map(entry_in) {
            Some(entry) => self.open(&entry),
            None => bail!("name a problem, or run this inside a problem's folder"),
        }
    }

    pub(crate) fn open(&self, entry: &Path) -> Result<Problem> {
        Problem::open(entry, &self.sites, self.config.default_site.as_deref())
    }

    /// The solution file that `wanted` names, whatever the state of its settings.
    pub fn entry(&self, wanted: &str) -> Result<PathBuf> {
        let name = wanted.replace('\\', "/");
        let name = name.trim_end_matches('/');
        let is_path = name.split('/').any(|part| matches!(part, "" | "." | ".."));
        let named = self.solutions().join(name).join(MAIN);
        if !is_path && named.is_file() {
            return Ok(named);
        }
        let path = self.here.join(wanted);
        if path.is_file() && path.extension().is_some_and(|extension| extension == "rs") {
            return Ok(path);
        }
        if let Some(entry) = entry_in(&path) {
            return Ok(entry);
        }
        if is_path || name.ends_with(".rs") {
            bail!("`{wanted}` is neither a .rs file nor a folder with a main.rs");
        }
        Ok(self.solutions().join(self.full_name(name)?).join(MAIN))
    }

    /// Whether `wanted` stands for some problem, be it one of several or one with broken settings.
    pub fn knows(&self, wanted: &str) -> bool {
        self.entry(wanted).is_ok() || !self.ending_in(wanted).is_empty()
    }

    /// The names of which `short` is the last part or parts.
    pub fn ending_in(&self, short: &str) -> Vec<String> {
        let ending = format!("/{}", short.to_lowercase());
        let mut names = self.names();
        names.retain(|name| format!("/{}", name.to_lowercase()).ends_with(&ending));
        names
    }

    fn full_name(&self, short: &str) -> Result<String> {
        match &self.ending_in(short)[..] {
            [name] => Ok(name.clone()),
            [] => Err(self.unknown(short, &self.names())),
            several => bail!("`{short}` could be {}; give more of its name", several.join(" or ")),
        }
    }

    fn unknown(&self, short: &str, names: &[String]) -> anyhow::Error {
        let last_parts = names.iter().filter_map(|name| name.rsplit('/').next());
        let way_out = match text::nearest(short, last_parts.chain(names.iter().map(|n| &**n))) {
            Some(name) => format!("did you mean `{name}`?"),
            None if self.solutions().is_dir() => "`list` shows what there is".to_owned(),
            None => "there is no solutions/ folder here, so give the path of a .rs file".to_owned(),
        };
        anyhow!("no problem is called `{short}`; {way_out}")
    }
}

/// The platform's cache folder, so that a loose file or a foreign project gets no litter.
fn user_cache() -> PathBuf {
    let below_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let stated = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
    let base = stated.map(PathBuf::from).find(|path| path.is_absolute());
    let base = base.or_else(|| Some(env::home_dir()?.join(below_home)));
    base.unwrap_or_else(env::temp_dir).join("ladle")
}
