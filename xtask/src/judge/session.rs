//! Judges all the cases of one problem.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};

use super::announcer::Announcer;
use super::case_runs::CaseRuns;
use super::diagnosis::{Builds, Diagnosis, save_isolated_tests};
use super::events::{Activity, Event, Sink};
use super::head_start::{self, HeadStart, Setup};
use super::lasting_builds::LastingBuilds;
use super::policy::{self, EarlyBuild, JudgeOptions};
use super::program::{Executable, Pool};
use super::referee::{KeptOutputs, Referee, Scoreboard};
use super::report::{JudgedBundle, ProblemCause, ProblemReport, Warning};
use super::{line_ends, record};
use crate::base::fault::{self, Fault};
use crate::base::process::{Priority, Schedule};
use crate::base::{cache, files, parallel};
use crate::prepare::{self, BundleStyle, SiteBuild};
use crate::workspace::cases::{self, Case, Survey};
use crate::workspace::{Problem, Workspace};

#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub style: BundleStyle,
    pub options: &'a JudgeOptions,
    /// Where another session may follow this one.
    pub lasting_builds: Option<&'a LastingBuilds>,
    pub sink: Sink<'a>,
}

impl Session<'_> {
    /// `None` if the pool is cancelled meanwhile.
    pub fn judge(self, pool: &mut Pool) -> Option<ProblemReport> {
        let Session { workspace, problem, options, sink, .. } = self;
        let _lease = cache::lease(&workspace.cache);
        let began = SystemTime::now();
        let kept = options.keeps_outputs.then(|| KeptOutputs::of_all_runs(workspace, problem));
        let mut steps = Steps {
            session: self,
            pool,
            kept_outputs: kept.as_ref(),
            report: ProblemReport {
                variant: variant(problem),
                ..ProblemReport::new(&problem.name)
            },
            announcer: Announcer::new(sink),
        };
        let judged = steps.run();
        if steps.pool.cancellation().is_cancelled() {
            return None;
        }
        if let Err(error) = judged {
            steps.report.set_fault(Fault::of(&error));
            steps.tell_diagnostics();
        }
        steps.record(began);
        steps.tell_changes();
        sink(Event::Finished(&steps.report));
        Some(steps.report)
    }
}

/// A session under way.
struct Steps<'a> {
    session: Session<'a>,
    pool: &'a mut Pool,
    kept_outputs: Option<&'a KeptOutputs>,
    report: ProblemReport,
    announcer: Announcer<'a>,
}

impl<'a> Steps<'a> {
    fn run(&mut self) -> Result<()> {
        let Session { workspace, problem, options, lasting_builds, sink, .. } = self.session;
        let cases = &self.find_cases()?;
        let cores = parallel::cores();
        let early_build = options.early_build(!cases.is_empty(), self.pool.is_parallel(), cores);
        let kept_outputs = self.kept_outputs;
        let setup =
            Setup { workspace, problem, cases, kept_outputs, lasting_builds, early_build, sink };
        let cancellation = self.pool.cancellation().clone();
        head_start::during(setup, &cancellation, |head_start| {
            let mut referee = self.build(head_start, early_build)?;
            head_start.stop_looking();
            if referee.lacks_interactor() {
                self.report.cause = Some(ProblemCause::NeedsInteractor);
                return Ok(());
            }
            let builds = &Builds::of(&referee, &cancellation)?;
            self.give_verdicts(&mut referee, builds, head_start, cases)?;
            if self.report.verdict.is_failure() {
                sink(Event::Failed(&self.report));
                head_start.wait_briefly();
                head_start.stop_building();
                self.explain(Diagnosis { referee: &referee, builds });
            }
            Ok(())
        })
    }

    fn find_cases(&mut self) -> Result<Vec<Case>> {
        let Session { workspace, problem, options, sink, .. } = self.session;
        let survey = match &options.folder {
            Some(folder) => {
                ensure!(folder.is_dir(), "{} is not a folder", files::shown(folder));
                cases::find(folder)?
            }
            None => problem.survey_cases(&workspace.cache)?,
        };
        let Survey { cases, strays, passed_over, warnings } = survey;
        let unused =
            |answer: &PathBuf| format!("{} is an answer with no input", files::shown(answer));
        self.warn(warnings);
        self.warn(strays.iter().map(unused));
        self.warn(ignored_files_warning(&passed_over));
        let cases = cases::chosen(cases, &options.only)?;
        sink(Event::Cases(&cases));
        self.tell_changes();
        Ok(cases)
    }

    /// Builds the solution as the site would, and then its checker and its interactor.
    fn build(&mut self, head_start: &HeadStart, early_build: EarlyBuild) -> Result<Referee<'a>> {
        let Session { workspace, problem, style, options, .. } = self.session;
        self.begin(Activity::Compiling);
        let yields = early_build == EarlyBuild::FirstLook { site_build_yields: true };
        let priority = yields.then_some(Priority::Low);
        let schedule = Schedule { priority, ..Schedule::until(self.pool.cancellation()) };
        let goal = SiteBuild {
            style,
            on_compiling: Some(&|bundle, signature| head_start.start(bundle, signature)),
        };
        let program = prepare::build(workspace, problem, goal, &schedule)?;
        self.report.sources.clone_from(&program.bundle.sources);
        self.report.bundle = Some(JudgedBundle::of(&program.bundle));
        self.report.diagnostics.clone_from(&program.lints);
        self.warn(program.warnings.clone());
        self.tell_diagnostics();
        self.tell_changes();

