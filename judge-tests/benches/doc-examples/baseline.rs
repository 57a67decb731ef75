//! Whether an example works under Cargo, with no bundling.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use xtask::internals::Runner;

use crate::cache::Cache;
use crate::extract::{Example, Expectation};
use crate::process;
use crate::project::Project;

/// Held while the one `examples/baseline.rs` and its binary are in use. Cargo would not build two
/// programs in one target folder at once anyway.
static IN_USE: Mutex<()> = Mutex::new(());

/// The error that the example gives under Cargo, or `None` if it works.
pub fn error_of(
    example: &Example,
    project: &Project,
    cache: &Cache,
    runner: &mut Runner,
) -> Result<Option<String>> {
    let manifest = fs::read_to_string(project.folder.join("Cargo.toml"))?;
    let lock_file = fs::read_to_string(project.folder.join("Cargo.lock"))?;
    let expectation = format!("{:?}", example.expectation);
    let key = ["cargo", &manifest, &lock_file, &expectation, &example.program];
    if let Some(error) = cache.get(&key) {
        return Ok(Some(error).filter(|error| !error.is_empty()));
    }

    let _in_use = IN_USE.lock().unwrap();
    fs::write(project.folder.join("examples/baseline.rs"), &example.program)?;
    let built = project.cargo_build(&["--example", "baseline"])?;
    let error = if !built.status.success() {
        // Trouble of Cargo's own, such as a compiler that was killed, must not excuse a bundle.
        let stderr = String::from_utf8_lossy(&built.stderr).into_owned();
        ensure!(stderr.contains("(example \"baseline\") due to"), "Cargo failed:\n{stderr}");
        Some(stderr)
    } else if example.expectation == Expectation::Compiles {
        None
    } else {
        let binary = project.target.join(format!("debug/examples/baseline{EXE_SUFFIX}"));
        let outcome = process::run_example(runner, &binary)?;
        let error = process::error_of(&outcome, example.expectation);
        // On a quieter machine it may end in time, so this answer is not kept.
        if outcome.exceeded.is_some() {
            return Ok(error);
        }
        error
    };
    cache.insert(&key, error.as_deref().unwrap_or(""))?;
    Ok(error)
}
