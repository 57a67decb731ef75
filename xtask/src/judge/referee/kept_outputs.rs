//! Keeps whole outputs in the cache, for an editor to open.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::{cache, files};
use crate::judge::report::Verdict;
use crate::workspace::{Problem, Workspace};

/// The outputs of one problem. They replace those that were kept of it before.
pub struct KeptOutputs {
    folder: PathBuf,
    keeps_passes: bool,
    count: AtomicUsize,
}

impl KeptOutputs {
    /// For `judge`.
    pub fn of_all_runs(workspace: &Workspace, problem: &Problem) -> Self {
        Self::new(workspace, &problem.cache_key(), true)
    }

    /// For `stress` and `scale`, whose runs are too many or too large to keep.
    pub fn of_failures(workspace: &Workspace, problem: &Problem) -> Self {
        Self::new(workspace, &format!("{}-failures", problem.cache_key()), false)
    }

    fn new(workspace: &Workspace, key: &str, keeps_passes: bool) -> Self {
        let folder = cache::Folder::Printed.path(&workspace.cache).join(key);
        let _ = fs::remove_dir_all(&folder);
        KeptOutputs { folder, keeps_passes, count: AtomicUsize::new(0) }
    }

    /// The copy of `output`, if one is wanted and can be made. No verdict rests on it.
    pub fn keep(&self, output: &Path, verdict: Verdict) -> Option<PathBuf> {
        if !self.keeps_passes && !verdict.is_failure() {
            return None;
        }
        // A case may run several times, and another ladle may be judging the same problem.
        let run = self.count.fetch_add(1, Ordering::Relaxed);
        let unique = files::fingerprint([format!("{:?} {run}", std::time::SystemTime::now())]);
        let copy = self.folder.join(format!("{}.txt", &unique[..12]));
        files::copy_atomic(output, &copy).ok().map(|()| copy)
    }
}
