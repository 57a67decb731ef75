//! Judges all the cases of one problem.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use anyhow::{Result, ensure};

use super::overflow::check_for_overflow;
use super::pool::Pool;
use super::record;
use super::referee::Referee;
use super::report::{CaseReport, FullReport, ProblemReport};
use super::scores::Scoreboard;
use super::verdict::Verdict;
use crate::prepare::Style;
use crate::run::Runner;
use crate::workspace::cases::{self, Case, Found, Survey};
use crate::workspace::{Problem, Workspace};
use crate::{cache, fault, files};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The names of the cases to run. None means all.
    pub only: Vec<String>,
    /// Where to find the cases, in place of the problem's own folder.
    pub folder: Option<PathBuf>,
    /// Run every case with overflow checks too, not only those that fail.
    pub debug: bool,
    /// Report the start of the output of accepted cases too.
    pub verbose: bool,
    /// Go on to the last case however many time out.
    pub exhaustive: bool,
}

/// After this many timeouts the verdict is known, and each further one would only cost seconds.
const ENOUGH_TIMEOUTS: usize = 3;

/// How far a long job has come.
#[derive(Debug, Clone, Copy)]
pub struct Progress {
    pub activity: &'static str,
    pub done: usize,
    /// Zero where the steps are not counted.
    pub total: usize,
}

impl Progress {
    pub fn of(activity: &'static str) -> Self {
        Progress { activity, done: 0, total: 0 }
    }
}

/// Judges a problem, and records the verdict if it is one on all the problem's own cases, with its
/// own site and settings.
pub fn judge(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    pool: &mut Pool,
    progress: &(dyn Fn(Progress) + Sync),
) -> ProblemReport {
    match Style::of(problem) {
        Ok(style) => judge_with_style(workspace, problem, style, options, pool, progress).report,
        Err(error) => ProblemReport::new(&problem.name).broken(&error),
    }
}

/// As [`judge`], with the bundle in this style, and with the scores and the diagnostics.
pub(crate) fn judge_with_style(
    workspace: &Workspace,
    problem: &Problem,
    style: Style,
    options: &Options,
    pool: &mut Pool,
    progress: &(dyn Fn(Progress) + Sync),
) -> FullReport {
    let _lease = cache::lease(&workspace.cache);
    let began = SystemTime::now();
    let mut full = FullReport::new(&problem.name);
    let session = Session { problem, style, options, progress };
    if let Err(error) = session.judge_into(workspace, pool, &mut full) {
        full = full.broken(&error);
    }
    let ran_all_own_cases = options.only.is_empty() && options.folder.is_none();
    if ran_all_own_cases
        && has_saved_settings(workspace, problem, style)
        && let Err(error) = record::save(workspace, problem, &full.report, began)
    {
        full.report.warnings.push(fault::message(&error));
    }
    full
}

/// Whether `--for` and `--minify` have left the problem as its files describe it.
fn has_saved_settings(workspace: &Workspace, problem: &Problem, style: Style) -> bool {
    let site = |problem: &Problem| problem.site.as_ref().map(|site| site.name.clone());
    workspace.open(&problem.entry).is_ok_and(|saved| site(&saved) == site(problem))
        && Style::of(problem).is_ok_and(|saved| saved.minify == style.minify)
}

