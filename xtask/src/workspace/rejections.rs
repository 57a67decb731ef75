//! The outputs that a site has rejected, which are kept in the problem's case folder.
//!
//! Each holds its input, so it does not follow a case's name, and lapses when the case is edited.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use super::{Problem, cases};
use crate::base::files;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    pub input: String,
    pub output: String,
    /// The site did not show the output. It is what the rejected code gives on this machine.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reproduced: bool,
}

pub fn file(problem: &Problem) -> PathBuf {
    problem.cases.join(cases::REJECTIONS)
}

pub fn read(problem: &Problem) -> Result<Vec<Rejection>> {
    let text = text(problem)?;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let parse = |(line, number): (&str, usize)| {
        serde_json::from_str(line).map_err(|_| {
            anyhow!(
                "{}:{number}: expected a JSON object with the strings `input` and `output`; \
                 mend the line, or delete it",
                files::shown(&file(problem))
            )
        })
    };
    lines.map(parse).collect()
}

/// Adds it, unless it is there.
pub fn add(problem: &Problem, rejection: &Rejection) -> Result<()> {
    if read(problem)?.contains(rejection) {
        return Ok(());
    }
    let (old, line) = (text(problem)?, serde_json::to_string(rejection)?);
    let gap = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
    files::write_atomic(&file(problem), format!("{old}{gap}{line}\n").as_bytes())
}

fn text(problem: &Problem) -> Result<String> {
    let file = file(problem);
    if file.exists() { files::read_text(&file) } else { Ok(String::new()) }
}
