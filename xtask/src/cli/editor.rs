//! Opens a solution in the editor that `ladle.toml` names.

use std::io::{IsTerminal, stdin, stdout};
use std::path::Path;
use std::process::{Child, Command};

use anyhow::{Context, Result};

use super::terminal;
use crate::base::fault;
use crate::submit::launch;
use crate::workspace::Workspace;

/// Opens `file`, and waits for an editor that has taken the terminal.
pub fn open(workspace: &Workspace, file: &Path) {
    if let Some(mut editor) = start(workspace, file) {
        let _ = editor.wait();
    }
}

/// Gives the editor if it has taken the terminal, where nothing may be printed until it has ended.
pub fn start(workspace: &Workspace, file: &Path) -> Option<Child> {
    let words = workspace.config.editor.as_ref()?;
    let start = || -> Result<Option<Child>> {
        if !needs_terminal(workspace) {
            return launch::editor(words, file).map(|()| None);
        }
        let child = Command::new(&words[0]).args(&words[1..]).arg(file).spawn();
        child.map(Some).with_context(|| format!("cannot run `{}`", words[0]))
    };
    start().unwrap_or_else(|error| {
        terminal::warning(&format!("{}; check `editor` in ladle.toml", fault::message(&error)));
        None
    })
}

/// Whether the editor is to get this terminal. Where there is none, it is started as any other.
pub fn needs_terminal(workspace: &Workspace) -> bool {
    stdin().is_terminal() && stdout().is_terminal() && workspace.config.has_terminal_editor()
}
