//! `gen`: print one generated input, or save several as cases.

use std::num::{NonZeroU64, NonZeroUsize};

use anyhow::Result;

use super::generated;
use super::status::Status;
use super::terminal::{self, GOOD};
use crate::base::files;
use crate::base::text::{counted, printable};
use crate::judge::Pool;
use crate::stress::{self, GenOptions};
use crate::workspace::cases::Case;

/// Print one generated input, or save several as cases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name or a path [default: the problem whose folder you are in, or else the one edited last]
    problem: Option<String>,
    /// The seed; with --save, each further input takes the next
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// The size to ask for [default: 10]
    #[arg(long, value_name = "N")]
    size: Option<NonZeroU64>,
    /// Save this many new inputs as cases, in place of printing one
    #[arg(long, value_name = "COUNT")]
    save: Option<NonZeroUsize>,
}

const EXAMPLES: &str = "\
It runs `gen <seed> <size>` from beside main.rs, or else a collection's generators. A `validator` in
problem.toml checks each input. Saved cases get their answers from `brute` or from a collection, and
never from main.rs.

Examples:
  ladle gen 1543c
  ladle gen 1543c --seed 17 --size 4          what the generator prints for these
  ladle gen 1543c --size 200000 > big.txt
  ladle gen 1543c --save 5                    as the cases gen-1 to gen-5";

pub fn run(Args { problem, seed, size, save }: Args) -> Result<Status> {
    let (typed, options) = (problem.as_deref(), GenOptions { seed, size: size.map(u64::from) });
    match save {
        None => terminal::verbatim(&generated::with_report(typed, &|subject, cancellation| {
            stress::one_input(subject, options, &mut Pool::new(Some(1), cancellation))
        })?)?,
        Some(count) => {
            terminal::result(summary(&generated::with_report(typed, &|subject, cancellation| {
                let pool = &mut Pool::new(Some(1), cancellation);
                stress::save_inputs(subject, options, count.get(), pool)
            })?))?
        }
    }
    Ok(Status::Success)
}

fn summary(saved: &[Case]) -> String {
    let (first, names) = match saved {
        [] => return "Saved no case".to_owned(),
        [only] => (only, only.name.clone()),
        [first, .., last] => (first, format!("{} to {}", first.name, last.name)),
    };
    let answers = match saved.iter().filter(|case| case.answer.is_some()).count() {
        0 => "with no answer".to_owned(),
        count => format!("with {}", counted(count, "answer")),
    };
    let folder = printable(&files::shown(first.input.parent().unwrap_or(&first.input)));
    format!("{GOOD}Saved{GOOD:#} {} in {folder}, {answers}: {names}", counted(saved.len(), "case"))
}
