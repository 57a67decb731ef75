//! `extension`: writes the browser extension out.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::status::Status;
use super::terminal::{self, GOOD};
use crate::base::files;
use crate::base::text::printable;
use crate::extension::folder::{self, EditedFile, WrittenFolder};

/// Write out the browser extension, which sends problems, fills forms and brings verdicts back
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Its folder, which the browser goes on reading [default: ladle-extension in your home folder]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  ladle extension
  ladle extension tools/ladle-extension

Run it again after updating ladle. A file that you have changed is kept.";

const FIRST_TIME: &str = "\
To load it:
  Chrome, Edge, Brave  Open chrome://extensions, turn on Developer mode, press Load unpacked,
                       and choose that folder. Pin it under the puzzle piece in the toolbar.
  Firefox              Open about:debugging#/runtime/this-firefox, press Load Temporary Add-on,
                       and choose manifest.json in that folder. It stays until Firefox closes.
Then run `ladle listen`, and on a problem click ladle's button, or press Alt+Shift+L.
`ladle submit` fills the form.";

const AGAIN: &str = "\
Press its reload button in chrome://extensions, or in Firefox's about:debugging. If it is not
there, load that folder with Load unpacked, or with Load Temporary Add-on.";

pub fn run(args: Args) -> Result<Status> {
    let usual = || Some(env::home_dir()?.join("ladle-extension"));
    let folder = args.folder.or_else(usual).context("there is no home folder; name a folder")?;
    let WrittenFolder { is_new, kept } = folder::write(&folder)?;
    for EditedFile { file, is_outdated } in kept {
        let advice = if is_outdated {
            "it is from an older ladle, and may break the extension: move it aside, run this \
             again, and make your change anew"
        } else {
            "to renew it, delete it first"
        };
        terminal::warning(&format!("kept {}, which you changed; {advice}", files::shown(&file)));
    }
    // The browser's file dialog needs the whole path.
    let whole = printable(&dunce::canonicalize(&folder).unwrap_or(folder).to_string_lossy());
    let (verb, advice) = if is_new { ("Wrote", FIRST_TIME) } else { ("Renewed", AGAIN) };
    terminal::result(format_args!("{GOOD}{verb}{GOOD:#} the extension in {whole}\n{advice}"))?;
    Ok(Status::Success)
}
