//! `judge`: run the bundle on the cases.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::fit::Fit;
use super::status::Status;
use super::{choose, json, progress, report, terminal, watch};
use crate::judge::{self, FullReport, Options, Pool, ProblemReport};
use crate::prepare::Style;
use crate::workspace::{Problem, Workspace};

/// Bundle, compile, run and compare
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, alias = "test")]
pub struct Args {
    /// Names, paths, or folders of problems; with none, every problem
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    fit: Fit,
    /// Run only this case; may be given again
    #[arg(long = "case", value_name = "NAME")]
    only: Vec<String>,
    /// Take the cases from this folder (oj, Kattis or Library Checker layout)
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Also run every case with overflow checks and `debug_assert!`, and fail those that panic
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
  ladle judge c                     that of the contest edited last
  ladle judge abc096                a whole contest
  ladle judge soup --case 2         one case
  ladle judge soup --watch          again on each save
  ladle judge soup --for cf         as another site would build it
  ladle judge a.rs --cases tests    any file, any cases";

pub fn run(args: Args) -> Result<Status> {
    let (only, folder) = (args.only.clone(), args.cases.clone());
    let exhaustive = args.verbose || args.json;
    let options = Options { only, folder, debug: args.debug, verbose: args.verbose, exhaustive };
    let mut pool = Pool::new(args.jobs.map(usize::from));
    let mut round = |workspace: &Workspace, names: &[String]| {
        let mut all = Vec::new();
        for name in names {
            let judged = match workspace.problem(name).and_then(|it| args.fit.apply(workspace, it))
            {
                Ok((problem, style)) => judged(workspace, &problem, style, &options, &mut pool),
                Err(error) => FullReport::new(name).broken(&error),
            };
            announce(&judged, args.json, args.verbose)?;
            all.push(judged);
        }
        conclude(all, args.json)
    };
    let workspace = Workspace::find()?;
    let chosen = choose::several(&workspace, &args.problems)?;
    if let Some(site) = &args.fit.site {
        workspace.sites.named(site)?;
    }
    if args.watch {
        return watch::run(&workspace, &chosen, args.cases.as_deref(), round);
    }
    let names = if chosen.is_empty() { workspace.all_names() } else { chosen };
    ensure!(
        !names.is_empty(),
        "there are no problems in solutions/; name a .rs file, or use `new`"
    );
    Ok(report::gravest(&round(&workspace, &names)?).into())
}

/// Judges every case, with overflow checks too, and prints the report.
pub(super) fn for_submission(
    workspace: &Workspace,
    problem: &Problem,
    style: Style,
) -> Result<ProblemReport> {
    let options = Options { debug: true, ..Options::default() };
    let judged = judged(workspace, problem, style, &options, &mut Pool::new(None));
    announce(&judged, false, false)?;
    Ok(judged.report)
}

fn judged(
    workspace: &Workspace,
    problem: &Problem,
    style: Style,
    options: &Options,
    pool: &mut Pool,
) -> FullReport {
    progress::during(&problem.name, |progress| {
        judge::judge_with_style(workspace, problem, style, options, pool, progress)
    })
}

/// Says what there is to say of one problem, as soon as it is known.
fn announce(judged: &FullReport, json: bool, verbose: bool) -> Result<()> {
    let report = &judged.report;
    for warning in &report.warnings {
        terminal::warning(warning);
    }
    if report.verdict.is_failure() && !report.message.is_empty() {
        terminal::error(&anyhow::anyhow!("{}", report.message));
    }
    if json { Ok(()) } else { terminal::result(report::problem(judged, verbose)) }
}

/// Prints what sums up a round, and gives its reports.
fn conclude(all: Vec<FullReport>, json: bool) -> Result<Vec<ProblemReport>> {
    if json {
        json::print(&json::Judging::of(&all))?;
    }
    let reports: Vec<ProblemReport> = all.into_iter().map(|judged| judged.report).collect();
    if !json && reports.len() > 1 {
        terminal::result(format_args!("\n{}", report::total(&reports)))?;
    }
    Ok(reports)
}
