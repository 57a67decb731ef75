//! `judge`: run the bundle on the cases.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::status::Status;
use super::{progress, report, terminal, watch};
use crate::judge::{self, Options, Pool, ProblemReport, Verdict};
use crate::workspace::{Problem, Workspace};

/// Bundle, compile, run and compare
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, alias = "test")]
pub struct Args {
    /// Names or paths; with none, every problem
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Run only this case; may be given again
    #[arg(long = "case", value_name = "NAME")]
    only: Vec<String>,
    /// Take the cases from this folder (oj, Kattis or Library Checker layout)
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Also run every case with overflow checks, and fail those that overflow
    #[arg(long)]
    debug: bool,
    /// Judge again on each save of the solution, a library or a case
    #[arg(long)]
    watch: bool,
    /// Print the results as one JSON document
    #[arg(long)]
    json: bool,
    /// Run and list every case, with the start of its output
    #[arg(long, short)]
    verbose: bool,
    /// How many cases to run at once [default: one for each core, up to 8]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

const EXAMPLES: &str = "\
Examples:
  ladle judge                       every problem
  ladle judge .                     the one whose folder you are in
  ladle judge soup --case 2         one case
  ladle judge soup --watch          again on each save
  ladle judge a.rs --cases tests    any file, any cases";

pub fn run(args: Args) -> Result<Status> {
    let (only, folder) = (args.only.clone(), args.cases.clone());
    let exhaustive = args.verbose || args.json;
    let options = Options { only, folder, debug: args.debug, verbose: args.verbose, exhaustive };
    let mut pool = Pool::new(args.jobs.map(usize::from));
    let mut round = |workspace: &Workspace, names: &[String]| {
        let mut reports = Vec::new();
        for name in names {
            let report = match workspace.problem(name) {
                Ok(problem) => judged(workspace, &problem, &options, &mut pool),
                Err(error) => ProblemReport::new(name).broken(&error),
            };
            announce(&report, args.json, args.verbose)?;
            reports.push(report);
        }
        conclude(&reports, args.json).map(|()| reports)
    };
    let workspace = Workspace::find()?;
    for name in &args.problems {
        workspace.entry(name)?;
    }
    if args.watch {
        return watch::run(&workspace, &args.problems, args.cases.as_deref(), round);
    }
    let names = if args.problems.is_empty() { workspace.names() } else { args.problems.clone() };
    ensure!(
        !names.is_empty(),
        "there are no problems in solutions/; name a .rs file, or use `new`"
    );
    Ok(report::gravest(&round(&workspace, &names)?).into())
}

/// Judges every case, with overflow checks too, and prints the report. Gives the bundle that ran.
pub(super) fn for_submission(
    workspace: &Workspace,
    problem: &Problem,
) -> Result<(Verdict, Option<String>)> {
    let options = Options { debug: true, ..Options::default() };
    let report = judged(workspace, problem, &options, &mut Pool::new(None));
    announce(&report, false, false)?;
    Ok((report.verdict, report.bundle))
}

fn judged(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    pool: &mut Pool,
) -> ProblemReport {
    progress::during(&problem.name, |progress| {
        judge::judge(workspace, problem, options, pool, progress)
    })
}

/// Says what there is to say of one problem, as soon as it is known.
fn announce(report: &ProblemReport, json: bool, verbose: bool) -> Result<()> {
    for warning in &report.warnings {
        terminal::warning(warning);
    }
    if report.verdict.is_failure() && !report.message.is_empty() {
        terminal::error(&anyhow::anyhow!("{}", report.message));
    }
    if json { Ok(()) } else { terminal::result(report::problem(report, verbose)) }
}

fn conclude(reports: &[ProblemReport], json: bool) -> Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        problems: &'a [ProblemReport],
    }
    if json {
        let document = serde_json::to_string(&Document { problems: reports })?;
        return terminal::verbatim((document + "\n").as_bytes());
    }
    if reports.len() < 2 {
        return Ok(());
    }
    terminal::result(format_args!("\n{}", report::total(reports)))
}
