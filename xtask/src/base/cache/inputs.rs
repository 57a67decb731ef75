//! What an entry is made from, besides what its key says.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::stamp::{FileStamp, is_touched_since, last_touched};
use crate::base::files;

/// How far a file system's clock may lag behind the system's.
const CLOCK_SLACK: Duration = Duration::from_millis(20);

/// The state of an entry's inputs at the moment when they were listed.
#[derive(Default)]
pub struct Inputs {
    states: Vec<String>,
    /// The files that the user may save while the entry is being made.
    files: Vec<PathBuf>,
    is_incomplete: bool,
}

impl Inputs {
    /// For an entry whose key says everything.
    pub fn none() -> Self {
        Inputs::default()
    }

    /// Files that count by their contents, and need not exist.
    pub fn contents(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        for path in paths {
            self.states.push(files::fingerprint(fs::read(&path)));
            self.files.push(path.as_ref().to_owned());
        }
        self
    }

    /// Files that count by their paths and [`FileStamp`]s, as they are too many or too large to read.
    pub fn stamps(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        for path in paths {
            let path = path.as_ref();
            self.states.push(format!("{path:?} {:?}", FileStamp::of(path)));
            self.files.push(path.to_owned());
        }
        self
    }

    /// Anything else, such as a variable, or a file that is written in making the entry.
    pub fn fact(mut self, fact: impl AsRef<[u8]>) -> Self {
        self.states.push(files::fingerprint([fact]));
        self
    }

    /// A value is neither kept nor used again while this is false.
    pub fn only_if(mut self, condition: bool) -> Self {
        self.is_incomplete |= !condition;
        self
    }

    pub(super) fn is_complete(&self) -> bool {
        !self.is_incomplete
    }

    pub(super) fn digest(&self) -> String {
        files::fingerprint(&self.states)
    }

    /// These differ after a save, even one that was undone.
    pub(super) fn times_touched(&self) -> Vec<Option<SystemTime>> {
        self.files.iter().map(|file| last_touched(file)).collect()
    }

    pub(super) fn may_have_been_saved_since(&self, start: SystemTime) -> bool {
        self.files.iter().any(|file| is_touched_since(file, start - CLOCK_SLACK))
    }
}
