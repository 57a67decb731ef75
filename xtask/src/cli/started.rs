//! Tells the user of problems that were started, and opens their editor.

use std::path::Path;

use anyhow::Result;

use super::terminal::{self, FAINT, GOOD};
use crate::import::draft::Draft;
use crate::import::samples::Fate;
use crate::import::store::{self, Stored};
use crate::submit::launch;
use crate::workspace::Workspace;
use crate::{files, text};

/// Stores the draft, and prints one line about it.
pub fn store(workspace: &Workspace, draft: Draft, name: Option<&str>) -> Result<Stored> {
    let title = draft.settings.title.as_deref().map(one_line);
    let stored = store::store(workspace, draft, name)?;
    let count = |is: fn(&Fate) -> bool| stored.samples.iter().filter(|fate| is(fate)).count();
    let new = count(|fate| matches!(fate, Fate::Saved(_) | Fate::Answered(_)));
    let samples = match (new, stored.samples.len()) {
        (_, 0) => title.is_some().then(|| "no samples".to_owned()),
        (0, _) => Some("no new samples".to_owned()),
        _ => Some(text::counted(new, "sample")),
    };
    let details: String = title.iter().chain(&samples).map(|part| format!("  {part}")).collect();
    let headline = headline(&stored.main, stored.is_new);
    terminal::result(format_args!("{headline}{FAINT}{details}{FAINT:#}"))?;
    for (fate, number) in stored.samples.iter().zip(1..) {
        if let Fate::Differs(case) = fate {
            terminal::warning(&format!("kept case `{case}`, which differs from sample {number}"));
        }
    }
    stored.notes.iter().for_each(|note| terminal::warning(note));
    Ok(stored)
}

pub fn headline(file: &Path, is_new: bool) -> String {
    let verb = if is_new { "Created" } else { "Exists " };
    format!("{GOOD}{verb}{GOOD:#} {}", files::shown(file))
}

/// Opens the solution in the editor that `ladle.toml` names, if it names one.
pub fn edit(workspace: &Workspace, stored: &Stored) {
    if let Some(editor) = &workspace.config.editor
        && let Err(error) = launch::editor(editor, &stored.main)
    {
        terminal::warning(&format!("{error:#}; check `editor` in ladle.toml"));
    }
}

/// Outside text, made safe and short enough for part of a line.
pub fn one_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    text::printable(&text::clipped(&words.join(" "), 80))
}
