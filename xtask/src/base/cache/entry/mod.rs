//! The one way to look a result up in the cache, and to make it if it is not there.

#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::records::{load, save};
use super::trim::USED;
use super::{Folder, Inputs};
use crate::base::process::Schedule;
use crate::base::{files, in_use};

/// How often a folder is filled before ladle gives up on sources that keep changing.
const ATTEMPTS: usize = 3;

/// A place for one result, which is either a [value](Self::value) or a [folder](Self::folder).
///
/// A result is used again only while its [`Inputs`] are as they were, and is not kept if one of
/// them was saved while it was being made. Of the threads that want it, one makes it.
pub struct Entry<'e> {
    cache: &'e Path,
    folder: Folder,
    key: String,
    schedule: &'e Schedule,
}

/// A value, and a digest of the inputs that it was made from.
#[derive(Serialize, Deserialize)]
pub struct Cached<T> {
    pub value: T,
    pub digest: String,
}

impl<'e> Entry<'e> {
    pub fn new(
        cache: &'e Path,
        folder: Folder,
        key: impl IntoIterator<Item = impl AsRef<[u8]>>,
        schedule: &'e Schedule,
    ) -> Self {
        Entry { cache, folder, key: files::fingerprint(key), schedule }
    }

    /// The value that is kept, or else what `make` gives. Only the value need know what it was
    /// made from, as Cargo's answer names the manifests that were read.
    pub fn value<T: Serialize + DeserializeOwned>(
        &self,
        inputs: impl Fn(&T) -> Inputs,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Cached<T>> {
        let file = self.value_file();
        let look_up = || {
            let known: Cached<T> = load(&file)?;
            let now = inputs(&known.value);
            (now.is_complete() && now.digest() == known.digest).then_some(known)
        };
        if let Some(known) = look_up() {
            return Ok(known);
        }
        let _claim = Claim::take(&file, self.schedule)?;
        if let Some(known) = look_up() {
            return Ok(known);
        }
        let started = SystemTime::now();
        let value = make()?;
        let inputs = inputs(&value);
        Ok(self.offer(value, &inputs, started))
    }

    /// Runs a check of what the key stands for, unless it has passed before. A pass is known by the
    /// file's name alone, since a bundle asks about a hundred of them.
    pub fn pass_once(&self, check: impl FnOnce() -> Result<()>) -> Result<()> {
        if !self.value_file().exists() {
            self.value(|()| Inputs::none(), check)?;
        }
        Ok(())
    }

    /// Keeps a value that came of work `started` at that time, if it can be trusted. This is for
    /// work that yields several entries' values at once.
    pub fn offer<T: Serialize>(&self, value: T, inputs: &Inputs, started: SystemTime) -> Cached<T> {
        let made = Cached { value, digest: inputs.digest() };
        // After a cancellation, a step that may fail harmlessly may have failed for that alone.
        let is_sound = !self.schedule.cancellation.is_cancelled();
        if is_sound && inputs.is_complete() && !inputs.may_have_been_saved_since(started) {
            save(&self.value_file(), &made);
        }
        made
    }

    /// Lets a value's life count from now, and not from when it was made.
    pub fn renew_value(&self) {
        let file = File::options().write(true).open(self.value_file());
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }

    /// The folder that `fill` has filled. Each state of the inputs has a folder of its own, so an
    /// edit that is undone finds the earlier one. It appears whole or not at all.
    pub fn folder(
        &self,
        inputs: impl Fn() -> Inputs,
        mut fill: impl FnMut(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let Ok(folder) = self.try_folder::<Infallible>(inputs, |draft| fill(draft).map(Ok))?;
        Ok(folder)
    }

    /// As [`Self::folder`], where `fill` may decline with an `E`. Nothing is kept then.
    pub fn try_folder<E>(
        &self,
        inputs: impl Fn() -> Inputs,
        mut fill: impl FnMut(&Path) -> Result<Result<(), E>>,
    ) -> Result<Result<PathBuf, E>> {
        for _ in 0..ATTEMPTS {
            let before = inputs();
            let folder = self.folder_for(&before);
            if use_if_whole(&folder) {
                return Ok(Ok(folder));
            }
            let times = before.times_touched();
            let _claim = Claim::take(&folder, self.schedule)?;
            if use_if_whole(&folder) {
                return Ok(Ok(folder));
            }
            let draft = self.folder.scratch(self.cache)?;
            let filled = fill(draft.path());
            self.schedule.cancellation.check()?;

            // After a save, neither the result nor the errors belong to any one version.
            let after = inputs();
            if after.digest() != before.digest() || after.times_touched() != times {
                continue;
            }
            if let Err(declined) = filled? {
                return Ok(Err(declined));
            }
            File::create(draft.path().join(USED))
                .map(drop)
                .and_then(|()| in_use::retry(|| publish(draft.path(), &folder)))
                .with_context(|| self.folder.unwritable(self.cache))?;
            return Ok(Ok(folder));
        }
        bail!("a source was saved each time that it was being compiled; try again")
    }

    /// Whether [`Self::folder`] would have nothing to do.
    pub fn has_folder(&self, inputs: &Inputs) -> bool {
        self.folder_for(inputs).join(USED).exists()
    }

    /// Another release may mean something else by the same JSON.
    fn value_file(&self) -> PathBuf {
        self.path([&self.key, env!("CARGO_PKG_VERSION")])
    }

    fn folder_for(&self, inputs: &Inputs) -> PathBuf {
        self.path([&self.key, &inputs.digest()])
    }

    fn path(&self, parts: [&str; 2]) -> PathBuf {
        self.folder.path(self.cache).join(files::fingerprint(parts))
    }
}

/// Notes the use of an entry's folder, unless that is missing or a cleaner has left half of it.
fn use_if_whole(folder: &Path) -> bool {
    let Ok(mark) = File::options().write(true).open(folder.join(USED)) else { return false };
    let _ = mark.set_modified(SystemTime::now());
    true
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
