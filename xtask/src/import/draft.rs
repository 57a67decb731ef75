//! A problem on its way into the workspace.

use anyhow::{Context, Result, bail, ensure};

use super::starter::{MultiTestSign, Starter};
use crate::base::settings::Settings;

/// All that is known of a problem before it has a folder.
#[derive(Debug, Clone, Default)]
pub struct ProblemDraft {
    /// Every key that is set goes into `problem.toml`.
    pub settings: Settings,
    pub samples: Vec<Sample>,
    /// The site runs the solution in a way of its own, so a sample is no input and answer.
    pub is_unusual: bool,
    /// The starter code that the site gives, where it takes a function or a class.
    pub code: Option<String>,
    /// The text of `constraints.txt`, for a generator to be written from.
    pub constraints: Option<String>,
    /// The starter that the user has asked for.
    pub starter: Option<Starter>,
    /// What shows that its input starts with a count of tests.
    pub multi_test: Option<MultiTestSign>,
    /// The contest, which names the folder of a problem that has no address.
    pub group: Option<String>,
    /// What the user should know about the import.
    pub notes: Vec<String>,
    /// What the page should have given and did not, each with the way out.
    pub gaps: Vec<String>,
    /// A sentence that seems to allow an error, from which no tolerance could be read.
    pub unread_tolerance: Option<String>,
    /// Notes that are true only if the import gets to set the key that each goes with.
    pub key_notes: Vec<(&'static str, &'static str)>,
}

/// A case from the statement.
#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

impl Sample {
    /// One that the user has typed or pasted.
    pub fn typed(input: String, answer: Option<String>) -> Result<Self> {
        ensure!(
            !input.trim().is_empty() || answer.is_some(),
            "the input is empty; nothing was added"
        );
        Ok(Sample { input: ended(input), answer: answer.map(ended) })
    }

    /// As [`Self::typed`], from a text that holds the input, the line `mark` and the answer.
    pub fn split(text: &str, mark: &str) -> Result<Self> {
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let mut marks = (0..lines.len()).filter(|&at| lines[at].trim_end() == mark);
        let at =
            marks.next().with_context(|| format!("no line is `{mark}`, to split the text at"))?;
        if let Some(second) = marks.next() {
            bail!("lines {} and {} are both `{mark}`; choose another --split", at + 1, second + 1);
        }
        Self::typed(lines[..at].concat(), Some(lines[at + 1..].concat()))
    }
}

/// Sites end the last line too, but a selection on their pages leaves that out.
fn ended(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}
