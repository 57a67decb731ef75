//! Tells from a file's metadata whether it has changed.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::SystemTime;

/// A file's size and time of modification. It takes no reading, and changes with every usual save.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileStamp {
    length: u64,
    pub modified: SystemTime,
}

impl FileStamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        Some(FileStamp { length: file.len(), modified: file.modified().ok()? })
    }
}

/// Whether the file was written or replaced between `start` and now. A time in the future comes of
/// a wrong clock, and does not count.
pub fn is_touched_since(path: &Path, start: SystemTime) -> bool {
    last_touched(path).is_some_and(|time| (start..=SystemTime::now()).contains(&time))
}

pub fn last_touched(path: &Path) -> Option<SystemTime> {
    time_of_change(&fs::metadata(path).ok()?)
}

/// Unlike the time of modification, this one is not put back by `mv` or `cp -p`.
#[cfg(unix)]
fn time_of_change(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let (seconds, nanoseconds) =
        (file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(std::time::Duration::new(seconds, nanoseconds))
}

#[cfg(not(unix))]
fn time_of_change(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok()
}
