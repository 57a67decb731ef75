//! Writes a bundle to a file, where it may replace an earlier bundle but nothing that the user wrote.
//!
//! A bundle has no mark of its own, and one with no library is just the solution. So receipts
//! say what was written where.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::base::files;
use crate::base::settings::{Config, Settings};
use crate::bundle::Bundle;
use crate::workspace::{Problem, Workspace};

/// What came of [`write_bundle`]. `file` is the one that was there, with links resolved.
pub enum Writing {
    Done,
    /// It has replaced a bundle that ladle has no receipt for, and that may have been edited.
    DoneWithBackup {
        file: PathBuf,
        backup: PathBuf,
    },
    Refused {
        file: PathBuf,
        reason: WhyKept,
    },
}

/// Why a file may not be replaced.
pub enum WhyKept {
    /// The bundle was made from it.
    Source,
    /// ladle or Cargo has a use for it, as for a manifest, a case or a checker.
    InUse,
    /// ladle wrote it, and it has been changed since.
    Edited,
    NotABundle,
}

enum Overwriting {
    Allowed,
    AfterBackup,
    Forbidden(WhyKept),
}

pub fn write_bundle(
    workspace: &Workspace,
    problem: &Problem,
    bundle: &Bundle,
    path: &Path,
) -> Result<Writing> {
    let mut writing = Writing::Done;
    // A device or a pipe has nothing to lose.
    if path.is_file() && !files::is_device(path) {
        let file = dunce::canonicalize(path)?;
        match overwriting_of(&file, workspace, problem, bundle) {
            Overwriting::Allowed => {}
            Overwriting::AfterBackup => {
                let backup = workspace.saved.back_up(&file)?;
                writing = Writing::DoneWithBackup { file, backup };
            }
            Overwriting::Forbidden(reason) => return Ok(Writing::Refused { file, reason }),
        }
    }
    files::write_atomic(path, bundle.text.as_bytes())?;
    workspace.saved.note_written(path, &bundle.text);
    Ok(writing)
}

fn overwriting_of(
    file: &Path,
    workspace: &Workspace,
    problem: &Problem,
    bundle: &Bundle,
) -> Overwriting {
    let is_the_file = |source: &PathBuf| same_file::is_same_file(source, file).unwrap_or(false);
    if bundle.sources.iter().any(is_the_file) {
        return Overwriting::Forbidden(WhyKept::Source);
    }
    let has_receipt = match workspace.saved.is_unchanged(file) {
        Some(true) => return Overwriting::Allowed,
        Some(false) => true,
        None => false,
    };
    if is_in_use(file, workspace, problem) {
        return Overwriting::Forbidden(WhyKept::InUse);
    }
    match files::read_text(file) {
        // `mktemp` leaves an empty file.
        Ok(old) if old.is_empty() || old == bundle.text => Overwriting::Allowed,
        Ok(_) if has_receipt => Overwriting::Forbidden(WhyKept::Edited),
        Ok(old) if Bundle::has_libraries(&old) => Overwriting::AfterBackup,
        _ => Overwriting::Forbidden(WhyKept::NotABundle),
    }
}

/// Whether ladle or Cargo has a use for the file, whatever is in it.
fn is_in_use(file: &Path, workspace: &Workspace, problem: &Problem) -> bool {
    const RESERVED: [&str; 7] =
        ["main.rs", "lib.rs", "mod.rs", "build.rs", "Cargo.toml", Config::FILE, Settings::FILE];
    let name = file.file_name().unwrap_or_default();
    let is_reserved = RESERVED.iter().any(|reserved| name.eq_ignore_ascii_case(reserved));
    let is_settings = name.to_string_lossy().ends_with(&format!(".{}", Settings::FILE));
    let case_folders = [problem.folder.join("test"), problem.cases.clone(), workspace.cases_of("")];
    let is_case =
        case_folders.iter().flat_map(dunce::canonicalize).any(|folder| file.starts_with(folder));
    let is_cargo_binary = file.parent().is_some_and(|folder| folder.ends_with("src/bin"));
    let is_helper = workspace.open(file).is_ok_and(|owner| owner.helper_role().is_some());
    is_reserved || is_settings || is_case || is_cargo_binary || is_helper
}
