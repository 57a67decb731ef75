//! Copies a bundle, and says where it went.

use std::io::{IsTerminal, Write, stderr};

use anyhow::Result;

use super::terminal::{self, GOOD};
use crate::files;
use crate::saved::Submission;
use crate::submit::clipboard;
use crate::workspace::{Problem, Workspace};

/// Puts `text` on the clipboard. Where that is not certain, it goes to a file too.
pub fn bundle(workspace: &Workspace, problem: &Problem, text: &str) -> Result<()> {
    let Err(why) = clipboard::copy(text) else {
        terminal::progress(format_args!("{GOOD}Copied{GOOD:#} to the clipboard"));
        return Ok(());
    };
    let file = saved(workspace, problem, text)?;
    terminal::warning(&if ask_terminal(text) {
        format!("asked the terminal to copy, which not all do; the bundle is also in {file}")
    } else {
        format!("no clipboard ({why:#}); the bundle is in {file}")
    });
    Ok(())
}

/// Writes `text` to the problem's file in the saved folder, and gives that file as messages show it.
pub fn saved(workspace: &Workspace, problem: &Problem, text: &str) -> Result<String> {
    let Submission { file, spared } = workspace.saved.submission(&problem.name, text)?;
    if let Some(spared) = spared {
        terminal::warning(&format!("kept {}, which you may have edited", files::shown(&spared)));
    }
    Ok(files::shown(&file))
}

fn ask_terminal(text: &str) -> bool {
    let send = || stderr().write_all(clipboard::terminal_request(text).as_bytes()).is_ok();
    stderr().is_terminal() && (clipboard::offer_to_tmux(text) || clipboard::is_remote() && send())
}
