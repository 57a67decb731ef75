//! `stress`: search generated inputs for a small one on which the solution fails.

use std::num::{NonZeroU64, NonZeroUsize};

use anyhow::Result;

use super::generated;
use super::status::Status;
use crate::judge::Pool;
use crate::stress::{self, SearchOptions};

/// Search for a small input on which main.rs and the brute force disagree
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name or a path [default: the problem whose folder you are in, or else the one edited last]
    problem: Option<String>,
    /// How many seeds to try; on algo::Random, each also gives an extreme input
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
    /// Leave the generator's draws to chance: try no shapes, and shrink only by other seeds
    #[arg(long)]
    plain: bool,
    /// Print one JSON object a line, as things happen
    #[arg(long)]
    events: bool,
}

const EXAMPLES: &str = "\
Beside main.rs, `gen <seed> <size>` prints one input, and `brute` answers it. Each may be a .rs,
.cpp or .py file. With no `brute`, this hunts for crashes and the slowest input. `scale` times
large inputs. For a loose a.rs they are called `a_gen` and `a_brute`. A `validator` in
problem.toml checks each input. For a Baekjoon problem, a clone that `collections` in ladle.toml
names stands in for whatever you have not written.

Examples:
  ladle new 1543c --gen --brute                      start both
  ladle stress 1543c
  ladle stress 1543c --seed 1001 --runs 5000         go on with new inputs
  ladle stress 1543c --seed 17 --size 4 --runs 1     one seed again";

pub fn run(args: Args) -> Result<Status> {
    let Args { problem, runs, seed, size, debug, jobs, plain, events } = args;
    let size = size.map(u64::from);
    let options = SearchOptions {
        runs: runs.get(),
        seed,
        size,
        checks_overflow: debug,
        alters_draws: !plain,
    };
    generated::run(problem.as_deref(), events, &|subject, cancellation| {
        stress::stress(subject, options, &mut Pool::new(jobs.map(usize::from), cancellation))
    })
}
