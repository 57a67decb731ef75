//! Lexes a file, and reports a syntax error with its place and an excerpt.

use std::path::Path;

use anyhow::{Error, Result};

use super::{FileId, Lexed, SyntaxError, on_large_stack};
use crate::base::fault::{Diagnostic, Fault};
use crate::base::{files, text};

/// Gives the text of a file to `parse`, once its nesting is known to be safe for syn.
pub fn parse_with<T: Send>(path: &Path, parse: impl FnOnce(&str) -> Result<T> + Send) -> Result<T> {
    on_large_stack(|| {
        let checked = lex_file(path, &files::read_text(path)?, FileId::ENTRY)?;
        parse(&checked.text)
    })
}

/// The tokens of `source`, which is the text of the file at `path`.
pub fn lex_file(path: &Path, source: &str, id: FileId) -> Result<Lexed> {
    Lexed::of_file(source, id).map_err(|error| error.in_file(path, source))
}

impl SyntaxError {
    /// This error as a fault of the solution, in the file at `path` whose text is `source`.
    pub fn in_file(self, path: &Path, source: &str) -> Error {
        let (line, column) = text::line_and_column(source, self.offset);
        let excerpt = text::excerpt(source, line, column, 1, "");
        let diagnostic = Diagnostic::error(files::tidied(path), (line, column), &self.message);
        Fault::in_solution(format!("{diagnostic}\n{excerpt}")).at(vec![diagnostic]).into()
    }
}
