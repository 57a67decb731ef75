//! Where the `ladle` under test keeps its cache and its data.
//!
//! The tests share one folder, so a program that many of them use is compiled once. Each build of
//! the binary gets a new folder, so nothing that an older build has cached can hide a fault.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::UNIX_EPOCH;

/// The folder for this build of `ladle`. The first call removes those of other builds.
pub fn folder_of(ladle: &Path) -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let built = fs::metadata(ladle).unwrap().modified().unwrap();
        let name = built.duration_since(UNIX_EPOCH).unwrap().as_millis().to_string();
        let parent = ladle.with_file_name("ladle-tests");
        for entry in fs::read_dir(&parent).into_iter().flatten().flatten() {
            if entry.file_name() != *name {
                // Windows keeps a folder that is in use. A later run tries again.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        parent.join(name)
    })
}
