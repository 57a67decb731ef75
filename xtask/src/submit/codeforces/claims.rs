//! Keeps two `submit`s of one problem from both taking one submission for their own.
//!
//! They share a folder. A `submit` that has yet to find its submission holds a lock on a file
//! `<time>-<random>.waiting`. `<id>.claimed` and `<id>.contested` say what became of a submission.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const WAITING: &str = "waiting";

#[derive(Debug)]
pub struct Claims {
    folder: PathBuf,
    waiting: Option<NamedTempFile>,
}

impl Claims {
    /// Starts to wait for a submission that is made from `time` on.
    pub fn join(folder: PathBuf, time: i64) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let (prefix, suffix) = (format!("{time}-"), format!(".{WAITING}"));
        let file = tempfile::Builder::new().prefix(&prefix).suffix(&suffix).tempfile_in(&folder)?;
        file.as_file().lock()?;
        Ok(Claims { folder, waiting: Some(file) })
    }

    pub fn claim(&mut self, id: u64) {
        // Without the mark, the others go by times alone, as they do across workspaces.
        let _ = fs::write(self.mark(id, "claimed"), "");
        self.waiting = None;
    }

    pub fn is_claimed(&self, id: u64) -> bool {
        self.mark(id, "claimed").exists()
    }

    /// Whether another `submit` has as good a right to this submission, which was made at `time`.
    /// If so, that one finds out too, even after this one has ended.
    pub fn contest(&self, id: u64, time: i64) -> bool {
        let own_name = self.waiting.as_ref().and_then(|file| file.path().file_name());
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let has_rival = entries
            .filter(|entry| Some(entry.file_name().as_os_str()) != own_name)
            .filter_map(|entry| waits_since(&entry.path()))
            .any(|since| since <= time);
        let mark = self.mark(id, "contested");
        if has_rival {
            let _ = fs::write(mark, "");
            return true;
        }
        mark.exists()
    }

    fn mark(&self, id: u64, fate: &str) -> PathBuf {
        self.folder.join(format!("{id}.{fate}"))
    }
}

/// `None` for any other file, and for one that a `submit` has left on being killed.
fn waits_since(path: &Path) -> Option<i64> {
    let (time, _) = path.file_name()?.to_str()?.strip_suffix(WAITING)?.split_once('-')?;
    let is_locked = File::open(path).ok()?.try_lock_shared().is_err();
    if is_locked { time.parse().ok() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_submission_is_contested_only_by_one_who_was_waiting_when_it_was_made() {
        let folder = tempfile::tempdir().unwrap();
        let join = |time| Claims::join(folder.path().to_owned(), time).unwrap();
        fs::write(folder.path().join("50-killed.waiting"), "").unwrap();
        let (mut first, second) = (join(100), join(110));
        assert!(!first.contest(1, 105));
        assert!(first.contest(2, 115));

        first.claim(1);
        assert!(second.is_claimed(1) && !second.is_claimed(3));
        assert!(second.contest(2, 115), "the doubt outlasts the other's wait");
        assert!(!second.contest(3, 120));
    }
}
