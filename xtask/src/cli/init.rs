//! `init`: makes a personal workspace.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::status::Status;
use super::terminal::{self, GOOD};
use crate::files;
use crate::scaffold::init::{self, Initialised};
use crate::workspace::Workspace;

/// Make a workspace of your own, or complete the one that is there
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Its folder, which is made if need be [default: the current one]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  ladle init
  ladle init contests

It needs no network, and overwrites nothing.";

pub fn run(args: Args) -> Result<Status> {
    let folder = args.folder.unwrap_or_else(|| ".".into());
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make {}", files::shown(&folder)))?;
    let workspace = Workspace::rooted_at(&folder)?;
    let Initialised { created, extended, warnings } = init::init(&workspace)?;
    let mut shown = BTreeSet::new();
    for file in &created {
        let whole = ["templates/algo/", "templates/starters/"].into_iter();
        let mut whole =
            whole.filter(|it| created.iter().filter(|file| file.starts_with(it)).count() > 3);
        let path = whole.find(|it| file.starts_with(it)).unwrap_or(file);
        if shown.insert(path) {
            terminal::result(format_args!(
                "{GOOD}Created{GOOD:#} {}",
                files::shown(&workspace.root.join(path))
            ))?;
        }
    }
    if let Some(manifest) = &extended {
        terminal::result(format_args!(
            "{GOOD}Added{GOOD:#}   `algo` to {}",
            files::shown(manifest)
        ))?;
    }
    warnings.iter().for_each(|warning| terminal::warning(warning));
    if created.is_empty() {
        terminal::result("The workspace is complete already.")?;
    } else if created.iter().any(|file| file == "solutions/Cargo.toml") {
        terminal::progress(
            "Before a contest, run `cargo check` there: it downloads the crates. \
             Then `ladle listen` or `ladle new` starts a problem.",
        );
    }
    Ok(Status::Success)
}
