//! Reads a TOML file into a type, with errors that give the place and the way out.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;
use toml_edit::{Document, DocumentMut, TomlError, de};

use super::unknown_name::UnknownName;
use crate::base::fault::{Diagnostic, Fault};
use crate::base::{files, text};

/// Reads `path`, or gives the defaults where there is no such file.
pub fn read_or_default<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !path.exists() {
        // Notepad adds the extension, and Explorer hides it.
        let (misnamed, name) = (path.with_extension("toml.txt"), files::shown(path));
        ensure!(!misnamed.exists(), "{name}.txt is not read; rename it to {name}");
        return Ok(Default::default());
    }
    deserialize(&files::read_text(path)?, path)
}

fn deserialize<T: DeserializeOwned>(source: &str, path: &Path) -> Result<T> {
    let parse = |source: &str| de::from_str::<T>(source);
    parse(source).map_err(|error| {
        let (line, written) = line_at(source, error.span());
        let before: String = source.split_inclusive('\n').take(line - 1).collect();
        let is_sound = |line: &String| parse(&(before.clone() + line)).is_ok();
        let meant = respellings(written).into_iter().find(is_sound);
        let hint = hint(written);
        let message = match (meant, UnknownName::find::<T>(source)) {
            (Some(meant), _) if hint.is_empty() => format!("write this as `{meant}`"),
            (_, Some(unknown)) => format!("{unknown}{hint}"),
            (_, None) => format!("{}{hint}", error.message().trim()),
        };
        placed(path, source, error.span(), &message)
    })
}

/// What a line may have meant, where its value is not spelled as TOML wants it.
fn respellings(line: &str) -> Vec<String> {
    let Some((key, value)) = line.split_once(['=', ':']) else { return Vec::new() };
    let value = value.split(" #").next().unwrap_or_default().trim().trim_end_matches([',', ';']);
    let bare = value.trim_matches(['"', '\'']);
    let number = bare.replace("10^", "1e").replace("10**", "1e");
    let number = if number.starts_with('.') { format!("0{number}") } else { number };
    let values = [value.to_owned(), number.to_lowercase(), format!("\"{bare}\"")];
    let lines = values.map(|value| format!("{} = {value}", key.trim()));
    lines.into_iter().filter(|new| !bare.is_empty() && new != line.trim()).collect()
}

/// Parses `source`, the text of `path`, for editing.
pub fn parse_toml(source: &str, path: &Path) -> Result<DocumentMut> {
    source.parse().map_err(|error: TomlError| {
        let (_, written) = line_at(source, error.span());
        placed(path, source, error.span(), &(error.message().trim().to_owned() + hint(written)))
    })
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

/// The number and the text of the line on which `span` starts.
fn line_at(source: &str, span: Option<Range<usize>>) -> (usize, &str) {
    let (line, _) = text::line_and_column(source, span.map_or(0, |span| span.start));
    (line, source.lines().nth(line - 1).unwrap_or_default())
}

fn placed(path: &Path, source: &str, span: Option<Range<usize>>, message: &str) -> anyhow::Error {
    let place = text::line_and_column(source, span.as_ref().map_or(0, |span| span.start));
    let (line, written) = line_at(source, span);
    let written = text::clipped(written, 120);
    let report = format!("{}:{line}: {message}\n    {written}", files::shown(path));
    Fault::in_setup(report).at(vec![Diagnostic::error(path, place, message)]).into()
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
