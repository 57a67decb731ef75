//! The clipboard, through each platform's own programs, which keep the text after ladle exits.

use std::io::{self, IsTerminal, Seek, Write};
use std::time::Duration;

use anyhow::{Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::launch::{detached, wait_at_most};
use crate::base::cancel::Cancellation;
use crate::base::files;

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// The command lines that write and read one kind of clipboard.
struct ClipboardTool {
    copy: &'static [&'static str],
    paste: Option<&'static [&'static str]>,
    takes_utf16: bool,
}

impl ClipboardTool {
    const fn new(copy: &'static [&'static str], paste: &'static [&'static str]) -> Self {
        ClipboardTool { copy, paste: Some(paste), takes_utf16: false }
    }
}

const MACOS: ClipboardTool = ClipboardTool::new(&["pbcopy"], &["pbpaste"]);
const WAYLAND: ClipboardTool = ClipboardTool::new(
    &["wl-copy", "--type", "text/plain;charset=utf-8"],
    &["wl-paste", "--no-newline", "--type", "text"],
);
const XCLIP: ClipboardTool = ClipboardTool::new(
    &["xclip", "-selection", "clipboard"],
    &["xclip", "-selection", "clipboard", "-o"],
);
const XSEL: ClipboardTool =
    ClipboardTool::new(&["xsel", "--clipboard", "--input"], &["xsel", "--clipboard", "--output"]);
/// The raw streams bypass the console's code page, which would ruin Korean.
const POWERSHELL: ClipboardTool = ClipboardTool::new(
    &[
        "powershell.exe",
        "-NoProfile",
        "-NonInteractive",
        "-Command",
        "$text = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8); \
         Set-Clipboard -ErrorAction Stop -Value $text.ReadToEnd()",
    ],
    &[
        "powershell.exe",
        "-NoProfile",
        "-NonInteractive",
        "-Command",
        "$bytes = [Text.Encoding]::UTF8.GetBytes([string](Get-Clipboard -Raw)); \
         [Console]::OpenStandardOutput().Write($bytes, 0, $bytes.Length)",
    ],
);
/// It recognises UTF-16 by itself, and would copy a byte order mark along with the text.
const CLIP: ClipboardTool = ClipboardTool { copy: &["clip.exe"], paste: None, takes_utf16: true };

/// The tools that could reach the clipboard of the person at the keyboard, best first.
fn tools() -> Vec<ClipboardTool> {
    // Over SSH a Mac's or a Windows machine's own clipboard is the wrong one.
    let local = !is_remote();
    let windows = local && (cfg!(windows) || is_set("WSL_DISTRO_NAME") || is_set("WSL_INTEROP"));
    let offers = [
        (MACOS, local && cfg!(target_os = "macos")),
        (POWERSHELL, windows),
        (CLIP, windows),
        (WAYLAND, is_set("WAYLAND_DISPLAY")),
        (XCLIP, is_set("DISPLAY")),
        (XSEL, is_set("DISPLAY")),
    ];
    offers.into_iter().filter_map(|(tool, usable)| usable.then_some(tool)).collect()
}

/// Puts `text` on the clipboard. The error says why there is none.
pub fn copy(text: &str, cancellation: &Cancellation) -> Result<()> {
    let attempts = tools().into_iter().map(|tool| {
        let utf16 = || text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        (tool.copy, if tool.takes_utf16 { utf16() } else { text.as_bytes().to_vec() })
    });
    first_success(attempts, cancellation).map(drop)
}

/// The text on the clipboard.
pub fn paste() -> Result<String> {
    let attempts = tools().into_iter().filter_map(|tool| Some((tool.paste?, Vec::new())));
    files::decode(&first_success(attempts, &Cancellation::default())?, "the clipboard")
}

fn first_success(
    attempts: impl Iterator<Item = (&'static [&'static str], Vec<u8>)>,
    cancellation: &Cancellation,
) -> Result<Vec<u8>> {
    let mut failures = Vec::new();
    for (words, input) in attempts {
        cancellation.check()?;
        match run(words, &input, cancellation) {
            Ok(output) => return Ok(output),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                failures.push(format!("{} is not installed", words[0]));
            }
            Err(error) => failures.push(format!("{}: {error}", words[0])),
        }
    }
    Err(if failures.is_empty() { anyhow!("no desktop") } else { anyhow!(failures.join("; ")) })
}

/// Files stand in for pipes, which a tool that stays behind to serve the text would hold open.
fn run(words: &[&str], input: &[u8], cancellation: &Cancellation) -> io::Result<Vec<u8>> {
    let (mut stdin, mut stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut command = detached(words[0]);
    if cfg!(target_os = "macos") {
        command.env("LC_ALL", "en_US.UTF-8"); // pbcopy takes its encoding from the locale
    }
    let mut child = command.args(&words[1..]).stdin(stdin).stdout(stdout.try_clone()?).spawn()?;
    let Some(status) = wait_at_most(&mut child, TIME_LIMIT, cancellation)? else {
        child.kill()?;
        child.wait()?;
        return Err(io::Error::other("it hangs"));
    };
    if !status.success() {
        return Err(io::Error::other(status.to_string()));
    }
    stdout.rewind()?;
    files::read_bounded(stdout, 0)
}

fn is_remote() -> bool {
    is_set("SSH_CONNECTION") || is_set("SSH_TTY")
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Asks the terminal to copy `text`, and tells whether it could be asked. The request goes to
/// stderr, and only where that is a terminal, so that no program ever reads it as output.
pub fn ask_terminal(text: &str, cancellation: &Cancellation) -> bool {
    let mut terminal = io::stderr();
    if !terminal.is_terminal() {
        return false;
    }
    if offer_to_tmux(text, cancellation) {
        return true;
    }
    is_remote() && terminal.write_all(terminal_request(text).as_bytes()).is_ok()
}

/// Inside tmux, which drops OSC 52 from programs, has tmux itself ask the terminal to copy.
fn offer_to_tmux(text: &str, cancellation: &Cancellation) -> bool {
    let command = ["tmux", "load-buffer", "-w", "-"];
    is_set("TMUX") && run(&command, text.as_bytes(), cancellation).is_ok()
}

/// The OSC 52 sequence that asks a terminal to copy `text`. None says whether it did.
pub fn terminal_request(text: &str) -> String {
    format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terminal_gets_base64() {
        for (text, base64) in
            [("f", "Zg=="), ("fo", "Zm8="), ("foobar", "Zm9vYmFy"), ("한", "7ZWc")]
        {
            assert_eq!(terminal_request(text), format!("\x1b]52;c;{base64}\x07"));
        }
    }
}
