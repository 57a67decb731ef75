//! The launcher process: reads requests from the tool, a line of JSON each, and answers them.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;
use serde::Serialize;

use super::job::LauncherRequest;
use super::{interact, platform, supervise, tester};
use crate::base::process;

pub(super) const FLAG: &str = "--internal-launcher";
pub(super) const SCRATCH_PREFIX: &str = "ladle-run-";

/// If this process was started as a launcher, a tester's proxy or the watchdog, serves and returns
/// `true`.
///
/// Call it first thing in `main`: whatever memory is touched before counts against every run.
pub fn serve_if_asked() -> bool {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != FLAG) {
        return tester::serve_if_asked() || process::serve_as_watchdog_if_asked();
    }
    // An error here means that the tool has gone, or will find that the launcher has.
    let _ = serve();
    if let Some(scratch) = arguments.next().map(PathBuf::from)
        && scratch
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(SCRATCH_PREFIX))
    {
        let _ = fs::remove_dir_all(scratch);
    }
    true
}

fn serve() -> Result<()> {
    let waiter = platform::Waiter::new()?;
    for line in io::stdin().lines() {
        match serde_json::from_str(&line?)? {
            LauncherRequest::Run(job, environment) => {
                reply(supervise::run(&waiter, &job, environment))?
            }
            LauncherRequest::Converse(jobs) => reply(interact::converse(&waiter, &jobs))?,
        }
    }
    Ok(())
}

fn reply(result: Result<impl Serialize>) -> Result<()> {
    let result = result.map_err(|error| format!("{error:#}"));
    let line = serde_json::to_string(&result)? + "\n";
    Ok(io::stdout().write_all(line.as_bytes())?)
}
