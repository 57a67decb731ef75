//! Keeps the samples of an interactive problem apart from its cases.
//!
//! Such a sample shows a dialogue, whereas an interactor's case holds what the judge knows.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::draft::Sample;
use super::samples;
use crate::base::files;
use crate::base::text::counted;
use crate::workspace::cases;

/// Where they are kept, for the problem in `folder`.
pub fn folder_in(folder: &Path) -> PathBuf {
    folder.join("transcripts")
}

/// Moves out the `cases` that are these very `samples`, and says so.
pub fn set_aside_twins(cases: &Path, samples: &[Sample], folder: &Path) -> Result<Option<String>> {
    let mut twins = cases::find(cases)?.cases;
    twins.retain(|case| samples.iter().any(|sample| samples::is_same(case, sample)));
    let Some(first) = twins.first() else { return Ok(None) };
    let transcripts = &folder_in(folder);
    for case in &twins {
        let answer = case.answer.as_deref().map(files::read_bytes).transpose()?;
        cases::save(transcripts, "", &files::read_bytes(&case.input)?, answer.as_deref())?;
        for file in [&case.input].into_iter().chain(&case.answer) {
            fs::remove_file(file).with_context(|| format!("cannot move {}", files::shown(file)))?;
        }
    }
    Ok(Some(format!(
        "moved {} from {} to {}, since a sample is a dialogue and no case for an interactor",
        counted(twins.len(), "sample"),
        files::shown(first.input.parent().unwrap_or(&first.input)),
        files::shown(transcripts)
    )))
}
