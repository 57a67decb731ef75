//! Tells a fault of the solution from a fault of the command or the set-up, and says where it lies.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Error;
use serde::{Serialize, Serializer};

use crate::base::files;

/// Whose fault an error is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blame {
    /// It does not parse, does not compile, or is too large: exit status 1, and the verdict `CE`.
    Solution,
    /// The command, a helper program or the machine: exit status 2.
    Setup,
}

/// An error with its blame and its places. Any other error is the set-up's, and has no place.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub blame: Blame,
    pub message: String,
    pub diagnostics: Vec<Diagnostic>,
}

impl Fault {
    pub fn in_solution(message: impl Into<String>) -> Self {
        Fault { blame: Blame::Solution, message: message.into(), diagnostics: Vec::new() }
    }

    pub fn in_setup(message: impl Into<String>) -> Self {
        Fault { blame: Blame::Setup, message: message.into(), diagnostics: Vec::new() }
    }

    pub fn at(self, diagnostics: impl Into<Vec<Diagnostic>>) -> Self {
        Fault { diagnostics: diagnostics.into(), ..self }
    }

    /// Any error as a fault. Its message includes the context that was added on the way.
    pub fn of(error: &Error) -> Self {
        match error.downcast_ref::<Fault>() {
            Some(inner) => Fault { message: message(error), ..inner.clone() },
            None => Fault::in_setup(message(error)),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

/// The error and its causes, for a person to read.
pub fn message(error: &Error) -> String {
    format!("{error:#}").trim_end().to_owned()
}

pub fn blames_solution(error: &Error) -> bool {
    Fault::of(error).blame == Blame::Solution
}

/// What an editor can mark in one of the user's files. Lines and characters count from 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Diagnostic {
    pub level: Level,
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
    pub message: String,
    pub hints: Vec<CompilerHint>,
}

/// A note or a help of the compiler's.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct CompilerHint {
    pub level: HintLevel,
    #[serde(flatten)]
    pub position: Option<Position>,
    pub message: String,
    /// Alternatives, each of which may change several lines.
    pub suggestions: Vec<Vec<ChangedLine>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum HintLevel {
    Note,
    Help,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ChangedLine {
    #[serde(flatten)]
    pub position: Option<Position>,
    /// The line as it would read, or only what is new in it.
    pub code: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Position {
    #[serde(serialize_with = "as_shown")]
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
}

fn as_shown<S: Serializer>(file: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&files::shown(file))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", files::shown(&self.file), self.line, self.column)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Level {
    Error,
    Warning,
}

impl Diagnostic {
    pub fn error(file: impl Into<PathBuf>, (line, column): (usize, usize), message: &str) -> Self {
        let message = message.to_owned();
        Diagnostic {
            level: Level::Error,
            file: file.into(),
            line,
            column,
            message,
            hints: Vec::new(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Diagnostic { file, line, column, message, .. } = self;
        write!(f, "{}:{line}:{column}: {message}", files::shown(file))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn context_changes_the_message_and_neither_the_blame_nor_the_places() {
        let fault =
            Fault::in_solution("a.rs:3:9: no").at([Diagnostic::error("a.rs", (3, 9), "no")]);
        let error = Error::new(fault.clone()).context("p");
        assert_eq!(Fault::of(&error), Fault { message: "p: a.rs:3:9: no".into(), ..fault });
        assert_eq!(Fault::of(&anyhow::anyhow!("gone")), Fault::in_setup("gone"));
    }
}
