//! Moves to the saved folder what the releases up to cfa4b89 kept in the cache.
//!
//! A file leaves the cache only once its copy is whole, and no copy replaces another file. So a
//! run that is killed loses nothing, and the next one goes on from there.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::receipt::receipt;
use super::{OUTPUTS, REPLACED, SCORES, SUBMISSIONS, Saved, WRITTEN, copy_beside};
use crate::base::files;

const FOLDERS: [&str; 4] = [SUBMISSIONS, REPLACED, OUTPUTS, WRITTEN];

/// The lock by which two ladles take turns. It is empty until a migration has ended.
const STAMP: &str = "ladle-migrated";

/// Where the files have gone that may hold the user's own work.
#[derive(Debug, PartialEq)]
pub struct Rescued {
    pub count: usize,
    pub folder: PathBuf,
}

struct CacheMigration<'a> {
    cache: &'a Path,
    /// `LADLE_CACHE` names the cache, so the user may have files of their own in it.
    is_chosen: bool,
    to: Saved,
}

/// With nothing to move, this only looks for four folders.
pub fn run(cache: &Path, is_chosen: bool, saved: &Saved) -> Result<Option<Rescued>> {
    if !FOLDERS.iter().any(|name| cache.join(name).exists()) {
        return Ok(None);
    }
    // A cache outside the workspace may serve others too, and nothing says whose a file is.
    let is_inside = saved.root.as_ref().is_some_and(|root| files::tidied(cache).starts_with(root));
    let to = if is_inside { saved.clone() } else { Saved::at(saved.users.clone()) };
    let migration = CacheMigration { cache, is_chosen, to };
    let count = migration.run().with_context(|| {
        let (cache, folder) = (files::shown(cache), files::shown(&migration.to.folder));
        format!("keep {cache} for now, as its bundles and scores cannot be moved to {folder}")
    })?;
    Ok((count > 0).then_some(Rescued { count, folder: migration.to.folder }))
}

impl CacheMigration<'_> {
    fn run(&self) -> Result<usize> {
        let stamp = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.cache.join(STAMP))?;
        // Where the file system has no locks, the second ladle at worst fails on a missing file.
        let _ = stamp.lock();
        let is_first = stamp.metadata()?.len() == 0;
        let count = self.submissions(is_first)? + self.replaced()?;
        self.outputs()?;
        // They go last, since they tell which of the submissions are ladle's.
        self.receipts()?;
        if !self.is_chosen {
            // A run that was killed may have left them, and each later one would look inside.
            FOLDERS.iter().for_each(|name| remove_empty_folders(&self.cache.join(name)));
        }
        stamp.set_len(1)?;
        Ok(count)
    }

    /// Gives how many are not known to be as ladle wrote them.
    fn submissions(&self, is_first: bool) -> Result<usize> {
        if self.is_chosen && !is_first && !self.cache.join(WRITTEN).exists() {
            return Ok(0);
        }
        let mut count = 0;
        for file in files_below(&self.cache.join(SUBMISSIONS))? {
            let written = fs::read_to_string(receipt(self.cache, &dunce::canonicalize(&file)?));
            if let Ok(fingerprint) = written {
                let copy = self.copy(&file)?;
                self.to.save_receipt(&copy, &fingerprint)?;
                count += usize::from(self.to.is_unchanged(&copy) != Some(true));
                self.remove(&file)?;
            } else if !self.is_chosen {
                self.take(&file)?;
                count += 1;
            } else if is_first && files::is_rust(&file) {
                // 68f111a left no receipts, so this may be its bundle or a file of the user's.
                self.copy(&file)?;
                count += 1;
            }
        }
        Ok(count)
    }

    fn replaced(&self) -> Result<usize> {
        let backups = self.entries(REPLACED, |path| is_hashed(path, 8))?;
        backups.iter().try_for_each(|file| self.take(file))?;
        Ok(backups.len())
    }

    fn outputs(&self) -> Result<()> {
        let mut outputs = self.entries(OUTPUTS, |path| path.join(SCORES).is_file())?;
        // The scores go last, since they mark their folder as ladle's.
        outputs.sort_by_key(|file| file.ends_with(SCORES));
        outputs.iter().try_for_each(|file| self.take(file))
    }

    fn receipts(&self) -> Result<()> {
        for file in self.entries(WRITTEN, |path| is_hashed(path, 32))? {
            self.to.create()?;
            files::copy_atomic(&file, &self.new_place(&file)?)?;
            self.remove(&file)?;
        }
        Ok(())
    }

    /// The files of those entries of `folder` that are ladle's.
    fn entries(&self, folder: &str, looks_own: fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
        let folder = self.cache.join(folder);
        if !self.is_chosen || !folder.is_dir() {
            return files_below(&folder);
        }
        let mut found = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if looks_own(&path) {
                found.extend(files_below(&path)?);
            }
        }
        Ok(found)
    }

    fn new_place(&self, file: &Path) -> Result<PathBuf> {
        Ok(self.to.folder.join(file.strip_prefix(self.cache)?))
    }

    fn take(&self, file: &Path) -> Result<()> {
        self.copy(file)?;
        self.remove(file)
    }

    fn copy(&self, file: &Path) -> Result<PathBuf> {
        self.to.create()?;
        copy_beside(file, &self.new_place(file)?)
    }

    /// Removes a file, and the folders of the cache that this leaves empty.
    fn remove(&self, file: &Path) -> Result<()> {
        // A link, or `LADLE_CACHE`, can make the two places one.
        if same_file::is_same_file(file, self.new_place(file)?).unwrap_or(false) {
            return Ok(());
        }
        fs::remove_file(file).with_context(|| format!("cannot remove {}", files::shown(file)))?;
        for folder in file.ancestors().skip(1).take_while(|folder| *folder != self.cache) {
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }
}

/// The files at or below `path`. What a link leads to is not in the cache, and is left out.
fn files_below(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    let walk = WalkDir::new(path).follow_root_links(false).into_iter();
    let entries: Vec<DirEntry> = walk.collect::<Result<_, _>>()?;
    Ok(entries.into_iter().filter(|it| it.file_type().is_file()).map(DirEntry::into_path).collect())
}

fn remove_empty_folders(path: &Path) {
    for entry in WalkDir::new(path).follow_root_links(false).contents_first(true) {
        if let Some(folder) = entry.ok().filter(|it| it.file_type().is_dir()) {
            let _ = fs::remove_dir(folder.path());
        }
    }
}

fn is_hashed(path: &Path, digits: usize) -> bool {
    let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
    stem.len() == digits && stem.iter().all(u8::is_ascii_hexdigit)
}
