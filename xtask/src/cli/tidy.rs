//! `tidy`: mends the list of binaries in `solutions/Cargo.toml`.

use anyhow::Result;

use super::status::Status;
use super::terminal::{self, FAINT, GOOD};
use crate::base::text::{counted, printable};
use crate::import::manifest::FEATURE;
use crate::scaffold::tidy::{self, StaleEntry, Tidied};
use crate::workspace::Workspace;

/// Make solutions/Cargo.toml agree with the folders
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also have Cargo build a problem only when asked for it, as in a workspace from `init`
    #[arg(long)]
    on_demand: bool,
}

const EXAMPLES: &str = "\
Examples:
  ladle tidy
  ladle tidy --on-demand

Run it after moving, copying or deleting a problem's folder by hand. It changes no solution.";

pub fn run(args: Args) -> Result<Status> {
    let Tidied { unlisted, listed, set_aside } = tidy::tidy(&Workspace::find()?, args.on_demand)?;
    let row = |verb: &str, program: &str, note: &str| {
        let (program, note) = (printable(program), printable(note));
        terminal::result(format_args!("{GOOD}{verb:8}{GOOD:#} {program}{FAINT}{note}{FAINT:#}"))
    };
    for (program, entry) in &unlisted {
        let note = match entry {
            StaleEntry::Serves(new) => format!("  its entry now serves {new}"),
            StaleEntry::Shelved => "  its entry stays as a comment".to_owned(),
            StaleEntry::Deleted => String::new(),
        };
        row("Unlisted", program, &note)?;
    }
    listed.iter().try_for_each(|program| row("Listed", program, ""))?;
    if set_aside > 0 {
        terminal::result(format_args!(
            "Cargo now builds {} only with `-F {FEATURE}`; `init` writes the editor's settings for that.",
            counted(set_aside, "more program")
        ))?;
    } else if unlisted.is_empty() && listed.is_empty() {
        terminal::result("There is nothing to mend.")?;
    }
    Ok(Status::Success)
}
