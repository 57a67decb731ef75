//! Fits the package in `solutions/` into whatever Cargo project lies around it.

use std::path::Path;

use anyhow::{Result, bail};

use super::outer::OuterWorkspace;
use super::{FILE, Manifest};
use crate::base::files;
use crate::base::settings::parse_toml;
use crate::workspace::Workspace;

const NEW_MANIFEST: &str = r#"[package]
name = "solutions"
version = "0.1.0"
edition = "2021"
publish = false

[lints.rust]
unexpected_cfgs = { level = "warn", check-cfg = ["cfg(ONLINE_JUDGE)", "cfg(atcoder)"] }

[dependencies]
"#;

/// Whether there are solutions that belong to a package around `solutions/`. A manifest of their
/// own would take that package's libraries from them.
pub fn is_governed_from_above(workspace: &Workspace) -> bool {
    !workspace.solutions().join(FILE).exists()
        && workspace.root.ancestors().any(|above| above.join(FILE).exists())
        && !is_member(workspace)
        && !workspace.names().is_empty()
}

/// Whether a Cargo workspace around `solutions/` takes that in.
pub fn is_member(workspace: &Workspace) -> bool {
    let solutions = workspace.solutions();
    OuterWorkspace::around(&solutions).is_some_and(|outer| outer.takes_in(&solutions))
}

/// Fails if the Cargo workspace around `solutions/` would no longer load once ladle works there.
pub fn ensure_room(workspace: &Workspace) -> Result<()> {
    let solutions = workspace.solutions();
    let Some(outer) = OuterWorkspace::around(&solutions) else {
        return Ok(());
    };
    let would_be_workspace = !solutions.join(FILE).exists()
        && !outer.takes_in(&solutions)
        && !is_governed_from_above(workspace);
    let (member, harm) = if let Some(pattern) = outer.pattern_below(&solutions) {
        (pattern, "would take a problem's folder for a package")
    } else if let Some(member) = outer.member_below(&solutions).filter(|_| would_be_workspace) {
        (member, "would lie inside the workspace of the problems")
    } else {
        return Ok(());
    };
    let way_out = if outer.manifest() == workspace.root.join(FILE) {
        "give ladle a folder of its own, as with `ladle init contests`".to_owned()
    } else {
        format!(
            "add {} to `exclude` there, or choose another folder",
            files::shown(&workspace.root)
        )
    };
    let manifest = files::shown(&outer.manifest());
    bail!("the member {member:?} in {manifest} {harm}, and Cargo would fail on that; {way_out}")
}

/// As [`ensure_room`], before the first `program` is written where `solutions/` has no manifest.
pub fn ensure_room_for(workspace: &Workspace, program: &str) -> Result<()> {
    let is_harmless = workspace.solutions().join(FILE).exists()
        || (is_governed_from_above(workspace) && !is_taken_for_package(workspace, program));
    if is_harmless { Ok(()) } else { ensure_room(workspace) }
}

/// Gives `solutions/` a package of its own, which may use the library of the project around it.
///
/// A new package lists `program` from the start, since Cargo cannot load one with no target.
pub fn create_if_missing(workspace: &Workspace, program: &str) -> Result<()> {
    let path = workspace.solutions().join(FILE);
    if path.exists() || is_governed_from_above(workspace) {
        return Ok(());
    }
    let source = NEW_MANIFEST.to_owned() + &ending(workspace);
    let mut manifest = Manifest::parse(path, source)?;
    manifest.list(&[program.to_owned()])?;
    files::write_new(&manifest.path, manifest.source.as_bytes())?;
    Ok(())
}

/// Whether a pattern of the workspace around `solutions/` matches a folder that `program` would add.
fn is_taken_for_package(workspace: &Workspace, program: &str) -> bool {
    let path = workspace.solutions().join(program);
    let is_matched = |folder: &Path| {
        OuterWorkspace::around(folder).is_some_and(|outer| outer.has_pattern_for(folder))
    };
    let mut folders = path.ancestors().skip(1).take(program.matches('/').count());
    folders.any(|folder| !folder.join(FILE).exists() && is_matched(folder))
}

/// What follows the dependencies in a new manifest: one that is no member is a workspace by itself.
pub fn ending(workspace: &Workspace) -> String {
    let library = outer_library(workspace).unwrap_or_default();
    if is_member(workspace) { library } else { library + "\n[workspace]\n" }
}

/// The line by which `solutions/` depends on the library of the package around it, if there is one.
fn outer_library(workspace: &Workspace) -> Option<String> {
    let outer = workspace.root.join(FILE);
    let document = parse_toml(&files::read_text(&outer).ok()?, &outer).ok()?;
    let name = document.get("package")?.get("name")?.as_str()?;
    let has_library = document.contains_key("lib") || workspace.root.join("src/lib.rs").exists();
    (has_library && name != "solutions").then(|| format!("{name} = {{ path = \"..\" }}\n"))
}
