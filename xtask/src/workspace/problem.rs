//! One problem: its program, its settings with their defaults, and its site.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::cases::{self, Found};
use super::{MAIN, SOLUTIONS, Workspace, cases_in, root_above};
use crate::files;
use crate::settings::{Compare, Settings};
use crate::site::Site;

#[derive(Debug, Clone)]
pub struct Problem {
    /// The path of its folder below `solutions/`; elsewhere, the name of its folder or file.
    pub name: String,
    /// The solution's root file.
    pub entry: PathBuf,
    /// Where `problem.toml`, the checker, the brute force and the generator are looked for.
    pub folder: PathBuf,
    /// Where its cases are kept, and new ones are saved. It may not exist yet.
    pub cases: PathBuf,
    pub settings: Settings,
    pub site: Option<Site>,
}

impl Problem {
    pub(super) fn open(workspace: &Workspace, entry: &Path) -> Result<Self> {
        let entry = files::tidied(entry);
        let (name, folder, cases) = placed(&entry);
        let settings_file = folder.join(Settings::FILE);
        let settings = Settings::read(&settings_file)?;
        let site = site_of(workspace, &settings, &entry)
            .with_context(|| files::shown(&settings_file))?
            .cloned();
        Ok(Problem { name, entry, folder, cases, settings, site })
    }

    pub fn time_limit(&self) -> Duration {
        self.settings.time_limit.map_or(Duration::from_secs(2), |time| time.0)
    }

    /// In bytes.
    pub fn memory_limit(&self) -> u64 {
        self.settings.memory_limit.map_or(256 << 20, |size| size.0)
    }

    /// In bytes. Where the site's is unknown: the memory limit, up to 256 MiB.
    pub fn stack_limit(&self) -> u64 {
        let stated = self.settings.stack_limit.map(|size| size.0);
        let by_site = self.site.as_ref().and_then(|site| site.stack);
        stated.or(by_site).unwrap_or(self.memory_limit().min(256 << 20))
    }

    /// Its own cases, less those of problems whose folders lie inside its own.
    pub fn find_cases(&self) -> Result<Found> {
        cases::find_except(&self.cases, |inner| {
            let sibling = self.folder.join(inner);
            sibling.join(MAIN).is_file() || sibling.with_extension("rs").is_file()
        })
    }

    pub fn compare(&self) -> Compare {
        self.settings.compare.or(self.site.as_ref().map(|site| site.compare)).unwrap_or_default()
    }

    pub fn ignore_case(&self) -> bool {
        let by_site = self.site.as_ref().is_some_and(|site| site.ignore_case);
        self.settings.ignore_case.unwrap_or(by_site && self.compare() != Compare::Exact)
    }
}

/// The name, the folder and the case folder that go with a program.
fn placed(entry: &Path) -> (String, PathBuf, PathBuf) {
    let mut folder = entry.parent().unwrap_or(entry);
    if let Some(root) = root_above(folder)
        && let Ok(name) = folder.strip_prefix(root.join(SOLUTIONS))
        && folder.join(MAIN).is_file()
    {
        let name = files::slashed(name);
        return (name.clone(), folder.to_owned(), cases_in(root, &name));
    }
    if let Some(package) = folder.parent()
        && entry.ends_with("src/main.rs")
        && !folder.join(Settings::FILE).exists()
        && !folder.join("test").exists()
    {
        folder = package;
    }
    let name = if entry.ends_with(MAIN) { folder.file_name() } else { entry.file_stem() };
    let name = name.unwrap_or_default().to_string_lossy().into_owned();
    // oj's `test/`. Loose files that share a folder can each have a `test/<name>/`.
    let own = folder.join("test").join(&name);
    let cases = if own.is_dir() { own } else { folder.join("test") };
    (name, folder.to_owned(), cases)
}

fn site_of<'w>(
    workspace: &'w Workspace,
    settings: &Settings,
    entry: &Path,
) -> Result<Option<&'w Site>> {
    let name = match (&settings.site, &settings.url) {
        (Some(name), _) => Some(name.as_str()),
        (None, Some(url)) => return Ok(workspace.sites.at(url)),
        (None, None) if is_from_leetcode_editor(entry) => Some("leetcode"),
        (None, None) => workspace.config.default_site.as_deref(),
    };
    name.map(|name| workspace.sites.named(name)).transpose()
}

/// A file with a class but no `main` can be meant for no other site.
fn is_from_leetcode_editor(entry: &Path) -> bool {
    files::read_text(entry).is_ok_and(|source| {
        let has_class = source.contains("impl Solution") || source.contains("fn new(");
        has_class && !source.contains("fn main")
    })
}
