//! Remembers what ladle wrote to a file, which tells that file from one of the user's.
//!
//! A receipt is named by a fingerprint of the file's path, and holds one of its text.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Saved, WRITTEN};
use crate::base::files;

impl Saved {
    /// Notes that `file` holds `text`. Without the note, ladle only takes the file for the user's.
    pub fn note_written(&self, file: &Path, text: &str) {
        if file.is_file() {
            let _ = self.save_receipt(file, &files::fingerprint([text]));
        }
    }

    /// Whether `file` is as ladle wrote it. `None` if ladle is not known to have written it.
    pub fn is_unchanged(&self, file: &Path) -> Option<bool> {
        let real = dunce::canonicalize(file).ok()?;
        let receipts =
            [self.own_receipt(&real), receipt(&self.folder, &real), receipt(&self.users, &real)];
        let written = Vec::from_iter(receipts.iter().flat_map(fs::read_to_string));
        let is_written = |text| written.contains(&files::fingerprint([text]));
        (!written.is_empty()).then(|| files::read_text(file).is_ok_and(is_written))
    }

    pub(super) fn save_receipt(&self, file: &Path, fingerprint: &str) -> Result<()> {
        self.create()?;
        files::write_atomic(&self.own_receipt(&dunce::canonicalize(file)?), fingerprint.as_bytes())
    }

    /// Within a workspace the path counts from the root, so that the workspace can be moved.
    fn own_receipt(&self, real: &Path) -> PathBuf {
        let inner = self.root.as_ref().and_then(|root| real.strip_prefix(root).ok());
        receipt(&self.folder, inner.unwrap_or(real))
    }
}

/// The receipt for `path` in a saved folder, or in the cache of an earlier release.
pub(super) fn receipt(folder: &Path, path: &Path) -> PathBuf {
    folder.join(WRITTEN).join(files::fingerprint([path.as_os_str().as_encoded_bytes()]))
}