struct Session<'a> {
    problem: &'a Problem,
    style: Style,
    options: &'a Options,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl Session<'_> {
    fn judge_into(
        &self,
        workspace: &Workspace,
        pool: &mut Pool,
        FullReport { report, scores, diagnostics }: &mut FullReport,
    ) -> Result<()> {
        let cases = self.cases(workspace, &mut report.warnings)?;
        (self.progress)(Progress::of("compiling"));
        let mut referee = Referee::for_solution(workspace, self.problem, self.style)?;
        referee.shows_all_output = self.options.verbose;
        let folder = self.options.folder.as_ref().unwrap_or(&self.problem.cases);
        referee.scoreboard = Some(Scoreboard::of(workspace, self.problem, folder));
        report.sources.clone_from(&referee.solution.sources);
        if let Some(program) = referee.solution.program() {
            report.bundle = Some(program.bundle.text.clone());
            report.warnings.extend_from_slice(&program.warnings);
            diagnostics.clone_from(&program.bundle.lints);
        }
        referee.build_checkers()?;
        report.sources.extend(referee.checkers().flat_map(|checker| checker.sources.clone()));
        if let Some(reason) = referee.why_not_judgeable() {
            report.message = reason;
            return Ok(());
        }
        report.cases = self.run(&referee, pool, &cases)?;
        report.skipped = cases.len() - report.cases.len();
        (self.progress)(Progress::of("checking for overflow"));
        let ran = &cases[..report.cases.len()];
        match check_for_overflow(&referee, pool, ran, &mut report.cases, self.options.debug) {
            Err(error) if !self.options.debug => {
                report
                    .warnings
                    .push(format!("could not check for overflow: {}", fault::message(&error)));
            }
            other => other?,
        }
        report.verdict = Verdict::overall(report.cases.iter().map(|case| case.verdict));
        if cases.is_empty() {
            let folder = files::shown(folder);
            report.message =
                format!("it compiles, but has no cases; put 1.in and 1.out in {folder}");
        }
        if let Some(scoreboard) = referee.scoreboard {
            *scores = scoreboard.finish(&report.cases)?;
        }
        Ok(())
    }

    fn cases(&self, workspace: &Workspace, warnings: &mut Vec<String>) -> Result<Vec<Case>> {
        let survey = match &self.options.folder {
            Some(folder) => {
                ensure!(folder.is_dir(), "{} is not a folder", files::shown(folder));
                cases::survey(folder, |_| false)?
            }
            None => self.problem.survey_cases(&workspace.cache)?,
        };
        let Survey { found: Found { cases, strays }, passed_over, warnings: left_out } = survey;
        warnings.extend(left_out);
        let unused =
            |answer: &PathBuf| format!("{} is an answer with no input", files::shown(answer));
        warnings.extend(strays.iter().map(unused));
        warnings.extend(ignored_files_warning(&passed_over));
        cases::chosen(cases, &self.options.only)
    }

    /// Runs the first case alone, and the rest side by side for as long as none times out.
    /// Runs in parallel slow each other down, so a case that times out is run again alone.
    fn run(&self, referee: &Referee, pool: &mut Pool, cases: &[Case]) -> Result<Vec<CaseReport>> {
        let (done, total) = (AtomicUsize::new(0), cases.len());
        let judge = |runner: &mut Runner, index: usize| {
            let done = done.fetch_add(1, Ordering::Relaxed).min(index);
            (self.progress)(Progress { activity: "judging", done, total });
            let Case { name, input, answer } = &cases[index];
            referee.judge(runner, name, input, answer.as_deref())
        };
        let timed_out = |report: &CaseReport| report.verdict == Verdict::TimeLimit;
        let mut early = Vec::new();
        if total > 2 && pool.is_parallel() {
            early.push(judge(pool.alone()?, 0));
            if !timed_out(&early[0]) {
                early.extend(pool.map(1..total, judge, timed_out)?);
            }
        }
        let (mut early, mut reports, mut timeouts) = (early.into_iter(), Vec::new(), 0);
        while reports.len() < total && (timeouts < ENOUGH_TIMEOUTS || self.options.exhaustive) {
            let report = match early.next() {
                Some(report) if reports.is_empty() || !timed_out(&report) => report,
                _ => judge(pool.alone()?, reports.len()),
            };
            timeouts += usize::from(timed_out(&report));
            reports.push(report);
        }
        Ok(reports)
    }
}

/// The warning for the files in a case folder that belong to no case.
fn ignored_files_warning(paths: &[PathBuf]) -> Option<String> {
    const NAMED: usize = 10;
    let mut names: Vec<String> = paths.iter().take(NAMED).map(|path| files::shown(path)).collect();
    if paths.len() > NAMED {
        names.push(format!("and {} more", paths.len() - NAMED));
    }
    let way_out = "a case is a pair such as 1.in and 1.out";
    (!names.is_empty()).then(|| format!("passed over {}; {way_out}", names.join(", ")))
}
