//! Tells a fault of the solution from a fault of the command or the set-up, and says where it lies.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Error;
use serde::{Serialize, Serializer};

use crate::files;

/// An error that is the solution's own: it does not parse, does not compile, or is too large.
///
/// It gives exit status 1 and the verdict `CE`. Every other error gives status 2.
#[derive(Debug)]
pub struct Rejected(pub String);

impl Rejected {
    /// Whether the solution is to blame for `error`, under whatever context was added to it.
    pub fn caused(error: &Error) -> bool {
        error.downcast_ref::<Self>().is_some()
    }
}

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}

/// What an editor can mark in one of the user's files. Lines and characters count from 1.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Diagnostic {
    pub level: Level,
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
    pub message: String,
    pub hints: Vec<Hint>,
}

/// A note or a help of the compiler's.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Hint {
    pub level: HintLevel,
    #[serde(flatten)]
    pub position: Option<Position>,
    pub message: String,
    /// Alternatives, each of which may change several lines.
    pub suggestions: Vec<Vec<ChangedLine>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum HintLevel {
    Note,
    Help,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct ChangedLine {
    #[serde(flatten)]
    pub position: Option<Position>,
    /// The line as it would read, or only what is new in it.
    pub code: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Position {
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
pub(crate) enum Level {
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

/// The innermost cause of an error that has places. [`message`] leaves it out.
#[derive(Debug)]
struct Diagnostics(Vec<Diagnostic>);

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&crate::text::counted(self.0.len(), "diagnostic"))
    }
}

impl std::error::Error for Diagnostics {}

/// An error that reads as `report`, and from which [`diagnostics`] gets these back.
pub(crate) fn with_diagnostics<R>(report: R, diagnostics: Vec<Diagnostic>) -> Error
where
    R: fmt::Display + fmt::Debug + Send + Sync + 'static,
{
    if diagnostics.is_empty() {
        return Error::msg(report);
    }
    Error::new(Diagnostics(diagnostics)).context(report)
}

pub(crate) fn diagnostics(error: &Error) -> Vec<Diagnostic> {
    error.downcast_ref().map(|Diagnostics(all)| all.clone()).unwrap_or_default()
}

/// The error and its causes, for a person to read. Use it in place of `{error:#}`.
pub(crate) fn message(error: &Error) -> String {
    let causes = error.chain().filter(|cause| !cause.is::<Diagnostics>());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ").trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diagnostics_change_neither_the_blame_nor_the_message() {
        let marks = vec![Diagnostic::error("a.rs", (3, 9), "no")];
        let error = with_diagnostics(Rejected("a.rs:3:9: no".into()), marks.clone()).context("p");
        assert!(Rejected::caused(&error));
        assert_eq!(message(&error), "p: a.rs:3:9: no");
        assert_eq!(diagnostics(&error), marks);
        assert!(Rejected::caused(&with_diagnostics(Rejected("large".into()), Vec::new())));
    }
}