        let checkers = head_start.checkers(program.signature.as_ref())?;
        self.warn(checkers.warning.clone());
        self.report.sources.extend(checkers.executables().flat_map(|it| it.sources.clone()));
        let solution = Executable::solution(workspace, problem, program);
        let mut referee = Referee::new(workspace, problem, solution, checkers)?;
        referee.shows_all_output = options.shows_all_output;
        referee.kept_outputs = self.kept_outputs;
        Ok(referee)
    }

    fn give_verdicts(
        &mut self,
        referee: &mut Referee,
        builds: &Builds,
        head_start: &HeadStart,
        cases: &[Case],
    ) -> Result<()> {
        let Session { problem, options, sink, .. } = self.session;
        let make_room = &|| head_start.stop_building();
        let runs = CaseRuns { is_exhaustive: options.is_exhaustive, sink, make_room };
        let scoreboard = self.run_cases(referee, &runs, cases)?;
        self.run_as_the_site_may(referee, &runs)?;
        self.question_checkers(referee);
        self.run_with_checks(Diagnosis { referee, builds })?;
        self.pool.cancellation().check()?;

        let has_interactor = problem.settings.interactor.is_some();
        (self.report.verdict, self.report.cause) =
            policy::conclude(&self.report.cases, self.case_folder(), has_interactor);
        if let Some(scoreboard) = scoreboard {
            scoreboard.finish(referee, self.pool.alone()?, &mut self.report)?;
        }
        self.tell_changes();
        Ok(())
    }

    /// Runs each case once. Only these runs score.
    fn run_cases(
        &mut self,
        referee: &mut Referee,
        runs: &CaseRuns,
        cases: &[Case],
    ) -> Result<Option<Scoreboard>> {
        let Session { workspace, problem, sink, .. } = self.session;
        referee.scoreboard = Some(Scoreboard::of(workspace, problem, self.case_folder()));
        let reports = runs.run(referee, self.pool, cases, &|report| sink(Event::Case(report)))?;
        self.pool.cancellation().check()?;
        self.announcer.note_told(&reports);
        self.report.skipped = cases.len() - reports.len();
        self.report.cases = reports;
        Ok(referee.scoreboard.take())
    }

    /// Runs the cases that have passed in the other ways in which a site may run them.
    fn run_as_the_site_may(&mut self, referee: &mut Referee, runs: &CaseRuns) -> Result<()> {
        if referee.shares_process() {
            referee.check_in_one_process(self.pool.alone()?, &mut self.report.cases)?;
        }
        if self.session.options.tries_crlf {
            line_ends::check(referee, runs, self.pool, &mut self.report.cases)?;
        }
        Ok(())
    }

    fn question_checkers(&mut self, referee: &Referee) {
        if self.session.problem.settings.interactor.is_some() {
            policy::suspect_dialogues(&mut self.report.cases);
        }
        let warning = policy::question_checkers(referee.laxity(), &mut self.report.cases);
        self.report.warnings.extend(warning);
    }

    fn run_with_checks(&mut self, diagnosis: Diagnosis) -> Result<()> {
        let options = self.session.options;
        if options.checks_overflow {
            self.begin(Activity::CheckingForOverflow);
            diagnosis.check_for_overflow(self.pool, &mut self.report.cases)?;
        }
        if options.shows_all_prints {
            let most = options.effort().detailed;
            diagnosis.show_prints_of_passes(self.pool, &mut self.report.cases, most)?;
        }
        Ok(())
    }

    /// Adds hints to the cases that have failed, and saves their failing tests if that is asked.
    fn explain(&mut self, diagnosis: Diagnosis) {
        let Session { problem, options, sink, .. } = self.session;
        let warning = diagnosis.explain(self.pool, &mut self.report.cases, options.effort(), sink);
        self.report.warnings.extend(warning);
        if options.isolates
            && let Err(error) = save_isolated_tests(problem, &mut self.report)
        {
            self.warn([fault::message(&error)]);
        }
    }

    /// Keeps the verdict for `list`, unless options have made it one on something else.
    fn record(&mut self, began: SystemTime) {
        let Session { workspace, problem, style, options, .. } = self.session;
        let is_as_saved = !problem.is_moved && style.minify == problem.settings.minify;
        if is_as_saved
            && options.runs_all_own_cases()
            && let Err(error) =
                record::save(workspace, problem, &self.report, began, self.pool.cancellation())
        {
            self.warn([fault::message(&error)]);
        }
    }

    fn case_folder(&self) -> &'a Path {
        self.session.options.folder.as_ref().unwrap_or(&self.session.problem.cases)
    }

    fn warn(&mut self, texts: impl IntoIterator<Item = String>) {
        self.report.warnings.extend(texts.into_iter().map(Warning::Text));
    }

    fn begin(&self, activity: Activity) {
        (self.session.sink)(Event::Progress(activity.into()));
    }

    fn tell_changes(&mut self) {
        self.announcer.update(&self.report);
    }

    fn tell_diagnostics(&self) {
        (self.session.sink)(Event::Diagnostics(&self.report.diagnostics));
    }
}

fn variant(problem: &Problem) -> Option<String> {
    let is_beside_main =
        problem.own_settings_file().is_none() && !problem.entry.ends_with("main.rs");
    problem.entry.file_name().filter(|_| is_beside_main).map(|name| name.display().to_string())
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
