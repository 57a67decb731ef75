//! Removes what the policy does not keep. What cannot be removed is tried again the next time.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::{DirEntry, WalkDir};

use super::USED;
use super::policy::{Entries, OBSOLETE, RECENT, RULES, Rule, SCRATCH_LIFE};
use crate::sort;

pub fn trim(cache: &Path) {
    for rule in RULES.iter().chain([&OBSOLETE]) {
        apply(rule, cache);
    }
    let _ = fs::remove_dir(cache.join(OBSOLETE.folder));
}

fn apply(rule: &Rule, cache: &Path) {
    let folder = cache.join(rule.folder);
    let listing = WalkDir::new(&folder).min_depth(1).max_depth(1).into_iter().flatten();
    let paths: Vec<PathBuf> = listing.map(DirEntry::into_path).collect();

    let mut entries = Vec::new();
    for path in &paths {
        if is_scratch(path) {
            if age(path) > SCRATCH_LIFE {
                remove(path, &folder);
            }
        } else if is_entry(rule.entries, path) {
            entries.push((age(path), path));
        }
    }
    sort::by(&mut entries, Ord::cmp);
    for (rank, (age, path)) in entries.into_iter().enumerate() {
        let lacks_room = || rank >= rule.capacity || is_too_large(rule.entries, path);
        if age >= rule.life || age > RECENT && lacks_room() {
            remove(path, &folder);
        }
    }
}

fn is_entry(entries: Entries, path: &Path) -> bool {
    match entries {
        Entries::Hashed(digits) => {
            let name = name_of(path);
            let hash = name.split(['.', '-']).next().unwrap_or(name);
            hash.len() >= digits && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
        }
        Entries::CargoTarget(_) => {
            // Earlier releases left no mark in it, but did leave a record beside it.
            let mut beside = fs::read_dir(path.with_file_name("")).into_iter().flatten().flatten();
            name_of(path) == "target"
                && (path.join(USED).is_file()
                    || beside.any(|project| project.path().join("built.json").is_file()))
        }
    }
}

/// Whether it has the kind of name that the crate `tempfile` gives: `.tmpA1b2C3`.
fn is_scratch(path: &Path) -> bool {
    let random = name_of(path).strip_prefix(".tmp").unwrap_or("");
    random.len() == 6 && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn is_too_large(entries: Entries, path: &Path) -> bool {
    let Entries::CargoTarget(limit) = entries else { return false };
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
