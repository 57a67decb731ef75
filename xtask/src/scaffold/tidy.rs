//! Makes `solutions/Cargo.toml` agree with the folders, after some were moved, made or deleted by
//! hand.

use anyhow::{Context, Result, ensure};

use super::init::PLACEHOLDER_LIBRARY;
use crate::files;
use crate::import::manifest::{self, Manifest};
use crate::import::starter::Extra;
use crate::workspace::{Workspace, short_names};

pub struct Tidied {
    pub unlisted: Vec<String>,
    pub listed: Vec<String>,
    /// How many binaries a bare `cargo check` passes over from now on.
    pub set_aside: usize,
}

/// With `on_demand`, every binary also comes to require [`manifest::FEATURE`].
pub fn tidy(workspace: &Workspace, on_demand: bool) -> Result<Tidied> {
    let missing = "there is no solutions/Cargo.toml here; `init` makes a workspace";
    ensure!(workspace.solutions().is_dir(), missing);
    let _lock = manifest::take_turn(workspace)?;
    let mut manifest = Manifest::open(workspace)?.context(missing)?;
    let unlisted = manifest.stale();
    manifest.unlist(&unlisted)?;
    let set_aside = if on_demand { manifest.require_feature()? } else { 0 };
    let names = workspace.names();
    let listed =
        manifest.list(&Vec::from_iter(names.iter().flat_map(|it| programs(workspace, it))))?;
    save(workspace, &manifest)?;
    Ok(Tidied { unlisted, listed, set_aside })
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
