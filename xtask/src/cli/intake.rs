//! Text that the user supplies: in a file, on stdin, or on the clipboard.

use std::io::{IsTerminal, stdin};
use std::path::Path;

use anyhow::{Context, Result};

use super::terminal;
use crate::files;
use crate::submit::clipboard;

pub fn is_stdin(source: &Path) -> bool {
    source.as_os_str() == "-"
}

/// What messages call a source.
pub fn shown(source: &Path) -> String {
    if is_stdin(source) { "stdin".to_owned() } else { files::shown(source) }
}

/// The text of a file, or for `-` of stdin. Someone who types it is told that it is `what`.
pub fn read(source: &Path, what: &str) -> Result<String> {
    if !is_stdin(source) {
        return files::read_text(source);
    }
    if stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        terminal::progress(format_args!("Type or paste {what}, then {end} on an empty line:"));
    }
    let bytes = files::read_bounded(stdin(), 0).context("cannot read stdin")?;
    files::decode(&bytes, "stdin")
}

/// The clipboard's text. Someone at the keyboard is first given time to copy `what`.
pub fn paste(what: &str) -> Result<String> {
    if stdin().is_terminal() {
        terminal::progress(format_args!("Copy {what}, then press Enter here."));
        stdin().read_line(&mut String::new()).context("cannot read stdin")?;
    }
    let text = clipboard::paste();
    let text = text.context("cannot read the clipboard, so give a file or use stdin")?;
    // Web pages pad their samples with no-break spaces.
    Ok(text.replace('\u{a0}', " "))
}
