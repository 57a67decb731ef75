//! Remembers which saved cases may be invalid, so that a failure on one can say so.

use std::path::PathBuf;

use anyhow::Result;

use crate::base::files;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, case_text};

const HEADER: &str =
    "# Digests of inputs from a generator that is not your work, which no validator has passed.";

/// A hidden file in the case folder, with the digest of an input on each line. So a case keeps its
/// mark when it is renamed, and loses it when it is edited.
pub struct UnvalidatedCases(PathBuf);

impl UnvalidatedCases {
    pub fn of(problem: &Problem) -> Self {
        UnvalidatedCases(problem.cases.join(".unvalidated"))
    }

    /// A mark only adds a hint, so a file that cannot be read has none.
    fn digests(&self) -> Vec<String> {
        let text = files::read_text(&self.0).unwrap_or_default();
        let lines = text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'));
        lines.map(str::to_owned).collect()
    }

    pub fn has(&self, case: &Case) -> bool {
        let digests = self.digests();
        !digests.is_empty() && case_text::digest(&case.input).is_ok_and(|it| digests.contains(&it))
    }

    pub fn set(&self, case: &Case, may_be_invalid: bool) -> Result<()> {
        if self.has(case) == may_be_invalid {
            return Ok(());
        }
        let (mut digests, digest) = (self.digests(), case_text::digest(&case.input)?);
        digests.retain(|known| *known != digest);
        digests.extend(may_be_invalid.then_some(digest));
        if digests.is_empty() {
            return Ok(std::fs::remove_file(&self.0)?);
        }
        files::write_atomic(&self.0, format!("{HEADER}\n{}\n", digests.join("\n")).as_bytes())
    }
}
