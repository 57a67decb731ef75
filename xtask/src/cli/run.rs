//! `run`: runs a solution on what the user types or pipes, or on a case.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::terminal::{self, FAINT};
use super::{choose, intake, progress};
use crate::compile::Relocator;
use crate::judge::{Attempt, Executable, Input, Progress, Role};
use crate::leetcode::Signature;
use crate::prepare::{self, Overflow};
use crate::run::attached::{self, Ending};
use crate::run::{Job, Runner};
use crate::settings::Size;
use crate::workspace::{Problem, Workspace};
use crate::{cache, files};

/// Run a solution on what you type, on a pipe or on a case
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name or a path [default: the problem whose folder you are in, or else the one edited last]
    problem: Option<String>,
    /// Read this case's input, and not stdin
    #[arg(long, short, value_name = "NAME")]
    case: Option<String>,
    /// Build it as the site does: optimised, with `debug!` and overflow checks off
    #[arg(long, short)]
    release: bool,
}

const EXAMPLES: &str = "\
Examples:
  ladle run                                    type an input
  ladle run a --case 2
  ladle run a --release < input.txt > output.txt

The solution's stdout, stderr and exit status are passed through. It has the site's stack, and no
other limit.";

/// Gives the solution's exit status.
pub fn run(args: Args) -> Result<i32> {
    let workspace = Workspace::find()?;
    let problem = choose::problem_or_last(&workspace, args.problem.as_deref())?;
    let _lease = cache::lease(&workspace.cache);
    let case = args.case.map(|name| problem.case(&name, &workspace.cache)).transpose()?;
    let program = progress::during(&problem.name, |progress| {
        progress(Progress::of("compiling"));
        match args.release {
            true => prepare::solution(&workspace, &problem, Overflow::Wraps),
            false => prepare::unoptimised(&workspace, &problem),
        }
    })?;
    program.warnings.iter().for_each(|warning| terminal::warning(warning));
    let solution = Executable::solution(&workspace, &problem, program);

    let runner = Runner::start()?;
    let mut job = job(&runner, &problem, &solution, case.map(|case| case.input))?;
    if problem.settings.input_file.is_none() && problem.settings.output_file.is_none() {
        job.folder.clone_from(&workspace.here);
    }
    let mut relocator =
        Relocator::new(&solution.program().context("the solution is not a bundle")?.bundle);
    let mut has_overflowed = false;
    let Ending { status, killed_by } = attached::run(&job, |bytes| {
        has_overflowed |= memchr::memmem::find(bytes, b"has overflowed its stack").is_some();
        io::stderr().write_all(&relocator.push(bytes))
    })?;
    let _ = io::stderr().write_all(&relocator.finish());

    if let Some(mut answer) = job.named_output.and_then(|path| File::open(path).ok()) {
        terminal::copy(&mut answer)?;
    } else if let (Some(name), 0) = (&problem.settings.output_file, status) {
        terminal::warning(&format!("it did not write {name}"));
    }
    match killed_by {
        Some(_) if has_overflowed => terminal::warning(&format!(
            "the stack is {}, which `stack_limit` in problem.toml sets{}",
            Size(job.limits.stack),
            if args.release {
                ""
            } else {
                "; with --release, as on the site, calls take less of it"
            }
        )),
        Some(cause) => terminal::warning(&format!("it was killed by {cause}")),
        None => {}
    }
    Ok(status)
}

/// A job with no file for stdin reads the user's own.
fn job(
    runner: &Runner,
    problem: &Problem,
    solution: &Executable,
    case: Option<PathBuf>,
) -> Result<Job> {
    let on = |path: &Path, origin: &str| {
        let input = Input::stage(runner, solution, path, origin)?;
        Attempt::job(runner, solution, Role::Solution, &input, &problem.settings)
    };
    if let Some(case) = case {
        return on(&case, &files::shown(&case));
    }
    let typed = runner.empty_file()?;
    if let Some(signature) = solution.signature() {
        fs::write(&typed, leetcode_case(signature)?)?;
        return on(&typed, "stdin");
    }
    if io::stdin().is_terminal() {
        let end = intake::END_OF_INPUT;
        terminal::progress(format_args!("{FAINT}Type the input; {end} ends it.{FAINT:#}"));
    }
    if problem.settings.input_file.is_some() {
        io::copy(&mut io::stdin(), &mut File::create(&typed)?).context("cannot read stdin")?;
        return on(&typed, "stdin");
    }
    Ok(Job { stdin: None, ..on(&typed, "stdin")? })
}

/// At a terminal, the case ends as soon as it is whole, or else at an empty line.
fn leetcode_case(signature: &Signature) -> Result<String> {
    if !io::stdin().is_terminal() {
        return intake::read("-".as_ref(), "the case");
    }
    terminal::progress(format_args!("{FAINT}Type the case, a line for each parameter.{FAINT:#}"));
    let mut text = String::new();
    for line in io::stdin().lines() {
        let line = line.context("cannot read stdin")?;
        text += &format!("{line}\n");
        if line.is_empty() || signature.case(&text, "stdin").is_ok() {
            break;
        }
    }
    Ok(text)
}
