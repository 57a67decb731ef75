//! A folder of results, each made once and whole, however many processes want it.

use std::convert::Infallible;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use crate::cache::USED;
use crate::{files, in_use};

/// The folder for `key`, and whether `fill` had to make it.
pub fn entry(
    store: &Path,
    key: &str,
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<(PathBuf, bool)> {
    let Ok(entry) = try_entry::<Infallible>(store, key, |folder| fill(folder).map(Ok))?;
    Ok(entry)
}

/// As [`entry`], where `fill` may decline with an `E`. Nothing is kept then.
pub fn try_entry<E>(
    store: &Path,
    key: &str,
    fill: impl FnOnce(&Path) -> Result<Result<(), E>>,
) -> Result<Result<(PathBuf, bool), E>> {
    let folder = store.join(key);
    if let Ok(used) = File::options().write(true).open(folder.join(USED)) {
        let _ = used.set_modified(SystemTime::now());
        return Ok(Ok((folder, false)));
    }
    let unwritable =
        || format!("cannot write in {}; set LADLE_CACHE to another folder", files::shown(store));
    let draft = fs::create_dir_all(store)
        .and_then(|()| tempfile::tempdir_in(store))
        .with_context(unwritable)?;
    if let Err(declined) = fill(draft.path())? {
        return Ok(Err(declined));
    }
    File::create(draft.path().join(USED)).with_context(unwritable)?;
    in_use::retry(|| publish(draft.path(), &folder)).with_context(unwritable)?;
    Ok(Ok((folder, true)))
}

fn publish(draft: &Path, folder: &Path) -> io::Result<()> {
    match fs::rename(draft, folder) {
        // Another process has made the same entry meanwhile.
        Err(_) if folder.join(USED).exists() => Ok(()),
        // A cleaner has left half of an entry.
        Err(_) if folder.exists() => {
            let _ = fs::remove_dir_all(folder);
            fs::rename(draft, folder)
        }
        result => result,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn make(store: &Path, key: &str) -> bool {
        entry(store, key, |folder| Ok(fs::write(folder.join("result"), key)?)).unwrap().1
    }

    #[test]
    fn an_entry_is_made_once_and_each_use_is_noted() {
        let store = tempfile::tempdir().unwrap();
        assert!(make(store.path(), "key"));
        let used = File::options().write(true).open(store.path().join("key").join(USED)).unwrap();
        used.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert!(!make(store.path(), "key"));
        assert!(used.metadata().unwrap().modified().unwrap() > SystemTime::UNIX_EPOCH);
    }

    #[test]
    fn an_entry_is_made_while_a_virus_scanner_holds_its_program() {
        let store = tempfile::tempdir().unwrap();
        let (folder, _) = entry(store.path(), "key", |draft| {
            let scanned = File::create(draft.join("main.exe"))?;
            std::thread::spawn(move || {
                std::thread::sleep(std::time::Duration::from_millis(200));
                drop(scanned);
            });
            Ok(())
        })
        .unwrap();
        assert!(folder.join("main.exe").is_file());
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
