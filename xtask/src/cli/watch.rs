//! `judge --watch`: judges a problem again whenever a file that it rests on is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use rustc_hash::FxHashMap;
use walkdir::WalkDir;

use super::status::Status;
use super::terminal::{self, FAINT};
use crate::cancel::Cancellation;
use crate::files;
use crate::judge::{ProblemReport, Stamp};
use crate::settings::{Config, Settings};
use crate::workspace::{Workspace, cases};

/// An editor saves in several steps, which come closer together than this.
const DEBOUNCE: Duration = Duration::from_millis(20);
/// Shared and network folders send no events, so the files are also looked at this often.
const POLLING: Duration = Duration::from_secs(1);

/// What is known of a problem from when it was last judged.
#[derive(Default)]
struct LastRound {
    sources: Vec<PathBuf>,
    stamp: Option<Stamp>,
}

/// With no `problems`, watches all that there are or come to be. Ends only with an error.
///
/// A save during a round cancels it. `judge` then gives the reports that it has completed.
pub fn run(
    first: &Workspace,
    problems: &[String],
    case_folder: Option<&Path>,
    judge: impl Fn(&Workspace, &[String], &Cancellation) -> Result<Vec<ProblemReport>> + Sync,
) -> Result<Status> {
    let mut watch = WatchedProblems {
        workspace: first.clone(),
        case_folder,
        last_rounds: FxHashMap::default(),
        notifier: Notifier::new(),
    };
    let mut last_error = String::new();
    loop {
        let began = SystemTime::now();
        match Workspace::around(&first.here) {
            Ok(current) => (watch.workspace, last_error) = (current, String::new()),
            Err(error) if error.to_string() != last_error => {
                terminal::error(&error);
                last_error = error.to_string();
            }
            Err(_) => {}
        }
        let mut changed =
            if problems.is_empty() { watch.workspace.all_names() } else { problems.to_vec() };
        changed.retain(|name| {
            let last = watch.last_rounds.get(name).and_then(|last_round| last_round.stamp.clone());
            last.is_none_or(|last| last != watch.stamp(name, None))
        });
        if changed.is_empty() || !last_error.is_empty() {
            watch.notifier.wait();
            continue;
        }
        let workspace = watch.workspace.clone();
        let reports = watch
            .until_saved(&changed, |cancellation| judge(&workspace, &changed, cancellation))?;
        let state = if reports.len() < changed.len() {
            "saved again; starting over"
        } else {
            "watching for changes; Ctrl-C stops"
        };
        for (name, report) in changed.iter().zip(reports) {
            watch.note(name, report, began);
        }
        terminal::progress(format_args!("{FAINT}{state}{FAINT:#}\n"));
    }
}

struct WatchedProblems<'w> {
    workspace: Workspace,
    case_folder: Option<&'w Path>,
    last_rounds: FxHashMap<String, LastRound>,
    notifier: Notifier,
}

impl WatchedProblems<'_> {
    /// The state of the files that a problem is known to rest on. From now on they are watched.
    fn stamp(&mut self, name: &str, since: Option<SystemTime>) -> Stamp {
        let sources = self.last_rounds.get(name).map_or(&[][..], |last_round| &last_round.sources);
        let files = files_of(&self.workspace, name, self.case_folder, sources);
        self.notifier.watch(&files);
        Stamp::of(&files, since)
    }

    fn note(&mut self, name: &str, report: ProblemReport, began: SystemTime) {
        let last_round = self.last_rounds.entry(name.to_owned()).or_default();
        if report.sources.is_empty() {
            last_round.sources.extend(likely_sources(&self.workspace, name));
        } else {
            last_round.sources = report.sources;
        }
        let stamp = Some(self.stamp(name, Some(began)));
        self.last_rounds.entry(name.to_owned()).or_default().stamp = stamp;
    }

    /// Runs `round`, and cancels it if a file of one of these problems is saved meanwhile.
    fn until_saved<T: Send>(
        &mut self,
        names: &[String],
        round: impl FnOnce(&Cancellation) -> T + Send,
    ) -> T {
        self.notifier.wakeups.try_iter().for_each(drop);
        let stamps =
            |watch: &mut Self| Vec::from_iter(names.iter().map(|name| watch.stamp(name, None)));
        let (before, cancellation, sender) =
            (stamps(self), &Cancellation::default(), self.notifier.sender.clone());
        thread::scope(|scope| {
            let round = scope.spawn(move || {
                let result = round(cancellation);
                let _ = sender.send(Wakeup::RoundEnded);
                result
            });
            while self.notifier.wait() != Wakeup::RoundEnded && !round.is_finished() {
                if stamps(self) != before {
                    cancellation.cancel();
                }
            }
            round.join().expect("a round panicked")
        })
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
        let own = entry.with_extension(Settings::FILE);
        return settings.chain([own, workspace.root.join(Config::FILE)]).collect();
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
    files.map(|file| file.into_path()).filter(|path| files::is_rust(path))
}

#[derive(PartialEq)]
enum Wakeup {
    /// Or it is time to look anyway.
    FolderChanged,
    RoundEnded,
}

/// Wakes the loop when something in a watched folder changes.
struct Notifier {
    /// Where the system refuses one, polling does the job.
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    wakeups: Receiver<Wakeup>,
    sender: mpsc::Sender<Wakeup>,
}

impl Notifier {
    fn new() -> Self {
        let (sender, wakeups) = mpsc::channel();
        let shared = sender.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| !event.kind.is_access()) {
                let _ = shared.send(Wakeup::FolderChanged);
            }
        });
        Notifier { watcher: watcher.ok(), folders: BTreeSet::new(), wakeups, sender }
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

    fn wait(&self) -> Wakeup {
        // Bounded, since something else may be writing to a watched folder without pause.
        let (mut patience, latest) = (POLLING, Instant::now() + 2 * POLLING);
        while Instant::now() < latest {
            match self.wakeups.recv_timeout(patience) {
                Ok(Wakeup::RoundEnded) => return Wakeup::RoundEnded,
                Ok(Wakeup::FolderChanged) => patience = DEBOUNCE,
                Err(_) => break,
            }
        }
        Wakeup::FolderChanged
    }
}
