//! The generator, the brute force and the solution, and one run of them all.

use std::collections::HashSet;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use xxhash_rust::xxh3::xxh3_128;

use super::generator::{Generator, GeneratorArgs};
use crate::files;
use crate::isolate::FailingTest;
use crate::judge::{
    self, AnswerUse, Attempt, CaseReport, Executable, Input, OverflowCheck, Pool, Referee, Role,
    Verdict, preview,
};
use crate::lock::locked;
use crate::run::{Limit, Runner};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};

/// How the names of the cases that `stress` saves begin.
pub(super) const CASE_PREFIX: &str = "stress-";

/// One input, and how the solution did on it.
#[derive(Clone)]
pub struct Trial {
    pub recipe: GeneratorArgs,
    pub input: Vec<u8>,
    /// The brute force's, where the trial may be saved.
    pub(super) answer: Option<Vec<u8>>,
    pub(super) brute_time: Duration,
    pub report: CaseReport,
}

/// A series of runs, numbered from 0.
pub(super) struct Batch<'b> {
    /// The generator's arguments for each run. `None` ends the series.
    pub arguments: &'b (dyn Fn(usize) -> Option<GeneratorArgs> + Sync),
    /// Inputs are skipped unless they are shorter than this one's, or as short and of a smaller
    /// size.
    pub smaller_than: Option<&'b Trial>,
    pub on_pass: &'b (dyn Fn(Trial) + Sync),
}

/// Why a batch stopped before its last run.
enum Stop {
    OutOfArguments,
    Failure(Box<Trial>),
    /// It has passed the time limit, and may not have had a core to itself.
    Slow(GeneratorArgs),
    Error(anyhow::Error),
}

pub(super) struct Harness<'a> {
    pub referee: Referee<'a>,
    generator: Generator,
    brute: Option<Executable>,
    overflow: Option<OverflowCheck>,
    /// The hashes of the inputs that have passed. Small sizes give the same few again and again.
    passed: Mutex<HashSet<u128>>,
}

impl<'a> Harness<'a> {
    pub fn build(
        workspace: &'a Workspace,
        problem: &'a Problem,
        debug: bool,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let generator = Generator::find(problem, "--gen --brute")?;
        let mut brute = problem.program("brute")?;
        if problem.settings.interactor.is_some()
            && let Some(unused) = brute.take()
        {
            warnings.push(format!("{} is not used: the interactor judges", files::shown(&unused)));
        }
        let text = |path: &Path| files::read_text(path).ok();
        if let Some(copy) = brute.as_ref().filter(|brute| text(brute) == text(&problem.entry)) {
            warnings.push(format!(
                "{} is a copy of the solution, so it can show no wrong answer",
                files::shown(copy)
            ));
        }
        let mut referee = Referee::new(workspace, problem)?;
        referee.answer_use = Some(AnswerUse::default());
        warnings.extend(referee.ensure_judgeable()?);
        let generator = Generator::build(workspace, problem, generator)?;
        let brute = match brute {
            Some(path) => Some(Executable::brute_force(workspace, problem, &path)?),
            None => None,
        };
        let overflow = if debug { Some(OverflowCheck::build(&referee)?) } else { None };
        Ok(Harness { referee, generator, brute, overflow, passed: Mutex::default() })
    }

    /// Whether there is a brute force, a checker or an interactor.
    pub fn can_check_answers(&self) -> bool {
        self.brute.is_some() || self.referee.checkers().next().is_some()
    }

    pub fn inputs_passed(&self) -> usize {
        self.passed().len()
    }

