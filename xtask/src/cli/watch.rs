//! `judge --watch`: judges a problem again whenever a file that it rests on is saved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use walkdir::WalkDir;

use super::status::Status;
use super::terminal::{self, FAINT};
use crate::judge::{ProblemReport, Stamp};
use crate::settings::{Config, Settings};
use crate::workspace::{Workspace, cases};

/// An editor saves in several steps, which come closer together than this.
const SETTLING: Duration = Duration::from_millis(40);
/// Shared and network folders send no events, so the files are also looked at this often.
const POLLING: Duration = Duration::from_secs(1);

/// What is known of a problem from when it was last judged.
#[derive(Default)]
struct Seen {
    sources: Vec<PathBuf>,
    stamp: Option<Stamp>,
}

/// With no `problems`, watches all that there are or come to be. Ends only with an error.
pub fn run(
    first: &Workspace,
    problems: &[String],
    case_folder: Option<&Path>,
    mut judge: impl FnMut(&Workspace, &[String]) -> Result<Vec<ProblemReport>>,
) -> Result<Status> {
    let mut alarm = Alarm::new();
    let mut seen = BTreeMap::<String, Seen>::new();
    let (mut workspace, mut complaint) = (first.clone(), String::new());
    loop {
        let began = SystemTime::now();
        match Workspace::around(&first.here) {
            Ok(current) => (workspace, complaint) = (current, String::new()),
            Err(error) if error.to_string() != complaint => {
                terminal::error(&error);
                complaint = error.to_string();
            }
            Err(_) => {}
        }
        let mut stamp = |name: &str, seen: &Seen, since| {
            let files = files_of(&workspace, name, case_folder, &seen.sources);
            alarm.watch(&files);
            Some(Stamp::of(&files, since))
        };
        let mut changed =
            if problems.is_empty() { workspace.all_names() } else { problems.to_vec() };
        changed
            .retain(|name| seen.get(name).is_none_or(|seen| seen.stamp != stamp(name, seen, None)));
        if !changed.is_empty() && complaint.is_empty() {
            for (name, report) in changed.iter().zip(judge(&workspace, &changed)?) {
                let seen = seen.entry(name.clone()).or_default();
                if report.sources.is_empty() {
                    seen.sources.extend(likely_sources(&workspace, name));
                } else {
                    seen.sources = report.sources;
                }
                seen.stamp = stamp(name, seen, Some(began));
            }
            terminal::progress(format_args!(
                "{FAINT}watching for changes; Ctrl-C stops{FAINT:#}\n"
            ));
        }
        alarm.wait();
    }
}

fn files_of(
    workspace: &Workspace,
    name: &str,
    case_folder: Option<&Path>,
    sources: &[PathBuf],
) -> BTreeSet<PathBuf> {
    let Ok(problem) = workspace.problem(name) else {
        // Its settings are broken, or it is gone.
        let entry = workspace.entry(name).unwrap_or_default();
        let settings = entry.ancestors().skip(1).take(2).map(|folder| folder.join(Settings::FILE));
        return settings.chain([workspace.root.join(Config::FILE)]).collect();
    };
    let cases = case_folder.map_or_else(|| problem.find_cases(), cases::find);
    Stamp::files(workspace, &problem, cases.unwrap_or_default(), sources)
}

/// Code that does not compile names no sources, yet the fault may be in a module or the library.
fn likely_sources(workspace: &Workspace, name: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let entry = workspace.entry(name).unwrap_or_default();
    let beside = entry.parent().map(|folder| WalkDir::new(folder).max_depth(2));
    let libraries = ["templates", "src"].map(|folder| WalkDir::new(workspace.root.join(folder)));
    let files = beside.into_iter().chain(libraries).flatten().flatten();
    files.map(|file| file.into_path()).filter(|path| path.extension().is_some_and(|it| it == "rs"))
}

/// Wakes the loop when something in a watched folder changes.
struct Alarm {
    /// Where the system refuses one, polling does the job.
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    rings: Receiver<()>,
    _keep_open: mpsc::Sender<()>,
}

impl Alarm {
    fn new() -> Self {
        let (bell, rings) = mpsc::channel();
        let _keep_open = bell.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| !event.kind.is_access()) {
                let _ = bell.send(());
            }
        });
        Alarm { watcher: watcher.ok(), folders: BTreeSet::new(), rings, _keep_open }
    }

    /// Watches folders and not files, since editors save by replacing the file.
    fn watch(&mut self, files: &BTreeSet<PathBuf>) {
        let Some(watcher) = &mut self.watcher else { return };
        for folder in files.iter().filter_map(|file| file.parent()) {
            if !self.folders.contains(folder)
                && watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
            {
                self.folders.insert(folder.to_owned());
            }
        }
    }

    fn wait(&self) {
        if self.rings.recv_timeout(POLLING).is_ok() {
            // Bounded, since something else may be writing to a watched folder without pause.
            (0..25).take_while(|_| self.rings.recv_timeout(SETTLING).is_ok()).for_each(drop);
            self.rings.try_iter().for_each(drop);
        }
    }
}
