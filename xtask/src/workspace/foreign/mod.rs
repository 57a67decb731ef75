//! Reads what cargo-compete and CPH have stored about a solution. Their files are never written.

mod compete;
pub mod cph;
mod suite;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::cases::Case;
use super::layout;
use crate::base::settings::Settings;
use crate::base::{cache, files};

pub use compete::CompeteFiles;

/// Empty for a solution that neither tool knows.
#[derive(Debug, Clone, Default)]
pub struct Foreign {
    settings: Settings,
    /// The cases that stand inside the tool's own file.
    inline_cases: Vec<InlineCase>,
    case_files: Vec<Case>,
    pub checker: Option<ForeignChecker>,
    /// The files that it is read from, even those that are missing.
    sources: Vec<PathBuf>,
    warnings: Vec<String>,
}

#[derive(Debug, Clone)]
struct InlineCase {
    name: String,
    input: String,
    answer: Option<String>,
}

/// Both kinds accept by exiting with 0, and reject with any other status.
#[derive(Debug, Clone)]
pub enum ForeignChecker {
    /// CPH's, which is called as `python check.py <input> <output>`.
    Python(PathBuf),
    /// cargo-compete's, which reads `$INPUT`, `$ACTUAL_OUTPUT` and `$EXPECTED_OUTPUT`.
    Bash {
        script: String,
        /// The file that holds the script.
        suite: PathBuf,
        /// Where it runs: the root of the package's Cargo workspace.
        folder: PathBuf,
    },
}

impl Foreign {
    pub fn read(entry: &Path, compete: &CompeteFiles) -> Result<Self> {
        let is_own = entry.ends_with(layout::MAIN) && layout::root_above(entry).is_some();
        if !is_own && let Some(foreign) = compete.stored_about(entry)? {
            return Ok(foreign);
        }
        Ok(cph::read(entry)?.unwrap_or_default())
    }

    /// Sets the keys that `problem.toml` has left out.
    pub fn fill_in(&self, own: &mut Settings) {
        let theirs = self.settings.clone();
        own.title = own.title.take().or(theirs.title);
        own.url = own.url.take().or(theirs.url);
        own.time_limit = own.time_limit.or(theirs.time_limit);
        own.memory_limit = own.memory_limit.or(theirs.memory_limit);
        own.compare = own.compare.or(theirs.compare);
        own.interactive |= theirs.interactive;
        if own.tolerance.or(own.abs_tolerance).or(own.rel_tolerance).is_none() {
            (own.abs_tolerance, own.rel_tolerance) = (theirs.abs_tolerance, theirs.rel_tolerance);
        }
    }

    /// Leaves out the samples, if the problem with these `settings` is interactive. They are
    /// dialogues, and no cases for an interactor.
    pub fn drop_transcripts(&mut self, settings: &Settings) {
        let count = self.inline_cases.len();
        if self.settings.interactive {
            self.inline_cases.clear();
        } else if settings.is_interactive() {
            self.inline_cases.retain(|case| case.answer.is_none());
        }
        if self.inline_cases.len() < count && settings.interactor.is_some() {
            let warning = "the samples that another tool keeps for it are dialogues, so the \
                           interactor does not get them";
            self.warnings.push(warning.to_owned());
        }
    }

    pub fn case_count(&self) -> usize {
        self.inline_cases.len() + self.case_files.len()
    }

    /// What ladle does not take over.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Every file that it rests on, even those that are missing.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let of_cases =
            self.case_files.iter().flat_map(|it| [&it.input].into_iter().chain(&it.answer));
        self.sources.iter().chain(of_cases)
    }

    /// All its cases. A program needs files to read, so the inline ones are copied into `cache`.
    pub fn cases(&self, cache: &Path) -> Result<Vec<Case>> {
        let file = |text: &String, ending: &str| -> Result<PathBuf> {
            let path = cache::Folder::Cases
                .path(cache)
                .join(files::fingerprint([text]))
                .with_extension(ending);
            if !path.is_file() {
                files::write_new(&path, text.as_bytes())?;
            }
            Ok(path)
        };
        let mut cases = Vec::new();
        for InlineCase { name, input, answer } in &self.inline_cases {
            let answer = answer.as_ref().map(|answer| file(answer, "out")).transpose()?;
            cases.push(Case { name: name.clone(), input: file(input, "in")?, answer });
        }
        cases.extend_from_slice(&self.case_files);
        Ok(cases)
    }
}