    fn passed(&self) -> MutexGuard<'_, HashSet<u128>> {
        locked(&self.passed)
    }

    /// The first of these runs that fails, and its number.
    pub fn first_failure(
        &self,
        pool: &mut Pool,
        runs: Range<usize>,
        batch: &Batch,
    ) -> Result<Option<(usize, Trial)>> {
        let is_crowded = pool.is_parallel();
        let run_one = |runner: &mut Runner, run| match (batch.arguments)(run) {
            Some(arguments) => self.run_in_batch(runner, arguments, batch, is_crowded),
            None => Some(Stop::OutOfArguments),
        };
        let mut stopped = pool.first(runs.clone(), run_one)?;
        while let Some((run, stop)) = stopped {
            stopped = match stop {
                Stop::OutOfArguments => return Ok(None),
                Stop::Failure(trial) => return Ok(Some((run, *trial))),
                Stop::Error(error) => return Err(error),
                Stop::Slow(arguments) => {
                    match self.run_in_batch(pool.alone()?, arguments, batch, false) {
                        Some(stop) => Some((run, stop)),
                        None => pool.first(run + 1..runs.end, run_one)?,
                    }
                }
            };
        }
        Ok(None)
    }

    fn run_in_batch(
        &self,
        runner: &mut Runner,
        arguments: GeneratorArgs,
        batch: &Batch,
        is_crowded: bool,
    ) -> Option<Stop> {
        match self.trial(runner, arguments, batch.smaller_than) {
            Ok(Some(trial)) if is_crowded && trial.report.is_slow() => Some(Stop::Slow(arguments)),
            Ok(Some(trial)) if trial.report.verdict.is_failure() => {
                Some(Stop::Failure(Box::new(trial)))
            }
            Ok(Some(passed)) => {
                if self.passed().insert(xxh3_128(&passed.input)) {
                    (batch.on_pass)(passed);
                }
                None
            }
            Ok(None) => None,
            Err(error) => Some(Stop::Error(error)),
        }
    }

    /// Gives `None` for an input that has passed before, or is too long to be of interest.
    fn trial(
        &self,
        runner: &mut Runner,
        arguments: GeneratorArgs,
        smaller_than: Option<&Trial>,
    ) -> Result<Option<Trial>> {
        let (generated, staged) = self.generator.run(runner, arguments, &self.referee.solution)?;
        let input = fs::read(&staged.path)?;
        let hash = xxh3_128(&input);
        let is_smaller =
            |best: &Trial| (input.len(), arguments.size) < (best.input.len(), best.recipe.size);
        if !smaller_than.is_none_or(is_smaller) || self.passed().contains(&hash) {
            return Ok(None);
        }
        self.judge(runner, arguments, (&generated, &staged), input).map(Some)
    }

    /// The failing test of a multi-test trial, as a trial of its own. The brute force answers it
    /// anew, so it is given only if it surely fails.
    pub fn isolate(&self, pool: &mut Pool, whole: &Trial) -> Result<Option<(FailingTest, Trial)>> {
        let runner = pool.alone()?;
        let input = runner.file_with("whole.in", &whole.input)?;
        let answer =
            whole.answer.as_ref().map(|it| runner.file_with("whole.ans", it)).transpose()?;
        let files = (&*input, answer.as_deref());
        let Some(test) = judge::find_failing_test(&self.referee, runner, files, &whole.report)?
        else {
            return Ok(None);
        };
        let part = test.reproducer().input.as_bytes().to_vec();
        let path = runner.file_with("whole.in", &part)?;
        let staged = Input::stage(runner, &self.referee.solution, &path, "the test")?;
        let trial = self.judge(runner, whole.recipe, (&path, &staged), part).ok();
        Ok(trial.filter(|it| it.report.verdict == whole.report.verdict).map(|trial| (test, trial)))
    }

    fn judge(
        &self,
        runner: &mut Runner,
        arguments: GeneratorArgs,
        (generated, staged): (&Path, &Input),
        input: Vec<u8>,
    ) -> Result<Trial> {
        let with_input = |error: anyhow::Error| {
            anyhow!("{arguments}: {error:#}\nthe input was:\n{}", preview(generated))
        };
        let brute = match &self.brute {
            Some(brute) => Some(self.solve(runner, brute, staged).map_err(with_input)?),
            None => None,
        };
        let answer = brute.as_ref().map(|attempt| &*attempt.output);
        let mut report = self.referee.judge(runner, "", generated, answer);
        if !report.verdict.is_failure()
            && let Some(check) = &self.overflow
        {
            check.examine(&self.referee, runner, (generated, answer), &mut report)?;
        }
        let is_undecided = report.verdict == Verdict::Ran && report.undecided.is_some();
        if report.verdict == Verdict::Failed || is_undecided {
            return Err(with_input(anyhow!(report.message)));
        }
        let answer = match answer {
            Some(file) if report.verdict.is_failure() || self.referee.shares_process() => {
                Some(fs::read(file)?)
            }
            _ => None,
        };
        let brute_time = brute.map_or(Duration::ZERO, |attempt| attempt.outcome.cpu);
        Ok(Trial { recipe: arguments, input, answer, brute_time, report })
    }

    fn solve(&self, runner: &mut Runner, brute: &Executable, input: &Input) -> Result<Attempt> {
        let job = Attempt::job(runner, brute, Role::Brute, input, &self.referee.problem.settings)?;
        let attempt = Attempt::run(runner, Role::Brute, job)?;
        if !attempt.outcome.succeeded() {
            let is_slow =
                matches!(attempt.outcome.exceeded, Some(Limit::Cpu | Limit::Wall | Limit::Memory));
            let advice = "\nif it is only slow, give a smaller --size; `scale` times large inputs without it";
            let advice = if is_slow { advice } else { "" };
            bail!("{}{advice}", brute.failure("brute force", &attempt.outcome));
        }
        input.validate_answer(
            &attempt.output,
            &format!("the output of the brute force {}", brute.name),
        )?;
        Ok(attempt)
    }

    /// A warning if the brute force itself gets one of the problem's own cases wrong.
    pub fn check_brute_force(&self, runner: &mut Runner) -> Option<String> {
        const CASES: usize = 4;
        const TIME_LIMIT: Duration = Duration::from_millis(300);
        let (referee, brute) = (&self.referee, self.brute.as_ref()?);
        let mut is_wrong_on = |case: &Case| -> Result<bool> {
            let Some(answer) = &case.answer else { return Ok(false) };
            let input = Input::stage(runner, &referee.solution, &case.input, &case.name)?;
            let mut job =
                Attempt::job(runner, brute, Role::Brute, &input, &referee.problem.settings)?;
            // A case may well be too large for it, which is no fault.
            (job.limits.cpu, job.limits.wall) = (TIME_LIMIT, TIME_LIMIT);
            let Attempt { outcome, output, .. } = Attempt::run(runner, Role::Brute, job)?;
            Ok(outcome.succeeded() && referee.rejects(runner, &input, &output, answer)?)
        };
        let cases = referee.problem.survey_cases(&referee.workspace.cache).ok()?.cases.into_iter();
        let mut trusted = cases.filter(|case| !case.name.starts_with(CASE_PREFIX)).take(CASES);
        let wrong = trusted.find(|case| is_wrong_on(case).unwrap_or(false))?;
        Some(format!(
            "the brute force {} gets case `{}` wrong, so its answers are not saved",
            brute.name, wrong.name
        ))
    }
}
