//! Keeps the samples of an interactive problem apart from its cases.
//!
//! Such a sample shows a dialogue, whereas an interactor's case holds what the judge knows.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::draft::Sample;
use super::samples;
use crate::files;
use crate::settings::Settings;
use crate::text::counted;
use crate::workspace::Problem;
use crate::workspace::cases::{self, Case};

/// An import writes `problem.toml` right after the samples. A copy of the workspace may write them
/// in either order, this far apart.
const SAME_MOMENT: Duration = Duration::from_secs(2);

/// Where they are kept, for the problem in `folder`.
pub fn folder_in(folder: &Path) -> PathBuf {
    folder.join("transcripts")
}

/// Moves out the `cases` that are these very `samples`, and says so.
pub fn set_aside_twins(cases: &Path, samples: &[Sample], folder: &Path) -> Result<Option<String>> {
    let mut twins = cases::find(cases)?.cases;
    twins.retain(|case| samples.iter().any(|sample| samples::is_same(case, sample)));
    set_aside(&twins, &folder_in(folder))
}

/// Moves out the cases that an import saved for a problem that now gets its first interactor. Gives
/// what the user should know.
pub fn set_aside_imported(problem: &Problem) -> Result<Vec<String>> {
    let transcripts = folder_in(&problem.folder);
    if problem.settings.title.is_none() || transcripts.exists() {
        return Ok(Vec::new());
    }
    let written = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let imported = written(&problem.folder.join(Settings::FILE)).map(|time| time + SAME_MOMENT);
    let mut numbered = problem.find_cases()?.cases;
    numbered.retain(|case| {
        let own_answer = problem.cases.join(format!("{}.out", case.name));
        case.name.parse::<u32>().is_ok() && case.answer == Some(own_answer)
    });
    let (untouched, edited): (Vec<_>, Vec<_>) =
        numbered.into_iter().partition(|case| written(&case.input) <= imported);
    let doubt = |case: &Case| {
        format!(
            "{} stays a case; if it is a sample's dialogue, write in it what the judge knows",
            files::shown(&case.input)
        )
    };
    Ok(set_aside(&untouched, &transcripts)?.into_iter().chain(edited.iter().map(doubt)).collect())
}

fn set_aside(cases: &[Case], transcripts: &Path) -> Result<Option<String>> {
    let Some(first) = cases.first() else { return Ok(None) };
    for case in cases {
        let answer = case.answer.as_deref().map(files::read_bytes).transpose()?;
        cases::save(transcripts, "", &files::read_bytes(&case.input)?, answer.as_deref())?;
        for file in [&case.input].into_iter().chain(&case.answer) {
            fs::remove_file(file).with_context(|| format!("cannot move {}", files::shown(file)))?;
        }
    }
    Ok(Some(format!(
        "moved {} from {} to {}, since a sample is a dialogue and no case for an interactor",
        counted(cases.len(), "sample"),
        files::shown(first.input.parent().unwrap_or(&first.input)),
        files::shown(transcripts)
    )))
}
