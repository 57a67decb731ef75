//! Makes `solutions/Cargo.toml` agree with the folders, after some were moved, made or deleted by
//! hand.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use super::init::PLACEHOLDER_LIBRARY;
use super::moves;
use crate::base::files;
use crate::import::manifest::{self, Manifest};
use crate::import::starter::Extra;
use crate::workspace::{Workspace, short_names};

pub struct Tidied {
    /// The programs that are gone.
    pub unlisted: Vec<(String, StaleEntry)>,
    pub listed: Vec<String>,
    /// How many binaries a bare `cargo check` passes over from now on.
    pub set_aside: usize,
}

/// What became of the entry of a program that is gone.
pub enum StaleEntry {
    /// The program seems to have moved, and this one has the entry now.
    Serves(String),
    /// It stays as a comment.
    Shelved,
    Deleted,
}

/// With `on_demand`, every binary also comes to require [`manifest::FEATURE`].
pub fn tidy(workspace: &Workspace, on_demand: bool) -> Result<Tidied> {
    let missing = "there is no solutions/Cargo.toml here; `init` makes a workspace";
    ensure!(workspace.solutions().is_dir(), missing);
    let _lock = manifest::take_turn(workspace)?;
    let mut manifest = Manifest::open(workspace)?.context(missing)?;
    let present = Vec::from_iter(workspace.names().iter().flat_map(|it| programs(workspace, it)));
    let not_listed = |manifest: &Manifest| {
        let known = BTreeSet::from_iter(manifest.programs());
        Vec::from_iter(present.iter().filter(|it| !known.contains(*it)).cloned())
    };
    let stale = manifest.stale();
    let mut listed = manifest.unshelve(&manifest.returned())?;
    let moved = moved_programs(workspace, &manifest, &not_listed(&manifest));
    manifest.redirect(&moved)?;
    listed.extend(moved.values().cloned());
    let shelved = manifest.shelve(&manifest.stale())?;
    let set_aside = if on_demand { manifest.require_feature()? } else { 0 };
    listed.extend(manifest.list(&present)?);
    save(workspace, &manifest)?;
    let with_entry = |program: String| {
        let entry = match moved.get(&program) {
            Some(new) => StaleEntry::Serves(new.clone()),
            None if shelved.contains(&program) => StaleEntry::Shelved,
            None => StaleEntry::Deleted,
        };
        (program, entry)
    };
    Ok(Tidied { unlisted: stale.into_iter().map(with_entry).collect(), listed, set_aside })
}

/// The new path of each stale program whose problem has become one of those that are `new`.
fn moved_programs(
    workspace: &Workspace,
    manifest: &Manifest,
    new: &[String],
) -> BTreeMap<String, String> {
    fn folders(programs: &[String]) -> Vec<&str> {
        let names = programs.iter().filter_map(|program| program.strip_suffix("/main.rs"));
        Vec::from_iter(BTreeSet::from_iter(names))
    }
    let (stale, listed) = (manifest.stale(), BTreeSet::from_iter(manifest.programs()));
    let pairs = BTreeMap::from_iter(moves::pair(&folders(&stale), &folders(new)));
    let new_path = |program: &str| {
        let mut splits = program.rmatch_indices('/').map(|(at, _)| program.split_at(at));
        let path =
            splits.find_map(|(folder, rest)| Some(format!("{}{rest}", pairs.get(folder)?)))?;
        (workspace.solutions().join(&path).is_file() && !listed.contains(&path)).then_some(path)
    };
    stale.iter().filter_map(|program| Some((program.clone(), new_path(program)?))).collect()
}

/// The programs of the problem `name`, as the manifest names them.
fn programs(workspace: &Workspace, name: &str) -> Vec<String> {
    let extras =
        [Extra::Brute, Extra::Generator, Extra::Checker, Extra::Interactor].map(Extra::stem);
    let all = ["main"].iter().chain(&extras).map(|stem| format!("{name}/{stem}.rs"));
    all.filter(|program| workspace.solutions().join(program).is_file()).collect()
}

/// Saves a manifest that may have lost its last binary. Cargo refuses a package with no target.
pub(super) fn save(workspace: &Workspace, manifest: &Manifest) -> Result<()> {
    if !manifest.has_target() {
        files::write_new(
            &workspace.solutions().join("src/lib.rs"),
            PLACEHOLDER_LIBRARY.as_bytes(),
        )?;
    }
    manifest.save()
}

/// The warning for a manifest that lists files that are gone.
pub fn stale_warning(workspace: &Workspace) -> Option<String> {
    let manifest = Manifest::open(workspace).ok()??;
    let stale = manifest.stale();
    let (file, gone) = (files::shown(&manifest.path), short_names::listing(&stale, ", "));
    (!stale.is_empty()).then(|| format!("{file} lists what is gone: {gone}; `tidy` mends that"))
}

/// Whether the manifest lists the problem `name`, and its `main.rs` is gone.
pub fn is_gone(workspace: &Workspace, name: &str) -> bool {
    let manifest = Manifest::open(workspace).ok().flatten();
    let is_inside = !name.split('/').any(|part| matches!(part, "" | ".."));
    is_inside && manifest.is_some_and(|it| it.stale().contains(&format!("{name}/main.rs")))
}
