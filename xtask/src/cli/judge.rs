//! `judge`: run the bundle on the cases.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use super::bundle_options::BundleOptions;
use super::status::Status;
use super::{choose, json, progress, report, terminal, watch};
use crate::cancel::Cancellation;
use crate::judge::{FirstLook, FullReport, MoreOptions, Options, Pool, ProblemReport, Session};
use crate::prepare::BundleStyle;
use crate::workspace::{Problem, Workspace};

/// Bundle, compile, run and compare
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, alias = "test")]
pub struct Args {
    /// Names, paths, or folders of problems; with none, every problem
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    bundle_options: BundleOptions,
    /// Run only this case; may be given again
    #[arg(long = "case", value_name = "NAME")]
    only: Vec<String>,
    /// Take the cases from this folder (oj, Kattis or Library Checker layout)
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Also run every case with overflow checks and `debug_assert!`, fail those that panic, and show
    /// what `debug!` prints on those that pass
    #[arg(long)]
    debug: bool,
    /// Also run every case with CRLF in its input, as `submit` does for Codeforces
    #[arg(long)]
    crlf: bool,
    /// Save the failing test of a multi-test case as a case of its own
    #[arg(long)]
    isolate: bool,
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
  ladle judge c --isolate           save the one failing test of many
  ladle judge soup --for cf         as another site would build it
  ladle judge a.rs --cases tests    any file, any cases";

pub fn run(args: Args) -> Result<Status> {
    let round = |workspace: &Workspace, names: &[String], cancellation: &Cancellation| {
        round(&args, workspace, names, cancellation)
    };
    let workspace = Workspace::find()?;
    let chosen = choose::several(&workspace, &args.problems)?;
    if let Some(site) = &args.bundle_options.site {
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
    Ok(report::gravest(&round(&workspace, &names, &Cancellation::default())?).into())
}

/// Judges these problems, and prints the reports. On cancellation, gives those that were complete.
fn round(
    args: &Args,
    workspace: &Workspace,
    names: &[String],
    cancellation: &Cancellation,
) -> Result<Vec<ProblemReport>> {
    let (only, folder) = (args.only.clone(), args.cases.clone());
    let exhaustive = args.verbose || args.json;
    let is_awaited = names.len() == 1;
    let reporter = Reporter {
        options: Options {
            only,
            folder,
            debug: args.debug,
            crlf: args.crlf,
            verbose: args.verbose,
            exhaustive,
        },
        more: MoreOptions { isolate: args.isolate, all_prints: args.debug, is_awaited },
        json: args.json,
        shows_first_look: is_awaited && (args.watch || std::io::stderr().is_terminal()),
    };
    let mut pool = Pool::until(args.jobs.map(usize::from), cancellation);
    let mut all = Vec::new();
    for name in names {
        let judged =
            match workspace.problem(name).and_then(|it| args.bundle_options.apply(workspace, it)) {
                Ok((problem, style)) => reporter.judge(workspace, &problem, style, &mut pool)?,
                Err(error) => Some(
                    reporter.finish(FullReport::new(name).broken(&error), Printed::default())?,
                ),
            };
        let Some(judged) = judged else { break };
        all.push(judged);
    }
    if all.is_empty() { Ok(Vec::new()) } else { conclude(all, args.json) }
}

/// Judges every case, with overflow checks too, and prints the report.
pub(super) fn for_submission(
    workspace: &Workspace,
    problem: &Problem,
    style: BundleStyle,
) -> Result<ProblemReport> {
    let crlf = problem.site.as_ref().is_some_and(|site| site.may_give_crlf);
    let options = Options { debug: true, crlf, ..Options::default() };
    let reporter = Reporter { options, ..Reporter::default() };
    let judged = reporter.judge(workspace, problem, style, &mut Pool::new(None))?;
    Ok(judged.context("cancelled")?.report)
}

/// Judges a problem, and says what there is to say as soon as it is known.
#[derive(Default)]
struct Reporter {
    options: Options,
    more: MoreOptions,
    json: bool,
    shows_first_look: bool,
}

/// How much of a report has been printed.
#[derive(Default, Clone, Copy)]
struct Printed {
    warnings: usize,
    lines: usize,
}

impl Reporter {
    /// `None` if it was cancelled.
    fn judge(
        &self,
        workspace: &Workspace,
        problem: &Problem,
        style: BundleStyle,
        pool: &mut Pool,
    ) -> Result<Option<FullReport>> {
        let printed = OnceLock::new();
        let judged = progress::with_bar(&problem.name, |progress, bar| {
            let show_look = |look: &FirstLook| {
                bar.suspend(|| terminal::progress(report::first_look(&problem.name, look)))
            };
            let on_verdict = &|judged: &FullReport| {
                printed.get_or_init(|| bar.suspend(|| self.start(judged)));
            };
            let (options, more) = (&self.options, self.more);
            let on_first_look = self.shows_first_look.then_some(&show_look as _);
            Session {
                workspace,
                problem,
                style,
                options,
                more,
                progress,
                on_first_look,
                on_verdict,
            }
            .judge(pool)
        });
        if pool.cancellation().is_cancelled() {
            return Ok(None);
        }
        self.finish(judged, printed.into_inner().transpose()?.unwrap_or_default()).map(Some)
    }

    /// Prints a report up to its first failure, whose cause is yet to be looked for.
    fn start(&self, judged: &FullReport) -> Result<Printed> {
        judged.report.warnings.iter().for_each(|warning| terminal::warning(warning));
        let mut printed = Printed { warnings: judged.report.warnings.len(), lines: 0 };
        if !self.json {
            let lines = report::problem(judged, self.options.verbose);
            printed.lines = lines.up_to_failure;
            terminal::result(lines.all[..printed.lines].join("\n"))?;
        }
        Ok(printed)
    }

    fn finish(&self, judged: FullReport, printed: Printed) -> Result<FullReport> {
        let report = &judged.report;
        let warn =
            || report.warnings[printed.warnings..].iter().for_each(|it| terminal::warning(it));
        // A warning waits for the end of a report that has begun.
        let has_begun = printed.lines > 0;
        if !has_begun {
            warn();
        }
        if report.verdict.is_failure() && !report.message.is_empty() {
            terminal::error(&anyhow::anyhow!("{}", report.message));
        }
        if !self.json {
            terminal::result(
                report::problem(&judged, self.options.verbose).all[printed.lines..].join("\n"),
            )?;
        }
        if has_begun {
            warn();
        }
        Ok(judged)
    }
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
