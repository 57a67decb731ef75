//! Judges all the cases of one problem.

use std::path::PathBuf;
use std::thread;
use std::time::SystemTime;

use anyhow::{Result, ensure};

use super::case_runs::CaseRuns;
use super::checking::Laxity;
use super::diagnosis::{self, DETAILED, Diagnosis};
use super::dialogue_hint;
use super::executable::Executable;
use super::failing_test::{LONG_SEARCH_TIME, SEARCH_TIME};
use super::head_start::{HeadStart, OnFirstLook};
use super::isolated;
use super::line_ends;
use super::overflow::check_for_overflow;
use super::pool::Pool;
use super::record;
use super::referee::Referee;
use super::report::FullReport;
use super::scores::Scoreboard;
use super::undecided;
use super::verdict::Verdict;
use crate::prepare::{self, BundleStyle, OnCompiling, SiteBuild};
use crate::process::Priority;
use crate::process::Schedule;
use crate::workspace::cases::{self, Case, Survey};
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
    /// Run every case with CRLF in its input too.
    pub crlf: bool,
    /// Report the start of the output of accepted cases too.
    pub verbose: bool,
    /// Go on to the last case however many time out.
    pub exhaustive: bool,
}

/// The rest of the [`Options`].
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct MoreOptions {
    /// Save the failing test of a multi-test case as a case of its own.
    pub isolate: bool,
    /// Report what `debug!` prints on cases that pass, too.
    pub all_prints: bool,
    /// Someone is waiting for just this problem, so a spare core may start on its debug build.
    pub is_awaited: bool,
}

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

/// Whether `--for` and `--minify` have left the problem as its files describe it.
fn has_saved_settings(workspace: &Workspace, problem: &Problem, style: BundleStyle) -> bool {
    let site = |problem: &Problem| problem.site.as_ref().map(|site| site.name.clone());
    workspace.open(&problem.entry).is_ok_and(|saved| site(&saved) == site(problem))
        && problem.settings.minify == style.minify
}

/// As [`judge`], with all that the exported types have no room for.
pub(crate) struct Session<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub style: BundleStyle,
    pub options: &'a Options,
    pub more: MoreOptions,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    pub on_first_look: Option<OnFirstLook<'a>>,
    /// Hears of a failure as soon as all verdicts are final. The search for its cause then only
    /// adds to the cases that have failed, below the first line of their messages.
    pub on_verdict: &'a (dyn Fn(&FullReport) + Sync),
}

impl<'a> Session<'a> {
    /// If the pool is cancelled meanwhile, the report means nothing.
    pub fn judge(&self, pool: &mut Pool) -> FullReport {
        let Session { workspace, problem, style, options, .. } = *self;
        let _lease = cache::lease(&workspace.cache);
        let began = SystemTime::now();
        let mut full = FullReport::new(&problem.name);
        if let Err(error) = self.judge_into(pool, &mut full) {
            full = full.broken(&error);
        }
        let ran_all_own_cases = options.only.is_empty() && options.folder.is_none();
        if ran_all_own_cases
            && !pool.cancellation().is_cancelled()
            && has_saved_settings(workspace, problem, style)
            && let Err(error) = record::save(workspace, problem, &full.report, began)
        {
            full.report.warnings.push(fault::message(&error));
        }
        full
    }

    fn judge_into(&self, pool: &mut Pool, full: &mut FullReport) -> Result<()> {
        let cases = self.cases(&mut full.report.warnings)?;
        let head_start = HeadStart::new(
            self.workspace,
            self.problem,
            &cases,
            self.on_first_look,
            pool.cancellation(),
        );
        let has_spare_core = self.more.is_awaited && pool.is_parallel();
        let is_early = !cases.is_empty() && (has_spare_core || self.on_first_look.is_some());
        let referee = thread::scope(|scope| {
            let trigger = head_start.trigger(scope);
            let referee = self.build(if is_early { &trigger } else { &|_, _| {} }, pool, full);
            head_start.stop_looking();
            let runs = CaseRuns {
                exhaustive: self.options.exhaustive,
                progress: self.progress,
                make_room: &|| head_start.stop_building(),
            };
            let referee = referee.and_then(|it| self.give_verdicts(it, &runs, pool, &cases, full));
            if referee.is_ok() && full.report.verdict.is_failure() {
                (self.on_verdict)(full);
                head_start.wait_briefly();
            }
            head_start.stop_building();
            referee
        })?;
        if full.report.verdict.is_failure()
            && let Err(error) = self.explain(&referee, pool, &cases, full)
        {
            full.report.warnings.push(diagnosis::warning(&error));
        }
        if self.more.isolate
            && let Err(error) = isolated::save_all(self.problem, full)
        {
            full.report.warnings.push(fault::message(&error));
        }
        Ok(())
    }

