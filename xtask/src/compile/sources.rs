//! Notices a source that is saved while a compiler reads it where it lies.
//!
//! To read the file again afterwards is not enough, since the edit may have been undone by then.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, bail};

use crate::files;

/// A file's contents at one moment. It differs from a later one if the file was saved in between,
/// even with the same contents.
#[derive(Debug, PartialEq)]
pub struct Version {
    touched: Option<SystemTime>,
    /// What a key for the cache is made of.
    pub digest: String,
}

impl Version {
    /// Also gives the contents.
    pub fn read(path: &Path) -> Result<(Self, Vec<u8>)> {
        let touched = last_touched(path);
        let contents = files::read_bytes(path)?;
        Ok((Version { touched, digest: files::fingerprint([&contents]) }, contents))
    }

    /// `None` for a file that cannot be read.
    pub fn of(path: &Path) -> Option<Self> {
        Some(Self::read(path).ok()?.0)
    }
}

/// When the file was last written or replaced.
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

/// The error of a build whose sources were saved meanwhile. Neither its result nor its messages
/// belong to any one version of them.
#[derive(Debug)]
pub struct SavedMeanwhile;

impl std::fmt::Display for SavedMeanwhile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a source was saved each time that it was being compiled; try again")
    }
}

/// Gives what `compile` gives, or [`SavedMeanwhile`] if `look` no longer finds what it did `before`.
pub fn guarded<S: PartialEq, T>(
    before: &S,
    compile: impl FnOnce() -> Result<T>,
    look: impl FnOnce() -> S,
) -> Result<T> {
    let compiled = compile();
    if look() != *before {
        bail!(SavedMeanwhile);
    }
    compiled
}

/// Runs `build` again, up to twice, if it fails with [`SavedMeanwhile`].
pub fn retried<T>(mut build: impl FnMut() -> Result<T>) -> Result<T> {
    for _ in 0..2 {
        match build() {
            Err(error) if error.is::<SavedMeanwhile>() => {}
            result => return result,
        }
    }
    build()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_errors_of_a_half_saved_source_are_not_reported_and_retries_end() {
        let mut builds = 0;
        let built = retried::<()>(|| {
            builds += 1;
            guarded(&"old", || bail!("a syntax error"), || "new")
        });
        assert!(built.unwrap_err().is::<SavedMeanwhile>());
        assert_eq!(builds, 3);
        let unchanged = retried::<()>(|| guarded(&"old", || bail!("a syntax error"), || "old"));
        assert_eq!(unchanged.unwrap_err().to_string(), "a syntax error");
    }
}
