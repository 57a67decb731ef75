//! Turns what the user typed into problems, and says which were chosen.

use anyhow::Result;

use super::terminal::{self, FAINT};
use crate::base::text::printable;
use crate::workspace::short_names::{self, Match, Selection};
use crate::workspace::{Problem, Workspace};

/// The exact names of all that the words stand for.
pub fn several(workspace: &Workspace, typed: &[String]) -> Result<Vec<String>> {
    let mut all = Vec::new();
    for word in typed {
        let selection = workspace.select(word)?;
        announce(word, &selection);
        all.extend(selection.names);
    }
    Ok(all)
}

/// The exact name of the one problem that `typed` stands for.
pub fn name(workspace: &Workspace, typed: &str) -> Result<String> {
    only_name(typed, workspace.select(typed)?)
}

fn only_name(typed: &str, mut selection: Selection) -> Result<String> {
    if selection.names.len() > 1 {
        return Err(short_names::ambiguous(typed, &selection.names));
    }
    announce(typed, &selection);
    Ok(selection.names.remove(0))
}

/// The problem that was asked for, or else the one whose folder the user is in.
pub fn problem(workspace: &Workspace, typed: Option<&str>) -> Result<Problem> {
    let name = typed.map(|typed| name(workspace, typed)).transpose()?;
    workspace.problem_or_current(name.as_deref())
}

/// As [`problem`], and outside any problem's folder, the one that was edited last.
pub fn problem_or_last(workspace: &Workspace, typed: Option<&str>) -> Result<Problem> {
    if typed.is_none()
        && workspace.current_entry().is_none()
        && let Some(last) = workspace.try_select("last")?
    {
        return workspace.problem(&only_name("last", last)?);
    }
    problem(workspace, typed)
}

fn announce(typed: &str, Selection { names, by }: &Selection) {
    if *by != Match::Exact {
        let line = printable(&format!("`{typed}` is {}", short_names::listing(names, ", ")));
        terminal::progress(format_args!("{FAINT}{line}{FAINT:#}"));
    }
}
