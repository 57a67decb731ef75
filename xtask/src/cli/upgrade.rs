//! Takes over what an earlier release has stored, before any command runs.

use super::terminal;
use crate::base::saved::migration::Rescued;
use crate::base::text::counted;
use crate::base::{fault, files};
use crate::workspace::WorkspaceFolders;

pub fn run() {
    // The command itself says what is wrong with a workspace.
    let Ok(folders) = WorkspaceFolders::find() else { return };
    match folders.migrate_cache() {
        Ok(None) => {}
        Ok(Some(Rescued { count, folder })) => terminal::progress(format_args!(
            "The cache held {} that you may have edited. Look in {} from now on.",
            counted(count, "bundle"),
            files::shown(&folder)
        )),
        Err(error) => terminal::warning(&fault::message(&error)),
    }
}
