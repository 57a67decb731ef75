//! CPH's `.cph/.<source>_<hash>.prob` files, beside the source.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde::Deserialize;

use super::{Foreign, ForeignChecker, InlineCase};
use crate::base::settings::Settings;
use crate::base::site::Address;
use crate::base::{files, sort};

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", expecting = "a problem")]
struct ProbFile {
    name: Option<String>,
    group: Option<String>,
    /// For a problem that was made by hand, this is the source's path.
    url: Option<String>,
    interactive: Option<bool>,
    /// In MB.
    memory_limit: Option<f64>,
    /// In ms.
    time_limit: Option<f64>,
    tests: Vec<ProbTest>,
    src_path: Option<PathBuf>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a test with an input and an output")]
struct ProbTest {
    input: String,
    output: Option<String>,
}

/// Each `.prob` file in the `.cph` of `folder`, after the source that it is for.
fn files_in(folder: &Path) -> Vec<(PathBuf, PathBuf)> {
    let source_of = |file: &fs::DirEntry| {
        let name = file.file_name().into_string().ok()?;
        let (source, _hash) = name.strip_prefix('.')?.strip_suffix(".prob")?.rsplit_once('_')?;
        Some(folder.join(source))
    };
    let files = fs::read_dir(folder.join(".cph")).into_iter().flatten().flatten();
    files.filter_map(|file| Some((source_of(&file)?, file.path()))).collect()
}

/// The Rust files in `folder` that CPH knows.
pub fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let mut sources: Vec<PathBuf> = files_in(folder).into_iter().map(|pair| pair.0).collect();
    sources.retain(|path| files::is_rust(path) && path.is_file());
    sources.sort();
    sources.dedup();
    sources
}

/// The contest of the problem at `entry`, and its title.
pub fn contest_and_title(entry: &Path) -> Option<(String, String)> {
    let (_, prob) = candidates(entry).ok()?.pop()?;
    Some((prob.group?, prob.name?))
}

/// The files for `entry`, the likeliest last. The hash in a name is that of the source's full path,
/// so a project that has been moved or cloned may have one for each of its places.
fn candidates(entry: &Path) -> Result<Vec<(PathBuf, ProbFile)>> {
    let mut all = Vec::new();
    for (source, path) in files_in(&entry.with_file_name("")) {
        if source == entry {
            let prob = serde_json::from_str(&files::read_text(&path)?).map_err(|error| {
                let place = format!("{}:{}", files::shown(&path), error.line());
                anyhow!("{place}: {error}; mend this file of CPH's, or delete it")
            })?;
            all.push((path, prob));
        }
    }
    sort::by_key(&mut all, |(path, prob): &(PathBuf, ProbFile)| {
        (prob.is_for(entry), fs::metadata(path).and_then(|file| file.modified()).ok())
    });
    Ok(all)
}

pub fn read(entry: &Path) -> Result<Option<Foreign>> {
    let mut candidates = candidates(entry)?;
    let Some((path, prob)) = candidates.pop() else { return Ok(None) };
    let mut foreign = Foreign::default();
    if !candidates.is_empty() && !prob.is_for(entry) {
        foreign.warnings.push(format!(
            "CPH has several files for this source, and {} is the newest; delete those not meant",
            files::shown(&path)
        ));
    }
    let address = prob.url.filter(|url| url.starts_with("http"));
    foreign.settings = Settings {
        title: prob.name,
        url: address.and_then(|url| Address::parse(&url)).map(|address| address.to_string()),
        time_limit: prob.time_limit.and_then(|amount| format!("{amount}ms").parse().ok()),
        memory_limit: prob.memory_limit.and_then(|amount| format!("{amount}MB").parse().ok()),
        interactive: prob.interactive.unwrap_or(false),
        ..Settings::default()
    };
    for (ProbTest { input, output }, number) in prob.tests.into_iter().zip(1..) {
        // CPH saves what was never typed as empty, and starts a problem with one blank case.
        let answer = output.filter(|answer| !answer.is_empty());
        if !input.is_empty() || answer.is_some() {
            foreign.inline_cases.push(InlineCase { name: format!("cph/{number}"), input, answer });
        }
    }
    let checker = prob.custom_checker_path.filter(|path| !path.trim().is_empty());
    let checker = checker.map(|stated| checker_path(stated.trim(), entry));
    foreign.sources.extend(checker.iter().cloned().chain([path]));
    foreign.checker = checker.map(ForeignChecker::Python);
    Ok(Some(foreign))
}

impl ProbFile {
    fn is_for(&self, entry: &Path) -> bool {
        self.src_path
            .as_ref()
            .is_some_and(|path| same_file::is_same_file(path, entry).unwrap_or(false))
    }
}

/// CPH stores a full path. In a project that has been moved, the checker is beside the source.
fn checker_path(stated: &str, entry: &Path) -> PathBuf {
    let as_stated = entry.with_file_name("").join(stated);
    let beside = entry.with_file_name(stated.rsplit(['/', '\\']).next().unwrap_or(stated));
    if !as_stated.is_file() && beside.is_file() { beside } else { as_stated }
}
