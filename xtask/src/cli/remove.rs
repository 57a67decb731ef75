//! `remove`: takes a problem out of the workspace, or puts it back.

use anyhow::Result;

use super::choose;
use super::status::Status;
use super::terminal::{self, FAINT, GOOD};
use crate::base::files;
use crate::base::text::printable;
use crate::scaffold::{removal, tidy};
use crate::workspace::Workspace;

/// Take a problem out of the workspace, so that it can be put back
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem. With --undo, the default is the one removed last
    #[arg(required_unless_present = "undo")]
    problem: Option<String>,
    /// Put it back
    #[arg(long)]
    undo: bool,
}

const EXAMPLES: &str = "\
Examples:
  ladle remove 1543c
  ladle remove --undo

Its folder and its cases move to solutions/.removed, and stay there until you delete them.";

pub fn run(args: Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    match args.problem.as_deref() {
        Some(typed) if !args.undo => {
            let name = name_of(&workspace, typed)?;
            let trash = files::shown(&removal::remove(&workspace, &name)?);
            let name = printable(&name);
            terminal::result(format_args!(
                "{GOOD}Removed{GOOD:#} {name}  {FAINT}to {trash}; `remove --undo` puts it back{FAINT:#}"
            ))?;
        }
        typed => {
            let name = printable(&removal::restore(&workspace, typed)?);
            terminal::result(format_args!("{GOOD}Restored{GOOD:#} {name}"))?;
        }
    }
    if let Some(warning) = tidy::stale_warning(&workspace) {
        terminal::warning(&warning);
    }
    Ok(Status::Success)
}

/// The name below `solutions/`. A problem whose folder was deleted still has its entry and its cases.
fn name_of(workspace: &Workspace, typed: &str) -> Result<String> {
    if tidy::is_gone(workspace, typed) {
        return Ok(typed.to_owned());
    }
    removal::name_in_solutions(workspace, &choose::name(workspace, typed)?)
}
