//! One run: an input is made and validated, and the solution is judged on it.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_128;

use super::answers::Answers;
use super::bench::{Bench, Purpose};
use super::exam::Exam;
use super::input::Input;
use super::obstacle::{Obstacle, Unjudged};
use super::omission::Reason;
use super::one_process;
use super::recipe::Recipe;
use super::series::Series;
use super::subject::Subject;
use super::tally::Tally;
use super::trial::Trial;
use crate::base::files;
use crate::base::lock::locked;
use crate::compile::instrument::Instrumented;
use crate::isolate::FailingTest;
use crate::judge::report::Cause;
use crate::judge::{AnswerUse, CaseReport, Pool, Undecided, Verdict};
use crate::run::Runner;
use crate::workspace::cases::Case;

/// Why a series stopped before its last run.
enum SeriesEnd {
    OutOfRecipes,
    Failure(Box<Trial>),
    /// The first of these has passed the time limit, and may not have had a core to itself. The
    /// others are left of its run.
    Slow(VecDeque<Recipe>),
    Obstacle(Obstacle),
}

pub struct Harness<'a> {
    pub bench: Bench<'a>,
    pub answers: Answers<'a>,
    checks_overflow: bool,
    /// The hashes of the inputs that have passed. Small sizes give the same few again and again.
    passed: Mutex<HashSet<u128>>,
    tally: Mutex<Tally>,
}

impl<'a> Harness<'a> {
    pub fn build(
        subject: Subject<'a>,
        checks_overflow: bool,
        pool: &Pool,
    ) -> Result<Self, Obstacle> {
        let brute = subject.brute_force()?;
        if let Some(copy) = brute.as_ref().filter(|brute| subject.is_copy_of_solution(brute)) {
            subject.sink.warn(format!(
                "{} is a copy of the solution, so it can show no wrong answer",
                files::shown(copy)
            ));
        }
        let mut bench = Bench::build(subject, Purpose::FindingFailures, pool)?;
        let brute = if brute.is_some() { bench.builds.brute_force()? } else { None };
        bench.referee.answer_use = brute.is_some().then(AnswerUse::default);
        if checks_overflow {
            bench.builds.get(Instrumented::Checked)?;
        }
        let answers = Answers::new(brute, bench.collection().cloned());
        let room = if bench.referee.shares_process() { one_process::KEPT } else { 0 };
        let tally = Mutex::new(Tally::keeping(room));
        Ok(Harness { bench, answers, checks_overflow, passed: Mutex::default(), tally })
    }

    pub fn can_check_answers(&self) -> bool {
        let referee = &self.bench.referee;
        let has_interactor = referee.problem.settings.interactor.is_some();
        self.answers.has_source() || referee.checker.is_some() || has_interactor
    }

