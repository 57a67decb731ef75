//! Remembers what ladle wrote to a file, which tells that file from one of the user's.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files;

/// Notes that `file` holds `text`. Without the note, ladle only takes the file for the user's.
pub fn save(cache: &Path, file: &Path, text: &str) {
    if let Some(receipt) = path(cache, file).filter(|_| file.is_file()) {
        let _ = files::write_atomic(&receipt, files::fingerprint([text]).as_bytes());
    }
}

/// Whether `file` is as ladle last wrote it. `None` if ladle is not known to have written it.
pub fn is_unchanged(cache: &Path, file: &Path) -> Option<bool> {
    let written = fs::read_to_string(path(cache, file)?).ok()?;
    Some(files::read_text(file).is_ok_and(|text| files::fingerprint([text]) == written))
}

fn path(cache: &Path, file: &Path) -> Option<PathBuf> {
    let real = dunce::canonicalize(file).ok()?;
    Some(cache.join("written").join(files::fingerprint([real.as_os_str().as_encoded_bytes()])))
}
