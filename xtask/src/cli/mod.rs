//! The command line: the only part that prints.

mod add;
mod answer_flags;
mod bundle;
mod bundle_options;
mod choose;
mod completions;
mod copy;
mod debug;
mod editor;
mod event_stream;
mod extension;
mod generate;
mod generated;
mod heap;
mod history;
mod import;
mod init;
mod intake;
mod json;
mod judge;
mod list;
mod listen;
mod new;
mod open;
mod progress;
mod remove;
mod report;
mod run;
mod scale;
mod started;
mod status;
mod stress;
mod submit;
mod terminal;
mod tidy;
mod tolerance;
mod upgrade;
mod wording;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::run::launcher;
use status::Status;

/// Bundle, judge and submit competitive programming solutions written in Rust.
#[derive(Parser)]
#[command(name = "ladle", version, after_help = EXAMPLES)]
enum Command {
    Init(init::Args),
    Bundle(bundle::Args),
    Judge(judge::Args),
    Run(run::Args),
    Debug(debug::Args),
    Stress(stress::Args),
    Scale(scale::Args),
    Gen(generate::Args),
    New(new::Args),
    Open(open::Args),
    Import(import::Args),
    Listen(listen::Args),
    Extension(extension::Args),
    Add(add::Args),
    Submit(submit::Args),
    List(list::Args),
    History(history::Args),
    Remove(remove::Args),
    Tidy(tidy::Args),
    Completions(completions::Args),
}

const EXAMPLES: &str = "\
Examples:
  ladle new https://codeforces.com/contest/1543/problem/C
  ladle judge c
  ladle submit c

A problem is a name, the start of one, a path, `last`, or its letter in the contest edited last.
In a checkout, `cargo xtask` stands for `ladle`.
Exit status: 0 success, 1 the solution is at fault, 2 the command or the set-up is.";

pub fn main() -> ExitCode {
    if launcher::serve_if_asked() {
        return ExitCode::SUCCESS;
    }
    heap::grow_in_large_steps();
    let status = Command::parse().run().unwrap_or_else(|error| {
        terminal::error(&error);
        Status::from(&error) as i32
    });
    // Only on Windows can the status of a solution that `run` passes on be larger than a byte.
    u8::try_from(status).map_or_else(|_| std::process::exit(status), ExitCode::from)
}

impl Command {
    /// Gives the exit status.
    fn run(self) -> Result<i32> {
        upgrade::run();
        let status = match self {
            Command::Run(args) => return run::run(args),
            Command::Debug(args) => return debug::run(args),
            Command::Init(args) => init::run(args),
            Command::Remove(args) => remove::run(args),
            Command::Tidy(args) => tidy::run(args),
            Command::Bundle(args) => bundle::run(args),
            Command::Judge(args) => judge::run(args),
            Command::Stress(args) => stress::run(args),
            Command::Scale(args) => scale::run(args),
            Command::Gen(args) => generate::run(args),
            Command::New(args) => new::run(args),
            Command::Open(args) => open::run(args),
            Command::Import(args) => import::run(args),
            Command::Listen(args) => listen::run(args),
            Command::Extension(args) => extension::run(args),
            Command::Add(args) => add::run(args),
            Command::Submit(args) => submit::run(args),
            Command::List(args) => list::run(args),
            Command::History(args) => history::run(args),
            Command::Completions(args) => completions::run(args, Command::command()),
        };
        Ok(status? as i32)
    }
}
