//! Keeps trimming away from a ladle that is at work.
//!
//! A [`Lease`] is a shared lock on one file. Trimming needs that lock to itself.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::SystemTime;

use super::policy::DAY;
use super::trim;

/// Its time is that of the last trimming. It is empty until the first.
pub const LOCK_FILE: &str = "ladle-trimmed";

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
        options.read(true).write(true).create(true).truncate(false).open(cache.join(LOCK_FILE))
    };
    let Ok(file) = open().or_else(|_| fs::create_dir_all(cache).and_then(|()| open())) else {
        return Lease { lock: None };
    };
    // Where the file system has no locks, only the ages in the policy protect what is in use.
    if is_due(&file) && !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        trim::trim(cache);
        let _ = file.set_len(1).and_then(|()| file.set_modified(SystemTime::now()));
        let _ = file.unlock();
    }
    let _ = file.lock_shared();
    Lease { lock: Some(file) }
}

fn is_due(file: &File) -> bool {
    let Ok(state) = file.metadata() else { return false };
    let since = state.modified().ok().and_then(|time| time.elapsed().ok());
    state.len() == 0 || since.is_none_or(|since| since > DAY)
}
