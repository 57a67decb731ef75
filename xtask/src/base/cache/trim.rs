//! Removes what the policy does not keep. What cannot be removed is tried again the next time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

use super::policy::{Naming, RECENT, RULES, Retention, SCRATCH_LIFE};
use crate::base::sort;

/// A file inside an entry that is a folder. Its time is that of the entry's last use.
pub const USED: &str = "used";

/// Notes that the entry `folder` is in use, if it exists.
pub fn mark_used(folder: &Path) {
    let _ = File::create(folder.join(USED)).and_then(|file| file.set_modified(SystemTime::now()));
}

pub fn trim(cache: &Path) {
    for rule in &RULES {
        apply(rule, cache);
    }
}

fn apply(rule: &Retention, cache: &Path) {
    let folder = rule.folder.path(cache);
    let listing = WalkDir::new(&folder).min_depth(1).max_depth(1).into_iter().flatten();
    let paths: Vec<PathBuf> = listing.map(DirEntry::into_path).collect();

    let mut entries = Vec::new();
    for path in &paths {
        if is_scratch(path) {
            if age(path) > SCRATCH_LIFE {
                remove(path, &folder);
            }
        } else if is_entry(rule.naming, path) {
            entries.push((age(path), path));
        }
    }
    sort::by(&mut entries, Ord::cmp);
    for (rank, (age, path)) in entries.into_iter().enumerate() {
        let lacks_room = || rank >= rule.capacity || is_too_large(rule.naming, path);
        if age >= rule.life || age > RECENT && lacks_room() {
            remove(path, &folder);
        }
    }
}

fn is_entry(naming: Naming, path: &Path) -> bool {
    match naming {
        Naming::Hashed(digits) => {
            let name = name_of(path);
            let hash = name.split(['.', '-']).next().unwrap_or(name);
            hash.len() >= digits && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
        }
        Naming::CargoTarget(_) => name_of(path) == "target" && path.join(USED).is_file(),
    }
}

/// Whether it has the kind of name that the crate `tempfile` gives: `.tmpA1b2C3`.
fn is_scratch(path: &Path) -> bool {
    let random = name_of(path).strip_prefix(".tmp").unwrap_or("");
    random.len() == 6 && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn is_too_large(naming: Naming, path: &Path) -> bool {
    let Naming::CargoTarget(limit) = naming else { return false };
    let files = WalkDir::new(path).into_iter().flatten().flat_map(|file| file.metadata());
    files.map(|file| file.len()).sum::<u64>() > limit
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or("")
}

/// The time since it was last used. A time in the future counts as now.
fn age(path: &Path) -> Duration {
    let candidates = [path.join(USED), path.to_owned()];
    let modified = candidates.iter().find_map(|it| fs::symlink_metadata(it).ok()?.modified().ok());
    modified.and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

/// Removes an entry of `folder`.
fn remove(path: &Path, folder: &Path) {
    if !path.is_dir() {
        let _ = fs::remove_file(path);
    } else if let Ok(scratch) = tempfile::tempdir_in(folder) {
        // It is moved away first, so that a run that is killed here leaves no half of an entry.
        let _ = fs::rename(path, scratch.path().join("removed"));
    }
}
