//! `bundle`, held to what Cargo makes of the same project.

mod editions;
mod errors;
mod fallback;
mod freshness;
mod generated;
mod generated_drops;
mod newer_rust;
mod options;
mod oracle;
mod output;
mod own_start;
mod procedural_macros;
mod published;
mod site_build;
mod site_crates;
mod sites;
mod sizes;
mod snapshots;

use judge_tests::Project;

/// A project of one solution and one library, `lib`.
fn with_library(main: &str, library: &str) -> Project {
    Project::from_text(&format!("--- src/main.rs\n{main}\n--- lib/src/lib.rs\n{library}\n"))
}

/// A project of one solution and one line of `[dependencies]`.
fn with_dependency(dependency: &str, main: &str) -> Project {
    let manifest = "[package]\nname = \"case\"\nedition = \"2021\"\n[workspace]\n[dependencies]";
    Project::from_text(&format!(
        "--- Cargo.toml\n{manifest}\n{dependency}\n--- src/main.rs\n{main}\n"
    ))
}

/// Bundles with the check, which must pass with no warning and so without the unpruned fallback.
#[track_caller]
fn clean_bundle(project: &Project, flags: &[&str]) -> String {
    let bundled = project.bundle(flags).exits(0);
    assert_eq!(bundled.stderr.lines().count(), 1, "{}", bundled.stderr);
    bundled.stdout
}
