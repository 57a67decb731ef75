//! The command line: the only part that prints.

mod add;
mod bundle;
mod completions;
mod copy;
mod fit;
mod heap;
mod import;
mod intake;
mod json;
mod judge;
mod list;
mod listen;
mod new;
mod output;
mod progress;
mod report;
mod started;
mod status;
mod stress;
mod submit;
mod terminal;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::fault::Rejected;
use crate::run::launcher;
use status::Status;

/// Bundle, judge and submit competitive programming solutions written in Rust.
#[derive(Parser)]
#[command(name = "ladle", version, after_help = EXAMPLES)]
enum Command {
    Bundle(bundle::Args),
    Judge(judge::Args),
    Stress(stress::Args),
    New(new::Args),
    Import(import::Args),
    Listen(listen::Args),
    Add(add::Args),
    Submit(submit::Args),
    List(list::Args),
    Completions(completions::Args),
}

const EXAMPLES: &str = "\
Examples:
  ladle new https://codeforces.com/contest/1543/problem/C
  ladle judge 1543c
  ladle submit 1543c

In a checkout, `cargo xtask` stands for `ladle`.
Exit status: 0 success, 1 the solution is at fault, 2 the command or the set-up is.";

pub fn main() -> ExitCode {
    if launcher::serve_if_asked() {
        return ExitCode::SUCCESS;
    }
    heap::grow_in_large_steps();
    let status = Command::parse().run().unwrap_or_else(|error| {
        terminal::error(&error);
        if Rejected::caused(&error) { Status::SolutionAtFault } else { Status::SetupAtFault }
    });
    ExitCode::from(status as u8)
}

impl Command {
    fn run(self) -> Result<Status> {
        match self {
            Command::Bundle(args) => bundle::run(args),
            Command::Judge(args) => judge::run(args),
            Command::Stress(args) => stress::run(args),
            Command::New(args) => new::run(args),
            Command::Import(args) => import::run(args),
            Command::Listen(args) => listen::run(args),
            Command::Add(args) => add::run(args),
            Command::Submit(args) => submit::run(args),
            Command::List(args) => list::run(args),
            Command::Completions(args) => completions::run(args, Command::command()),
        }
    }
}
