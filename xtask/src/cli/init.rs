//! `init`: makes a personal workspace.

use std::path::PathBuf;

use anyhow::Result;

use super::status::Status;
use super::terminal::{self, GOOD};
use crate::base::files;
use crate::scaffold::init::{self, Initialised};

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
    let Initialised { root, created, has_new_package, extended, excluded, warnings } =
        init::init(&folder)?;
    for path in summed_up(&created) {
        let path = files::shown(&root.join(path));
        terminal::result(format_args!("{GOOD}Created{GOOD:#} {path}"))?;
    }
    if let Some(manifest) = &extended {
        terminal::result(format_args!(
            "{GOOD}Added{GOOD:#}   `algo` to {}",
            files::shown(manifest)
        ))?;
    }
    for (folder, manifest) in &excluded {
        let (folder, manifest) = (files::shown(folder), files::shown(manifest));
        terminal::result(format_args!(
            "{GOOD}Added{GOOD:#}   {folder} to `exclude` in {manifest}"
        ))?;
    }
    warnings.iter().for_each(|warning| terminal::warning(warning));
    if created.is_empty() && excluded.is_empty() {
        terminal::result("The workspace is complete already.")?;
    } else if has_new_package {
        terminal::progress(
            "Before a contest, run `cargo check` there: it downloads the crates. \
             Then `ladle listen` or `ladle new` starts a problem.",
        );
    }
    Ok(Status::Success)
}

/// A folder of templates stands for its files, where more than a few of them are new.
fn summed_up(created: &[String]) -> Vec<&str> {
    let mut paths: Vec<&str> = created.iter().map(String::as_str).collect();
    for folder in ["templates/algo/", "templates/starters/"] {
        if paths.iter().filter(|path| path.starts_with(folder)).count() > 3 {
            paths.retain(|path| !path.starts_with(folder));
            paths.push(folder);
        }
    }
    paths.sort();
    paths
}
