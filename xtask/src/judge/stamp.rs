//! Tells, mostly from sizes and times, whether anything that a verdict rests on has changed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::lock::locked;
use crate::settings::{Config, Settings};
use crate::toolchain::cargo::config_files;
use crate::workspace::cases::Survey;
use crate::workspace::{Problem, Workspace, rejections};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stamp(String);

impl Stamp {
    /// The solution, its settings, its checker and interactor, and these cases and further sources.
    pub fn files(
        workspace: &Workspace,
        problem: &Problem,
        cases: Survey,
        sources: &[PathBuf],
    ) -> BTreeSet<PathBuf> {
        let Settings { checker, interactor, .. } = &problem.settings;
        let beside = [checker.as_deref(), interactor.as_deref(), Some(Settings::FILE)];
        let beside = beside.into_iter().flatten().map(|name| problem.folder.join(name));
        let mut paths: BTreeSet<PathBuf> = beside.chain(sources.iter().cloned()).collect();
        paths.insert(problem.entry.clone());
        paths.extend(problem.own_settings_file());
        paths.extend(Some(rejections::file(problem)).filter(|file| file.exists()));
        // With neither, the root depends on the current folder, and a stamp must not.
        let config = workspace.root.join(Config::FILE);
        if config.exists() || workspace.solutions().exists() {
            paths.insert(config);
        }
        // Code that does not compile names no sources, and one of these may be the cause.
        let manifests = problem.entry.ancestors().skip(1).map(|above| above.join("Cargo.toml"));
        paths.extend(manifests.chain(config_files(&problem.folder)).filter(|path| path.is_file()));
        paths.extend(problem.foreign_files().cloned());
        for case in cases.cases {
            paths.insert(case.input);
            paths.extend(case.answer);
        }
        paths
    }

    /// The state of `paths`. If one was saved after `since`, the stamp matches no later one:
    /// judging that began then may have read either version.
    pub fn of(paths: &BTreeSet<PathBuf>, since: Option<SystemTime>) -> Self {
        let meanwhile = since.map(|since| since..SystemTime::now());
        let state = |path: &Path| {
            let file = fs::metadata(path).ok()?;
            let saved = file.modified().ok()?;
            let is_racing = meanwhile.as_ref().is_some_and(|meanwhile| meanwhile.contains(&saved));
            Some(match path.file_name()?.to_str() {
                Some("Cargo.toml") => (cargo_digest(path, file.len(), saved), is_racing),
                // Judging itself may write this one.
                Some("Cargo.lock") => (cargo_digest(path, file.len(), saved), false),
                _ => (format!("{} {saved:?}", file.len()), is_racing),
            })
        };
        Stamp(files::fingerprint(paths.iter().map(|path| format!("{path:?}{:?}", state(path)))))
    }
}

/// A digest of a manifest or a lock file. It is read once, however many problems rest on it.
fn cargo_digest(path: &Path, length: u64, saved: SystemTime) -> String {
    type Digests = FxHashMap<(PathBuf, u64, SystemTime), String>;
    static KNOWN: Mutex<Digests> = Mutex::new(Digests::with_hasher(FxBuildHasher));
    let mut known = locked(&KNOWN);
    let digest =
        || files::fingerprint(meaningful_lines(&files::read_text(path).unwrap_or_default()));
    known.entry((path.to_owned(), length, saved)).or_insert_with(digest).clone()
}

/// The lines of a manifest, less those that starting another problem adds.
fn meaningful_lines(manifest: &str) -> impl Iterator<Item = &str> {
    const OF_A_BINARY: [&str; 7] =
        ["[[bin]]", "name", "path", "test", "doc", "bench", "required-features"];
    let mut is_in_bin = false;
    manifest.lines().map(str::trim).filter(move |line| {
        if line.starts_with('[') {
            is_in_bin = line.starts_with("[[bin]]");
        }
        let key = line.split([' ', '=']).next().unwrap_or("");
        !(line.is_empty() || is_in_bin && OF_A_BINARY.contains(&key))
    })
}
