//! `bundle -o`: replaces an earlier bundle, and nothing that the user wrote.
//!
//! A bundle has no mark of its own, and one with no library is just the solution. So receipts
//! say what was written where.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::terminal;
use crate::bundle::Bundle;
use crate::files;
use crate::settings::{Config, Settings};
use crate::workspace::{Problem, Workspace};

pub fn save(workspace: &Workspace, problem: &Problem, bundle: &Bundle, path: &Path) -> Result<()> {
    // A device or a pipe has nothing to lose.
    if path.is_file() && !files::is_device(path) {
        make_way(workspace, problem, bundle, &dunce::canonicalize(path)?)?;
    }
    files::write_atomic(path, bundle.text.as_bytes())?;
    workspace.saved.note_written(path, &bundle.text);
    Ok(())
}

/// Fails unless `file` may be replaced.
fn make_way(workspace: &Workspace, problem: &Problem, bundle: &Bundle, file: &Path) -> Result<()> {
    let name = files::shown(file);
    let is_it = |path: &PathBuf| same_file::is_same_file(path, file).unwrap_or(false);
    if bundle.sources.iter().any(is_it) {
        bail!("{name} is one of your own sources; give -o another name");
    }
    let is_unchanged = workspace.saved.is_unchanged(file);
    if is_unchanged == Some(true) {
        return Ok(());
    }
    if has_a_role(workspace, problem, file) {
        bail!("{name} is one of your own files; give -o another name");
    }
    match files::read_text(file).ok() {
        // `mktemp` leaves an empty file.
        Some(old) if old.is_empty() || old == bundle.text => Ok(()),
        Some(_) if is_unchanged.is_some() => {
            bail!("{name} has been edited since it was bundled; give -o another name, or delete it")
        }
        // A bundle that came there in another way. Nothing tells whether it has been edited.
        Some(old) if Bundle::has_libraries(&old) => {
            let backup = files::shown(&workspace.saved.back_up(file)?);
            terminal::warning(&format!(
                "{name} was an earlier bundle; a copy of it is in {backup}"
            ));
            Ok(())
        }
        _ => bail!("{name} is not a bundle that ladle wrote; give -o another name, or delete it"),
    }
}

/// Whether ladle or Cargo has a use for the file, whatever is in it.
fn has_a_role(workspace: &Workspace, problem: &Problem, file: &Path) -> bool {
    let names =
        ["main.rs", "lib.rs", "mod.rs", "build.rs", "Cargo.toml", Config::FILE, Settings::FILE];
    let folders = [problem.folder.join("test"), problem.cases.clone(), workspace.cases_of("")];
    let is_case =
        folders.iter().flat_map(dunce::canonicalize).any(|folder| file.starts_with(folder));
    let own_name = file.file_name().unwrap_or_default();
    let owner = workspace.open(file);
    is_case
        || own_name.to_string_lossy().ends_with(&format!(".{}", Settings::FILE))
        || names.iter().any(|name| own_name.eq_ignore_ascii_case(name))
        || file.parent().is_some_and(|folder| folder.ends_with("src/bin"))
        || owner.is_ok_and(|owner| owner.helper_role().is_some())
}
