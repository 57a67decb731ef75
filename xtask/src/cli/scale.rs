//! `scale`: time the solution on ever larger generated inputs.

use std::num::NonZeroU64;

use anyhow::Result;

use super::generated;
use super::status::Status;
use crate::judge::Pool;
use crate::stress::{self, GeneratorArgs, ScaleOptions};

/// Time main.rs on the generator's largest and most extreme inputs, against the limits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name or a path [default: the problem whose folder you are in, or else the one edited last]
    problem: Option<String>,
    /// The largest size to ask for: the problem's bound on n
    #[arg(long, value_name = "N", default_value = "200000")]
    size: NonZeroU64,
    /// The first of the seeds that each size is generated with
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Leave the generator's draws to chance: try no shapes, and raise no length
    #[arg(long)]
    plain: bool,
    /// Print one JSON object a line, as things happen
    #[arg(long)]
    events: bool,
}

const EXAMPLES: &str = "\
It needs only `gen <seed> <size>` beside main.rs, or `a_gen` beside a loose a.rs. No brute force is
run, and no answer is checked. A generator on algo::Random is made to reach the full size, in
shapes such as sorted, all equal or a path, and the slowest is named. A workspace from an older
ladle needs `ladle init --update` for that.

Examples:
  ladle new 1543c --gen
  ladle scale 1543c
  ladle scale 1543c --size 5000";

pub fn run(Args { problem, size, seed, plain, events }: Args) -> Result<Status> {
    let last = GeneratorArgs { seed, size: size.get() };
    let options = ScaleOptions { last, alters_draws: !plain };
    generated::run(problem.as_deref(), events, &|subject, cancellation| {
        stress::scale(subject, options, &mut Pool::new(Some(1), cancellation))
    })
}
