//! Tells the programs that serve a solution from solutions.

use std::path::Path;

use super::layout::{self, MAIN};
use crate::base::settings::Settings;

/// What the Rust file at `path` is by its name, if it serves a solution: `gen.rs`, `a_gen.rs` beside
/// `a.rs`, or `a_check.rs` where `a.problem.toml` names it.
pub fn role_by_name(path: &Path) -> Option<&'static str> {
    let (folder, stem) = (path.parent()?, path.file_stem()?.to_str()?);
    let stress_role = |name: &str| match &*name.to_lowercase() {
        "brute" => Some("brute force"),
        "gen" => Some("generator"),
        _ => None,
    };
    if let Some((owner, end)) = stem.rsplit_once('_') {
        let owner = Some(folder.join(format!("{owner}.rs"))).filter(|it| it.is_file())?;
        let settings = Settings::read(&layout::own_settings_file(&owner)?).unwrap_or_default();
        return role_in(&settings, folder, path).or(stress_role(end));
    }
    // A loose `check.rs` may be the solution of a problem called "check".
    let is_beside_main = || folder.join(MAIN).is_file();
    match &*stem.to_lowercase() {
        "check" | "checker" if is_beside_main() => Some("checker"),
        "talk" | "interactor" if is_beside_main() => Some("interactor"),
        _ => stress_role(stem),
    }
}

/// What these settings of `folder` name the file at `path` as.
pub fn role_in(settings: &Settings, folder: &Path, path: &Path) -> Option<&'static str> {
    let real = |path: &Path| dunce::canonicalize(path).ok();
    let roles = [
        (&settings.checker, "checker"),
        (&settings.interactor, "interactor"),
        (&settings.validator, "validator"),
    ];
    let is_named = |name: &String| real(&folder.join(name)) == real(path);
    roles.into_iter().find(|(name, _)| name.as_ref().is_some_and(is_named)).map(|(_, role)| role)
}
