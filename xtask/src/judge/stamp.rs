//! Tells, from sizes and times alone, whether anything that a verdict rests on has changed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::files;
use crate::settings::{Config, Settings};
use crate::workspace::cases::Found;
use crate::workspace::{Problem, Workspace};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stamp(String);

impl Stamp {
    /// The solution, its settings, its arbiters and these cases and further sources.
    pub fn files(
        workspace: &Workspace,
        problem: &Problem,
        cases: Found,
        sources: &[PathBuf],
    ) -> BTreeSet<PathBuf> {
        let Settings { checker, interactor, .. } = &problem.settings;
        let beside = [checker.as_deref(), interactor.as_deref(), Some(Settings::FILE)];
        let beside = beside.into_iter().flatten().map(|name| problem.folder.join(name));
        let mut paths: BTreeSet<PathBuf> = beside.chain(sources.iter().cloned()).collect();
        paths.extend([problem.entry.clone(), workspace.root.join(Config::FILE)]);
        paths.extend(
            cases.cases.into_iter().flat_map(|case| [Some(case.input), case.answer]).flatten(),
        );
        paths
    }

    /// The state of `paths`. If one was saved after `since`, the stamp matches no later one:
    /// judging that began then may have read either version.
    pub fn of(paths: &BTreeSet<PathBuf>, since: Option<SystemTime>) -> Self {
        let meanwhile = since.map(|since| since..SystemTime::now());
        let state = |path: &Path| {
            let file = fs::metadata(path).ok()?;
            let saved = file.modified().ok()?;
            let is_torn = meanwhile.as_ref().is_some_and(|meanwhile| meanwhile.contains(&saved));
            Some((file.len(), saved, is_torn))
        };
        Stamp(files::fingerprint(paths.iter().map(|path| format!("{path:?}{:?}", state(path)))))
    }
}
