//! Reads a TOML file into a type, with errors that give the place and the way out.

use std::path::Path;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;

use crate::{files, text};

/// Reads `path`, or gives the defaults where there is no such file.
pub fn read_or_default<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    let source = files::read_text(path)?;
    toml_edit::de::from_str(&source).map_err(|error| {
        let (line, _) = text::line_and_column(&source, error.span().map_or(0, |span| span.start));
        let written = source.lines().nth(line - 1).unwrap_or_default();
        let written: String = written.chars().take(120).collect();
        let message = reworded(error.message().trim());
        anyhow!("{}:{line}: {message}\n    {written}", files::shown(path))
    })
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
