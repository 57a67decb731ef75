//! Has the compiler make a batch of calls, and outlives a macro that ends it or never returns.

use std::fs::{self, File};
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result};

use super::build::MacroLibrary;
use super::protocol::{self, MacroBatch, MacroReply, MacroRequest};
use crate::base::process::{ProcessTree, Schedule};
use crate::base::{files, text};
use crate::bundle::cargo::Graph;
use crate::toolchain::{Invocation, path_flag};

/// The variable that says how many seconds one call may take, and how many otherwise.
const TIME_LIMIT_VARIABLE: &str = "LADLE_MACRO_SECONDS";
const TIME_LIMIT: u64 = 10;
/// After this many calls have run out of time, the rest of the batch is not tried.
const TIMEOUT_LIMIT: usize = 2;
/// How many characters of what a dying compiler said are quoted.
const QUOTE_LIMIT: usize = 300;

/// Gives a reply for each request, and the text of them all if one process made them.
pub fn run(
    graph: &Graph,
    library: &MacroLibrary,
    batch: &MacroBatch,
    schedule: &Schedule,
) -> Result<(Vec<MacroReply>, Option<String>)> {
    let stated = env::var(TIME_LIMIT_VARIABLE).ok().and_then(|seconds| seconds.parse().ok());
    let seconds = stated.unwrap_or(TIME_LIMIT);
    let too_slow = format!(
        "did not finish in {seconds} s, and was stopped; mend it, or allow more with {TIME_LIMIT_VARIABLE}"
    );
    let (mut replies, mut timeouts) = (Vec::new(), 0);
    while replies.len() < batch.requests.len() && timeouts < TIMEOUT_LIMIT {
        let (scratch, rest) = (tempfile::tempdir()?, &batch.requests[replies.len()..]);
        let (record, stderr) = (scratch.path().join("replies"), scratch.path().join("stderr"));
        File::create(&record)?;
        let compiler = command(graph, library, batch, rest, scratch.path(), schedule)?
            .env("LADLE_MACRO_REPLIES", &record)
            .spawn(File::create(&stderr)?)
            .context("cannot run the compiler")?;
        let status = wait(compiler, &record, Duration::from_secs(seconds))?;

        let record = String::from_utf8_lossy(&fs::read(&record)?).into_owned();
        let new = protocol::replies(&record);
        if new.len() == batch.requests.len() && replies.is_empty() {
            return Ok((new, Some(record)));
        }
        let has_stopped_early = new.len() < rest.len();
        replies.extend(new);
        if has_stopped_early {
            timeouts += usize::from(status.is_none());
            replies.push(Err(status.map_or(too_slow.clone(), |status| ended(status, &stderr))));
        }
    }
    let untried = "was not run, as earlier calls of its crate's macros did not finish; mend those";
    replies.resize(batch.requests.len(), Err(untried.to_owned()));
    Ok((replies, None))
}

/// The compiler, in the folder and with the variables that Cargo would give it for the caller.
fn command(
    graph: &Graph,
    library: &MacroLibrary,
    batch: &MacroBatch,
    requests: &[MacroRequest],
    scratch: &Path,
    schedule: &Schedule,
) -> Result<Invocation> {
    let program = scratch.join("calls.rs");
    fs::write(&program, protocol::program(requests))?;
    // Later editions lex as 2021 does, and the compiler that the workspace pins may lack them.
    let edition = batch.edition.0.min(2021);
    Ok(library
        .compiler
        .command(schedule)
        .arg(program)
        .args(["--crate-type=lib", "--emit=metadata", "--cap-lints=allow"])
        .arg(format!("--edition={edition}"))
        .arg(path_flag("--out-dir=", scratch))
        .arg(path_flag("--extern=macros=", &library.file))
        .envs(graph.settings.variables.iter().map(|(name, variable)| (name, &variable.value)))
        .envs(&batch.caller.env)
        .current_dir(&graph.workspace))
}

/// Kills the compiler, and gives no status, once it has added nothing to `record` for too long.
fn wait(mut compiler: ProcessTree, record: &Path, limit: Duration) -> Result<Option<ExitStatus>> {
    let (mut length, mut since) = (0, Instant::now());
    loop {
        if let Some(status) = compiler.try_wait()? {
            return Ok(Some(status));
        }
        let new_length = fs::metadata(record).map_or(length, |file| file.len());
        if new_length != length {
            (length, since) = (new_length, Instant::now());
        }
        if since.elapsed() > limit {
            drop(compiler);
            return Ok(None);
        }
        thread::sleep((since.elapsed() / 50).max(Duration::from_micros(500)));
    }
}

fn ended(status: ExitStatus, stderr: &Path) -> String {
    let said = text::quoted_stderr(&files::read_bytes(stderr).unwrap_or_default());
    let said: String = said.chars().take(QUOTE_LIMIT).collect();
    let reason = format!("ended the compiler ({status}); mend the macro or its input");
    if said.is_empty() { reason } else { format!("{reason}\n{said}") }
}
