//! `tidy`: mends the list of binaries in `solutions/Cargo.toml`.

use anyhow::Result;

use super::status::Status;
use super::terminal::{self, GOOD};
use crate::import::manifest::FEATURE;
use crate::scaffold::tidy::{self, Tidied};
use crate::text::{counted, printable};
use crate::workspace::Workspace;

/// Make solutions/Cargo.toml agree with the folders, and keep `cargo check` off the problems
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

const EXAMPLES: &str = "\
Examples:
  ladle tidy

Run it after moving, copying or deleting a problem's folder by hand. It changes no solution.";

pub fn run(_: Args) -> Result<Status> {
    let Tidied { unlisted, listed, set_aside } = tidy::tidy(&Workspace::find()?)?;
    for (verb, programs) in [("Unlisted", &unlisted), ("Listed", &listed)] {
        for program in programs {
            terminal::result(format_args!("{GOOD}{verb:8}{GOOD:#} {}", printable(program)))?;
        }
    }
    if set_aside > 0 {
        terminal::result(format_args!(
            "Cargo now builds {} only with `-F {FEATURE}`; `init` sets rust-analyzer up for that.",
            counted(set_aside, "more program")
        ))?;
    } else if unlisted.is_empty() && listed.is_empty() {
        terminal::result("There is nothing to mend.")?;
    }
    Ok(Status::Success)
}
