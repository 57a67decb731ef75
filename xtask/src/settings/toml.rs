//! Reads a TOML file into a type, with errors that give the place and the way out.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use toml_edit::{Document, DocumentMut, TomlError};

use crate::{files, text};

/// Reads `path`, or gives the defaults where there is no such file.
pub fn read_or_default<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    let source = files::read_text(path)?;
    toml_edit::de::from_str(&source)
        .map_err(|error| placed(path, &source, error.span(), error.message()))
}

/// Parses `source`, the text of `path`, for editing.
pub fn parse_toml(source: &str, path: &Path) -> Result<DocumentMut> {
    source.parse().map_err(|error: TomlError| placed(path, source, error.span(), error.message()))
}

/// `file:line` of a key, given with the tables around it, for a fault that shows after reading.
pub fn place_of(path: &Path, keys: &[&str]) -> String {
    let line = || {
        let source = files::read_text(path).ok()?;
        let document = Document::parse(source.as_str()).ok()?;
        let (last, tables) = keys.split_last()?;
        let table = tables.iter().try_fold(document.as_item(), |item, key| item.get(key))?;
        let span = table.as_table_like()?.key(last)?.span()?;
        Some(text::line_and_column(&source, span.start).0)
    };
    line().map_or_else(|| files::shown(path), |line| format!("{}:{line}", files::shown(path)))
}

fn placed(path: &Path, source: &str, span: Option<Range<usize>>, message: &str) -> anyhow::Error {
    let (line, _) = text::line_and_column(source, span.map_or(0, |span| span.start));
    let written = source.lines().nth(line - 1).unwrap_or_default();
    let written: String = written.chars().take(120).collect();
    let (message, hint) = (reworded(message.trim()), hint(&written));
    anyhow!("{}:{line}: {message}{hint}\n    {written}", files::shown(path))
}

/// The way out of a fault that is hard to see in a line: text from a web page or from Windows.
fn hint(line: &str) -> &'static str {
    if line.parse::<DocumentMut>().is_ok() {
        ""
    } else if line.contains(['\u{a0}', '\u{3000}', '\u{200b}']) {
        "; the line has a space that is not a plain one, so type it anew"
    } else if line.contains(['“', '”', '‘', '’']) {
        "; use straight quotes"
    } else if line.contains('\\') && line.contains('"') {
        "; put a path with backslashes in single quotes"
    } else {
        ""
    }
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a suggestion.
fn reworded(message: &str) -> String {
    let kind = match message.split('`').next() {
        Some("unknown field ") => "key",
        Some("unknown variant ") => "value",
        _ => return message.to_owned(),
    };
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let (typed, choices) = (quoted[0], &quoted[1..]);
    format!("unknown {kind} `{typed}`; {}", text::suggestion(typed, choices))
}
