//! `stress`: search generated inputs for a small one on which the solution fails.

use std::num::{NonZeroU64, NonZeroUsize};

use anyhow::Result;

use super::report::{self, Details, badge};
use super::status::Status;
use super::{choose, progress, terminal};
use crate::files;
use crate::judge::{Pool, Verdict};
use crate::stress::{self, Cause, Conclusion, Failure, Options, Survival};
use crate::text::{counted, printable};
use crate::workspace::Workspace;

/// Search for a small input on which main.rs and the brute force disagree
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name or a path; with none, the problem whose folder this is
    problem: Option<String>,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZeroUsize,
    /// The first seed; each further run takes the next
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// The largest size to ask for [default: 100, or 100000 with nothing to check answers]
    #[arg(long, value_name = "N")]
    size: Option<NonZeroU64>,
    /// Also run every input with overflow checks, and fail one that overflows
    #[arg(long)]
    debug: bool,
    /// How many inputs to run at once [default: one for each core, up to 8]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

const EXAMPLES: &str = "\
Beside main.rs, `gen <seed> <size>` prints one input, and `brute` answers it. Each may be a .rs,
.cpp or .py file. With no `brute`, this hunts for crashes and the slowest input. `scale` times
large inputs.

Examples:
  ladle new 1543c --gen --brute                      start both
  ladle stress 1543c
  ladle stress 1543c --seed 1001 --runs 5000         go on with new inputs
  ladle stress 1543c --seed 17 --size 4 --runs 1     one input again";

pub fn run(args: Args) -> Result<Status> {
    let Args { problem, runs, seed, size, debug, jobs } = args;
    let options = Options { runs: runs.get(), seed, size: size.map(u64::from), debug };
    let workspace = Workspace::find()?;
    let problem = choose::problem(&workspace, problem.as_deref())?;
    let mut pool = Pool::new(jobs.map(usize::from));
    let (report, cause) = progress::during(&problem.name, |progress| {
        stress::stress(&workspace, &problem, options, &mut pool, progress)
    })?;
    for warning in &report.warnings {
        terminal::warning(warning);
    }
    let name = printable(&problem.name);
    let (text, status) = match &report.result {
        Conclusion::Survived(it) => (survival(&name, options.runs, it), Status::Success),
        Conclusion::Failed(it) => (failure(&name, it, &cause), Status::SolutionAtFault),
    };
    terminal::result(text).map(|()| status)
}

fn survival(name: &str, runs: usize, survival: &Survival) -> String {
    let Survival { verdict, inputs, largest_size, slowest, slowest_input } = survival;
    let (time, memory) =
        (report::time(slowest.report.cpu_ms), report::memory(slowest.report.peak_kib));
    let found = match verdict {
        Verdict::Accepted => "no failure",
        _ => "answers not checked for want of a brute force; no crash",
    };
    let (runs, inputs) = (counted(runs, "run"), counted(*inputs, "different input"));
    format!(
        "  slowest: {time} and {memory} on {}, kept in {}\n\
         {} {name}: {found} in {runs} ({inputs}) up to size {largest_size}",
        slowest.recipe,
        files::shown(slowest_input),
        badge(*verdict),
    )
}

fn failure(
    name: &str,
    Failure { run, first, smallest, case, was_known }: &Failure,
    Cause { test, prints, earlier }: &Cause,
) -> String {
    let mut lines =
        report::case(&smallest.report, &Details { prints, ..Details::default() }, 0, true);
    let mut found = smallest.recipe.to_string();
    if *first != smallest.recipe {
        found += &format!(", the smallest found after run {run} failed ({first})");
    }
    lines.push(format!("{} {name}: fails on {found}", badge(smallest.report.verdict)));
    let answer = if case.answer.is_some() { ", with the brute force's answer" } else { "" };
    let saved = match (test.as_ref().map(report::saved_part), was_known) {
        (None, false) => "saved as".to_owned(),
        (None, true) => "it is saved already as".to_owned(),
        (Some(part), false) => format!("{part} saved as"),
        (Some(part), true) => format!("{part} saved already as"),
    };
    lines.push(format!("     {saved} {}{answer}", files::shown(&case.input)));
    for case in earlier {
        lines.push(format!("     it fails after {}, saved too", files::shown(&case.input)));
    }
    lines.join("\n")
}