    fn build(
        &self,
        on_compiling: OnCompiling,
        pool: &Pool,
        FullReport { report, diagnostics, .. }: &mut FullReport,
    ) -> Result<Referee<'a>> {
        let Session { workspace, problem, style, .. } = *self;
        (self.progress)(Progress::of("compiling"));
        // With more cores it holds up no first look, and is better not put behind the editor's
        // work.
        let is_crowded = || thread::available_parallelism().is_ok_and(|cores| cores.get() < 4);
        let priority = (self.on_first_look.is_some() && is_crowded()).then_some(Priority::Low);
        let schedule = Schedule { priority, ..Schedule::until(pool.cancellation()) };
        let goal = SiteBuild { style, on_compiling: Some(on_compiling) };
        let program = prepare::build(workspace, problem, goal, &schedule)?;
        report.sources.clone_from(&program.bundle.sources);
        report.bundle = Some(program.bundle.text.clone());
        report.warnings.extend_from_slice(&program.warnings);
        diagnostics.clone_from(&program.lints);
        let solution = Executable::solution(workspace, problem, program);
        let mut referee = Referee::for_solution(workspace, problem, solution);
        referee.shows_all_output = self.options.verbose;
        referee.build_checkers()?;
        report.sources.extend(referee.checkers().flat_map(|checker| checker.sources.clone()));
        Ok(referee)
    }

    fn give_verdicts(
        &self,
        mut referee: Referee<'a>,
        runs: &CaseRuns,
        pool: &mut Pool,
        cases: &[Case],
        FullReport { report, scores, findings, .. }: &mut FullReport,
    ) -> Result<Referee<'a>> {
        if let Some(reason) = referee.why_not_judgeable() {
            report.message = reason;
            return Ok(referee);
        }
        let folder = self.options.folder.as_ref().unwrap_or(&self.problem.cases);
        referee.scoreboard = Some(Scoreboard::of(self.workspace, self.problem, folder));
        report.cases = runs.run(&referee, pool, cases)?;
        pool.cancellation().check()?;
        report.skipped = cases.len() - report.cases.len();
        // The runs from here on are not the ones that score.
        let scoreboard = referee.scoreboard.take();
        if referee.shares_process() {
            referee.check_in_one_process(pool.alone()?, cases, &mut report.cases)?;
        }
        if self.options.crlf {
            line_ends::check(&mut referee, runs, pool, cases, &mut report.cases)?;
        }
        dialogue_hint::add(self.problem, cases, &mut report.cases);
        match referee.laxity() {
            Some(Laxity::Broken(why)) => {
                for case in report.cases.iter_mut().filter(|case| case.rests_on_checker) {
                    case.set_verdict((Verdict::Failed, why.clone()));
                }
            }
            Some(Laxity::Partner(why)) => report.warnings.push(why),
            None => {}
        }
        if self.options.debug {
            (self.progress)(Progress::of("checking for overflow"));
            check_for_overflow(
                &referee,
                pool,
                &cases[..report.cases.len()],
                &mut report.cases,
                true,
            )?;
        }
        if self.more.all_prints {
            let mut diagnosis = Diagnosis::new(&referee, pool, cases, &mut report.cases, findings)?;
            diagnosis.show_prints_of_passes(self.detailed())?;
        }
        report.verdict = Verdict::overall(report.cases.iter().map(|case| case.verdict));
        if !report.verdict.is_failure()
            && let Some(why) = undecided::why_undecided(&report.cases)
        {
            (report.verdict, report.message) = (Verdict::Ran, why);
        }
        if cases.is_empty() {
            let folder = files::shown(folder);
            let files = match self.problem.settings.interactor {
                Some(_) => "a 1.in with what the judge knows",
                None => "1.in and 1.out",
            };
            report.message = format!("it compiles, but has no cases; put {files} in {folder}");
        }
        if let Some(scoreboard) = scoreboard {
            *scores = scoreboard.finish(&report.cases)?;
        }
        Ok(referee)
    }

    /// How many failures, and how many other cases, the report shows in full.
    fn detailed(&self) -> usize {
        if self.options.exhaustive { usize::MAX } else { DETAILED }
    }

    fn explain(
        &self,
        referee: &Referee,
        pool: &mut Pool,
        cases: &[Case],
        full: &mut FullReport,
    ) -> Result<()> {
        let time = if self.more.isolate { LONG_SEARCH_TIME } else { SEARCH_TIME };
        let mut diagnosis =
            Diagnosis::new(referee, pool, cases, &mut full.report.cases, &mut full.findings)?;
        diagnosis.explain_failures(self.detailed(), time, self.progress)
    }

    fn cases(&self, warnings: &mut Vec<String>) -> Result<Vec<Case>> {
        let survey = match &self.options.folder {
            Some(folder) => {
                ensure!(folder.is_dir(), "{} is not a folder", files::shown(folder));
                cases::find(folder)?
            }
            None => self.problem.survey_cases(&self.workspace.cache)?,
        };
        let Survey { cases, strays, passed_over, warnings: left_out } = survey;
        warnings.extend(left_out);
        let unused =
            |answer: &PathBuf| format!("{} is an answer with no input", files::shown(answer));
        warnings.extend(strays.iter().map(unused));
        warnings.extend(ignored_files_warning(&passed_over));
        cases::chosen(cases, &self.options.only)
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
