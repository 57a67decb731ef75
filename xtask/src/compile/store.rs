//! A folder of results, each made once and whole, however many processes want it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use crate::files;

/// Past this many entries, those not used lately are removed.
const CAPACITY: usize = 400;
const LATELY: Duration = Duration::from_secs(12 * 60 * 60);
/// Its time is that of the entry's last use.
const USED: &str = "used";

/// The folder for `key`, and whether `fill` had to make it.
pub fn entry(
    store: &Path,
    key: &str,
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<(PathBuf, bool)> {
    let folder = store.join(key);
    if let Ok(used) = File::options().write(true).open(folder.join(USED)) {
        let _ = used.set_modified(SystemTime::now());
        return Ok((folder, false));
    }
    let unwritable =
        || format!("cannot write in {}; set LADLE_CACHE to another folder", files::shown(store));
    let draft = fs::create_dir_all(store)
        .and_then(|()| tempfile::tempdir_in(store))
        .with_context(unwritable)?;
    fill(draft.path())?;
    File::create(draft.path().join(USED)).with_context(unwritable)?;
    // Another process may have made the same entry meanwhile. A cleaner may have left half of one.
    if fs::rename(draft.path(), &folder).is_err() && !folder.join(USED).exists() {
        let _ = fs::remove_dir_all(&folder);
        fs::rename(draft.path(), &folder).with_context(unwritable)?;
    }
    evict(store);
    Ok((folder, true))
}

fn evict(store: &Path) {
    let entries: Vec<PathBuf> =
        fs::read_dir(store).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    if entries.len() <= CAPACITY {
        return;
    }
    let age = |folder: &Path| {
        fs::metadata(folder.join(USED))
            .or_else(|_| fs::metadata(folder))
            .ok()?
            .modified()
            .ok()?
            .elapsed()
            .ok()
    };
    for folder in entries.iter().filter(|folder| age(folder).is_some_and(|age| age > LATELY)) {
        let _ = fs::remove_file(folder.join(USED));
        let _ = fs::remove_dir_all(folder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn make(store: &Path, key: &str) -> bool {
        entry(store, key, |folder| Ok(fs::write(folder.join("result"), key)?)).unwrap().1
    }

    fn set_last_use(store: &Path, key: &str, ago: Duration) {
        let used = File::options().write(true).open(store.join(key).join(USED)).unwrap();
        used.set_modified(SystemTime::now() - ago).unwrap();
    }

    #[test]
    fn a_full_store_loses_only_what_was_not_used_lately() {
        let store = tempfile::tempdir().unwrap();
        let store = store.path();
        for key in ["old", "used again"] {
            assert!(make(store, key));
            set_last_use(store, key, 2 * LATELY);
        }
        assert!(!make(store, "used again"));
        (2..CAPACITY).for_each(|number| assert!(make(store, &number.to_string())));
        assert!(store.join("old").exists(), "the store is not past its capacity yet");

        assert!(make(store, "one too many"));
        assert!(!store.join("old").exists());
        assert_eq!(fs::read_dir(store).unwrap().count(), CAPACITY);
        assert!(!make(store, "used again") && make(store, "old"));
    }

    #[test]
    fn half_an_entry_is_made_again_and_a_failure_leaves_none() {
        let store = tempfile::tempdir().unwrap();
        let store = store.path();
        assert!(entry(store, "key", |_| anyhow::bail!("no")).is_err());
        assert_eq!(fs::read_dir(store).unwrap().count(), 0);
        files::write_new(&store.join("key/result"), b"half").unwrap();
        assert!(make(store, "key"));
        assert_eq!(fs::read(store.join("key/result")).unwrap(), b"key");
    }
}
