//! Text that the user supplies: in a file, on stdin, or on the clipboard.

use std::io::{IsTerminal, stdin};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::terminal;
use crate::base::files;
use crate::submit::clipboard;

/// Linux drops, with no sign, whatever is typed or pasted into a line past this many bytes.
const TERMINAL_LINE: usize = 4095;

pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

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
        terminal::progress(format_args!(
            "Type or paste {what}, then {END_OF_INPUT} on an empty line:"
        ));
    }
    let bytes = files::read_bounded(stdin(), 0).context("cannot read stdin")?;
    if let Some(line) = cut_line(&bytes).filter(|_| stdin().is_terminal()) {
        bail!(
            "the terminal cut line {line} short at {TERMINAL_LINE} bytes; give a file, or use --paste"
        );
    }
    files::decode(&bytes, "stdin")
}

/// The number of the first line that is as long as a terminal lets one be.
fn cut_line(typed: &[u8]) -> Option<usize> {
    Some(typed.split(|&byte| byte == b'\n').position(|line| line.len() == TERMINAL_LINE)? + 1)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_fills_the_terminal_is_taken_to_be_cut() {
        let typed = |length| format!("3\n{}\n", "1".repeat(length));
        assert_eq!(cut_line(typed(4094).as_bytes()), None);
        assert_eq!(cut_line(typed(4095).as_bytes()), Some(2));
    }
}
