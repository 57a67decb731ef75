//! Keeps the cache folder within bounds. It holds only what can be made again; the rest belongs in
//! [`crate::saved`].
//!
//! Whatever works in the cache holds a [`Lease`], which is a shared lock on one file. Trimming
//! needs that lock to itself, so nothing is removed under a running ladle.

mod policy;
mod trim;

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Its time is that of the last trimming. It is empty until the first.
const STAMP: &str = "ladle-trimmed";

/// A file inside an entry that is a folder. Its time is that of the entry's last use.
pub const USED: &str = "used";

/// While it lives, no ladle trims the cache.
#[must_use]
pub struct Lease {
    lock: Option<File>,
}

impl Drop for Lease {
    fn drop(&mut self) {
        // Closing is not enough while a child that another thread is starting shares the file.
        let _ = self.lock.as_ref().map(File::unlock);
    }
}

/// Takes a lease, and first trims the cache if that was last done over a day ago.
///
/// A cache that cannot be written is left to whatever needs it to report.
pub fn lease(cache: &Path) -> Lease {
    let open = || {
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false).open(cache.join(STAMP))
    };
    let Ok(stamp) = open().or_else(|_| fs::create_dir_all(cache).and_then(|()| open())) else {
        return Lease { lock: None };
    };
    // Where the file system has no locks, only the ages in the policy protect what is in use.
    if is_due(&stamp) && !matches!(stamp.try_lock(), Err(TryLockError::WouldBlock)) {
        trim::trim(cache);
        let _ = stamp.set_len(1).and_then(|()| stamp.set_modified(SystemTime::now()));
        let _ = stamp.unlock();
    }
    let _ = stamp.lock_shared();
    Lease { lock: Some(stamp) }
}

fn is_due(stamp: &File) -> bool {
    let Ok(state) = stamp.metadata() else { return false };
    let since = state.modified().ok().and_then(|time| time.elapsed().ok());
    state.len() == 0 || since.is_none_or(|since| since > DAY)
}

/// Notes that the entry `folder` is in use, if it exists.
pub fn mark_used(folder: &Path) {
    let _ = File::create(folder.join(USED)).and_then(|file| file.set_modified(SystemTime::now()));
}

/// The record that [`save`] left in `file`. One that is missing or of another version gives `None`.
pub fn load<T: DeserializeOwned>(file: &Path) -> Option<T> {
    serde_json::from_str(&fs::read_to_string(file).ok()?).ok()
}

/// Saves a record if it can. Without it the next run is slower, and no less right.
pub fn save(file: &Path, record: &impl Serialize) {
    let _ = serde_json::to_vec(record).map(|json| files::write_atomic(file, &json));
}

#[cfg(test)]
mod tests;