    pub fn inputs_passed(&self) -> usize {
        self.passed().len()
    }

    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        locked(&self.tally)
    }

    fn passed(&self) -> MutexGuard<'_, HashSet<u128>> {
        locked(&self.passed)
    }

    /// The first of these runs that fails, and its number.
    pub fn first_failure(
        &self,
        pool: &mut Pool,
        runs: Range<usize>,
        series: &dyn Series,
    ) -> Result<Option<(usize, Trial)>, Obstacle> {
        let is_crowded = pool.is_parallel();
        let run_one = |runner: &mut Runner, run| match series.recipes(run) {
            Some(recipes) => self.run(runner, (series, run), recipes.into(), is_crowded),
            None => Some(SeriesEnd::OutOfRecipes),
        };
        let mut stopped = pool.first(runs.clone(), run_one)?;
        while let Some((run, stop)) = stopped {
            stopped = match stop {
                SeriesEnd::OutOfRecipes => return Ok(None),
                SeriesEnd::Failure(trial) => return Ok(Some((run, *trial))),
                SeriesEnd::Obstacle(obstacle) => return Err(obstacle),
                SeriesEnd::Slow(recipes) => {
                    match self.run(pool.alone()?, (series, run), recipes, false) {
                        Some(stop) => Some((run, stop)),
                        None => pool.first(run + 1..runs.end, run_one)?,
                    }
                }
            };
        }
        Ok(None)
    }

    /// One run: each of the `waiting` inputs, and their sequels.
    fn run(
        &self,
        runner: &mut Runner,
        (series, run): (&dyn Series, usize),
        mut waiting: VecDeque<Recipe>,
        is_crowded: bool,
    ) -> Option<SeriesEnd> {
        let generators = &self.bench.generators;
        while let Some(recipe) = waiting.pop_front() {
            let made = match series.needs_tapes() {
                true => generators.make_recorded(runner, &recipe),
                false => generators.make(runner, &recipe),
            };
            let sequels = made.as_ref().map_or(Vec::new(), |input| series.sequels(run, input));
            match made.and_then(|input| self.trial(runner, input, series)) {
                Ok(Some(trial)) if is_crowded && trial.report.is_slow() => {
                    waiting.push_front(recipe);
                    return Some(SeriesEnd::Slow(waiting));
                }
                Ok(Some(trial)) if trial.report.verdict.is_failure() => {
                    return Some(SeriesEnd::Failure(Box::new(trial)));
                }
                Ok(Some(passed)) => {
                    if self.passed().insert(xxh3_128(&passed.input)) {
                        self.tally().add(&passed);
                        series.passed(passed);
                    }
                }
                Ok(None) => {}
                Err(Obstacle::LeftOut(_)) => self.tally().leave_out(&recipe),
                Err(obstacle) => {
                    if let Err(obstacle) = series.pardon(obstacle) {
                        return Some(SeriesEnd::Obstacle(obstacle));
                    }
                }
            }
            waiting.extend(sequels);
        }
        None
    }

    /// Validates and judges. Gives `None` for an input that has passed before, or is not wanted.
    fn trial(
        &self,
        runner: &mut Runner,
        input: Input,
        series: &dyn Series,
    ) -> Result<Option<Trial>, Obstacle> {
        let hash = xxh3_128(&input.bytes);
        if !series.is_wanted(&input) || self.passed().contains(&hash) {
            return Ok(None);
        }
        self.bench.validation.check(runner, &input)?;
        self.judge(runner, input).map(Some).inspect_err(|_| self.tally().unsettle(hash))
    }

    /// The failing test of a multi-test trial, as a trial of its own. It is validated and answered
    /// anew, so it is given only if it surely fails.
    pub fn isolate(&self, pool: &mut Pool, whole: &Trial) -> Result<Option<(FailingTest, Trial)>> {
        let runner = pool.alone()?;
        let input = runner.file_with("whole.in", &whole.input)?;
        let answer =
            whole.answer.as_ref().map(|it| runner.file_with("whole.ans", it)).transpose()?;
        let case = Case { name: String::new(), input, answer };
        let report = CaseReport { case, ..whole.report.clone() };
        let Some(test) = self.bench.diagnosis().find_failing_test(pool, &report)? else {
            return Ok(None);
        };
        let runner = pool.alone()?;
        let file = runner.file_with("whole.in", test.reproducer().input.as_bytes())?;
        let part = self.bench.generators.stage(runner, &whole.recipe, file, "the test")?;
        let is_valid = self.bench.validation.passes(runner, &part);
        let trial = is_valid.then(|| self.judge(runner, part).ok()).flatten();
        Ok(trial.filter(|it| it.report.verdict == whole.report.verdict).map(|trial| (test, trial)))
    }

    /// Runs the solution on a valid input, and sets its output against the right answer.
    pub fn judge(&self, runner: &mut Runner, input: Input) -> Result<Trial, Obstacle> {
        let referee = &self.bench.referee;
        let exam = &self.exam();
        let answer = self.answers.first(runner, exam, &input)?;
        let answer_file = answer.as_ref().map(|answer| answer.file.clone());
        let case = Case { name: String::new(), input: input.file.clone(), answer: answer_file };
        let mut report = referee.judge(runner, &case);
        if self.checks_overflow && !report.verdict.is_failure() {
            self.bench.diagnosis().check_case_for_overflow(runner, &mut report, true)?;
        }
        // From here on, an input that is left out may be one that the solution gets wrong.
        let undecided = |obstacle| {
            self.tally().leave_undecided(xxh3_128(&input.bytes));
            obstacle
        };
        let is_undecided = report.verdict == Verdict::Ran && report.undecided.is_some();
        if report.verdict == Verdict::Failed || is_undecided {
            return Err(undecided(self.without_verdict(&input, report)));
        }
        if let Some(answer) = answer.as_ref().filter(|_| report.verdict.is_failure()) {
            let verdict = Some(report.verdict);
            self.answers.confirm(runner, exam, (&input, answer), verdict).map_err(undecided)?;
        }
        let brute_time = answer.map_or(Duration::ZERO, |answer| answer.brute_time);
        let is_kept = report.verdict.is_failure() || referee.shares_process();
        let answer = case.answer.filter(|_| is_kept).map(fs::read).transpose()?;
        let Input { recipe, bytes, tape, .. } = input;
        Ok(Trial { recipe, input: bytes, tape, answer, brute_time, report })
    }

    /// What the user's own checker or the machine has done stops the search. Where a collection's
    /// checker is lacking or has failed, other inputs may still show a failure.
    fn without_verdict(&self, input: &Input, report: CaseReport) -> Obstacle {
        let problem = self.bench.referee.problem;
        let has_own_checker =
            problem.settings.checker.is_some() || problem.foreign_checker().is_some();
        let reason = match &report.cause {
            _ if report.undecided == Some(Undecided::NeedsChecker) => Some(Reason::NeedsChecker),
            None | Some(Cause::Error(_)) => None,
            Some(cause) => Some(Reason::NoVerdict(cause.clone())),
        };
        match (self.bench.collection(), reason) {
            (Some(collection), Some(reason)) if !has_own_checker => {
                collection.leave_out(&input.recipe, reason)
            }
            _ => Unjudged::as_in(&input.recipe, report).showing(input).into(),
        }
    }

    fn exam(&self) -> Exam<'_> {
        let referee = &self.bench.referee;
        self.answers.exam(referee.workspace, referee.arbiter(), referee.solution.signature())
    }

    /// A warning if the brute force itself gets one of the problem's own cases wrong.
    pub fn check_brute_force(&self, runner: &mut Runner) -> Option<String> {
        self.answers.brute.as_ref()?.check(runner, &self.exam())
    }
}
