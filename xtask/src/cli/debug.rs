//! `debug`: starts a debugger on a solution and a case.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::terminal::{self, GOOD};
use super::{choose, progress};
use crate::compile::{Compiler, Debuggable};
use crate::import::store;
use crate::judge::Progress;
use crate::run::attached;
use crate::settings::Edition;
use crate::text::printable;
use crate::workspace::{Problem, Workspace};
use crate::{cache, files};

/// Start a debugger at the solution's `main`, with a case as its input
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name or a path [default: the problem whose folder you are in, or else the one edited last]
    problem: Option<String>,
    /// The case [default: the first]
    #[arg(long, short, value_name = "NAME")]
    case: Option<String>,
    /// [default: gdb on Linux and lldb elsewhere, or the other if only that is installed]
    #[arg(long, value_name = "NAME")]
    debugger: Option<Debugger>,
    /// Only leave the program and its input in the cache's folder `debug`, for an editor to start
    #[arg(long, conflicts_with = "debugger")]
    no_start: bool,
}

const EXAMPLES: &str = "\
Examples:
  ladle debug
  ladle debug a --case 2
  ladle debug a --debugger lldb

In VS Code, after `init`, F5 does this for the open file.";

/// The file in the debugger's folder that is the program's stdin.
const INPUT: &str = "input";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Debugger {
    Gdb,
    Lldb,
}

/// Gives the debugger's exit status.
pub fn run(args: Args) -> Result<i32> {
    let workspace = Workspace::find()?;
    let problem = choose::problem_or_last(&workspace, args.problem.as_deref())?;
    let debugger = (!args.no_start).then(|| Debugger::find(args.debugger)).transpose()?;
    let (lease, folder) = (cache::lease(&workspace.cache), workspace.cache.join("debug"));
    // An editor's prompt gives an empty name for no choice.
    let case = match args.case.filter(|name| !name.is_empty()) {
        Some(name) => Some(problem.case(&name, &workspace.cache)?),
        None => problem.survey_cases(&workspace.cache)?.cases.into_iter().next(),
    };
    let input = case.as_ref().map(|case| files::read_text(&case.input)).transpose()?;
    let input = input.unwrap_or_default();
    for name in [INPUT].into_iter().chain(problem.settings.input_file.as_deref()) {
        files::write_atomic(&folder.join(name), input.as_bytes())?;
    }
    let binary = build(&workspace, &problem, &folder)?;
    drop(lease);
    terminal::progress(format_args!("{GOOD}Built{GOOD:#} {}", files::shown(&binary)));
    match case {
        Some(case) => {
            terminal::progress(format_args!("Its input is case {}.", printable(&case.name)))
        }
        None => terminal::warning("it has no cases, so its input is empty; `add` makes one"),
    }
    let Some(debugger) = debugger else { return Ok(0) };
    let mut command = debugger.command(&binary);
    command.current_dir(&folder);
    attached::hand_over(command, problem.stack_limit()).context("cannot start the debugger")
}

fn build(workspace: &Workspace, problem: &Problem, folder: &Path) -> Result<PathBuf> {
    store::ensure_listed(workspace, &problem.entry)?.inspect(|warning| terminal::warning(warning));
    let usual = Edition(2021);
    let on_offer = problem.site.as_ref().map_or(usual, |site| site.edition_for(usual));
    let debuggable = Debuggable {
        entry: &problem.entry,
        edition: problem.settings.edition.unwrap_or(on_offer),
        stack: problem.stack_limit(),
        compiler: &Compiler::find(None, &workspace.root, &workspace.cache)?,
        cache: &workspace.cache,
    };
    progress::during(&problem.name, |progress| {
        progress(Progress::of("compiling"));
        debuggable.build_into(folder)
    })
}

impl Debugger {
    fn find(chosen: Option<Self>) -> Result<Self> {
        let candidates = match chosen {
            Some(chosen) => vec![chosen],
            None if cfg!(target_os = "linux") => vec![Debugger::Gdb, Debugger::Lldb],
            None => vec![Debugger::Lldb, Debugger::Gdb],
        };
        let names = Vec::from_iter(candidates.iter().map(|it| it.name())).join(" or ");
        let found = candidates.into_iter().find(|it| works(it.name()));
        found.with_context(|| {
            format!("cannot run {names}; install it, or debug from VS Code with F5")
        })
    }

    fn name(self) -> &'static str {
        match self {
            Debugger::Gdb => "gdb",
            Debugger::Lldb => "lldb",
        }
    }

    /// No outside text goes into the debugger's own commands.
    fn command(self, binary: &Path) -> Command {
        // Rust's wrapper shows a `Vec` as its elements. Some toolchains have none.
        let wrapper = format!("rust-{}", self.name());
        let mut command = Command::new(if works(&wrapper) { &wrapper } else { self.name() });
        match self {
            Debugger::Gdb => command.args(["--quiet", "-ex", &format!("start < {INPUT}")]),
            Debugger::Lldb => command
                .args(["-o", &format!("settings set target.input-path {INPUT}")])
                .args([
                    "-o",
                    "breakpoint set --shlib main --func-regex ^[^:]+::main(::h[0-9a-f]+)?$",
                ])
                .args(["-o", "run"]),
        };
        command.arg(binary);
        command
    }
}

fn works(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success())
}
