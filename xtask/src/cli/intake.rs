//! Text that the user supplies: in a file, on stdin, or on the clipboard.

use std::io::{IsTerminal, Read, stdin};
use std::path::Path;

use anyhow::{Context, Result, ensure};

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
    let mut bytes = Vec::new();
    stdin().take(files::TEXT_LIMIT + 1).read_to_end(&mut bytes).context("cannot read stdin")?;
    let fits = bytes.len() as u64 <= files::TEXT_LIMIT;
    ensure!(fits, "stdin is past the limit of {} MiB", files::TEXT_LIMIT >> 20);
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
