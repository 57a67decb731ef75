//! The generator, the brute force and the solution, and one run of them all.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, fs, slice};

use anyhow::{Context, Result, anyhow, bail, ensure};
use xxhash_rust::xxh3::xxh3_128;

use crate::files;
use crate::judge::{
    Attempt, CaseReport, Executable, Input, OverflowCheck, Pool, Referee, Role, Verdict, preview,
};
use crate::run::{Limit, Runner};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};

/// How the names of the cases that `stress` saves begin.
pub(super) const CASE_PREFIX: &str = "stress-";

/// The arguments that make the generator print one input.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Recipe {
    pub seed: u64,
    pub size: u64,
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}

/// One input, and how the solution did on it.
pub struct Trial {
    pub recipe: Recipe,
    pub input: Vec<u8>,
    /// The brute force's, where the solution failed.
    pub(super) answer: Option<Vec<u8>>,
    pub(super) brute_time: Duration,
    pub report: CaseReport,
}

/// What a search wants to see.
pub(super) struct Search<'s> {
    pub recipe: &'s (dyn Fn(usize) -> Option<Recipe> + Sync),
    /// Only inputs that are shorter than this one's, or as short and of a smaller size.
    pub to_beat: Option<&'s Trial>,
    pub on_pass: &'s (dyn Fn(Trial) + Sync),
}

pub(super) struct Bench<'a> {
    referee: Referee<'a>,
    generator: Executable,
    brute: Option<Executable>,
    overflow: Option<OverflowCheck>,
    /// The hashes of the inputs that have passed. Small sizes give the same few again and again.
    passed: Mutex<HashSet<u128>>,
}

impl<'a> Bench<'a> {
    pub fn build(
        workspace: &'a Workspace,
        problem: &'a Problem,
        debug: bool,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let generator = problem.program("gen")?.with_context(|| {
            let name = &problem.name;
            format!(
                "{name} has no gen.rs, gen.cpp or gen.py; `new {name} --gen --brute` starts one"
            )
        })?;
        let mut brute = problem.program("brute")?;
        if let Some(unused) = brute.take_if(|_| problem.settings.interactor.is_some()) {
            warnings.push(format!("{} is not used: the interactor judges", files::shown(&unused)));
        }
        let text = |path: &Path| files::read_text(path).ok();
        if let Some(copy) = brute.as_ref().filter(|brute| text(brute) == text(&problem.entry)) {
            warnings.push(format!(
                "{} is a copy of the solution, so it can show no wrong answer",
                files::shown(copy)
            ));
        }
        let referee = Referee::new(workspace, problem)?;
        if let Some(obstacle) = referee.obstacle() {
            bail!("{}: {obstacle}", problem.name);
        }
        warnings.extend(referee.solution.program().iter().flat_map(|it| it.warnings.clone()));
        Ok(Bench {
            generator: Executable::tool(workspace, problem, "generator", &generator)?,
            brute: brute.map(|path| Executable::rival(workspace, problem, &path)).transpose()?,
            overflow: debug.then(|| OverflowCheck::build(&referee)).transpose()?,
            referee,
            passed: Mutex::default(),
        })
    }

    /// Whether anything is there to tell a wrong answer.
    pub fn compares(&self) -> bool {
        self.brute.is_some() || self.referee.arbiters().next().is_some()
    }

    pub fn inputs_passed(&self) -> usize {
        self.passed().len()
    }

    fn passed(&self) -> MutexGuard<'_, HashSet<u128>> {
        self.passed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first of these runs that fails. The search ends early at a run with no recipe.
    pub fn first_failure(
        &self,
        pool: &mut Pool,
        mut runs: Range<usize>,
        search: &Search,
    ) -> Result<Option<(usize, Trial)>> {
        let failure = |runner: &mut Runner, recipe| -> Result<Option<Trial>> {
            let mut trial = self.trial(runner, recipe, search.to_beat)?;
            if let Some(passed) = trial.take_if(|trial| !trial.report.verdict.is_failure()) {
                (search.on_pass)(passed);
            }
            Ok(trial)
        };
        let ending = |runner: &mut Runner, run| match (search.recipe)(run) {
            Some(recipe) => failure(runner, recipe).transpose().map(|failed| failed.map(Some)),
            None => Some(Ok(None)),
        };
        while let Some((run, ended)) = pool.first(runs.clone(), ending)? {
            let Some(mut failed) = ended? else { break };
            // Neighbours slow a run down, so only a run that was alone can be `TLE`.
            if failed.report.verdict == Verdict::TimeLimit && pool.is_parallel() {
                runs.start = run + 1;
                let Some(again) = failure(pool.alone()?, failed.recipe)? else { continue };
                failed = again;
            }
            return Ok(Some((run, failed)));
        }
        Ok(None)
    }

    /// Gives `None` for an input that has passed before, or is too long to be of interest.
    fn trial(
        &self,
        runner: &mut Runner,
        recipe: Recipe,
        to_beat: Option<&Trial>,
    ) -> Result<Option<Trial>> {
        let blamed = |error: anyhow::Error| anyhow!("{recipe}: {error:#}");
        let generated = self.generate(runner, recipe).map_err(blamed)?;
        let origin = format!("the generator {} printed no case: its output", self.generator.name);
        let staged =
            Input::stage(runner, &self.referee.solution, &generated, &origin).map_err(blamed)?;
        let input = fs::read(&staged.path)?;
        let hash = xxh3_128(&input);
        let is_beaten =
            |best: &Trial| (input.len(), recipe.size) < (best.input.len(), best.recipe.size);
        if !to_beat.is_none_or(is_beaten) || self.passed().contains(&hash) {
            return Ok(None);
        }
        let blamed = |error: anyhow::Error| {
            anyhow!("{recipe}: {error:#}\nthe input was:\n{}", preview(&generated))
        };
        let brute = self.brute.as_ref().map(|brute| self.solve(runner, brute, &staged));
        let brute = brute.transpose().map_err(blamed)?;
        let answer = brute.as_ref().map(|attempt| &*attempt.output);
        let mut report = self.referee.judge(runner, "", &generated, answer);
        if let Some(check) = self.overflow.as_ref().filter(|_| !report.verdict.is_failure()) {
            check.examine(&self.referee, runner, (&generated, answer), &mut report)?;
        }
        if report.verdict == Verdict::Failed {
            return Err(blamed(anyhow!(report.message)));
        }
        if !report.verdict.is_failure() {
            self.passed().insert(hash);
        }
        let answer = answer.filter(|_| report.verdict.is_failure()).map(fs::read).transpose()?;
        let brute_time = brute.map_or(Duration::ZERO, |attempt| attempt.outcome.cpu);
        Ok(Some(Trial { recipe, input, answer, brute_time, report }))
    }

    fn generate(&self, runner: &mut Runner, Recipe { seed, size }: Recipe) -> Result<PathBuf> {
        let arguments = [seed, size].map(|number| number.to_string().into());
        let job = self.generator.job(runner, "generator", arguments.to_vec())?;
        let printed = job.stdout.clone();
        let outcome = runner.run(job)?;
        ensure!(outcome.succeeded(), self.generator.failure("generator", &outcome));
        let name = &self.generator.name;
        ensure!(fs::metadata(&printed)?.len() > 0, "the generator {name} printed nothing");
        Ok(printed)
    }

    fn solve(&self, runner: &mut Runner, brute: &Executable, input: &Input) -> Result<Attempt> {
        let job = Attempt::job(runner, brute, Role::Brute, input, &self.referee.problem.settings)?;
        let attempt = Attempt::run(runner, Role::Brute, job)?;
        if !attempt.outcome.succeeded() {
            let is_slow = attempt.outcome.exceeded == Some(Limit::Cpu);
            let advice = if is_slow { "\nif it is only slow, give a smaller --size" } else { "" };
            bail!("{}{advice}", brute.failure("brute force", &attempt.outcome));
        }
        input.vet(&attempt.output, &format!("the output of the brute force {}", brute.name))?;
        Ok(attempt)
    }

    /// A warning if the brute force itself gets one of the problem's own cases wrong.
    pub fn doubt(&self, runner: &mut Runner) -> Option<String> {
        const CASES: usize = 4;
        const PATIENCE: Duration = Duration::from_millis(300);
        let (referee, brute) = (&self.referee, self.brute.as_ref()?);
        let mut is_missed = |case: &Case| -> Result<bool> {
            let Some(answer) = &case.answer else { return Ok(false) };
            let input = Input::stage(runner, &referee.solution, &case.input, &case.name)?;
            let mut job =
                Attempt::job(runner, brute, Role::Brute, &input, &referee.problem.settings)?;
            // A case may well be too large for it, which is no fault.
            (job.limits.cpu, job.limits.wall) = (PATIENCE, PATIENCE);
            let Attempt { outcome, output, .. } = Attempt::run(runner, Role::Brute, job)?;
            Ok(outcome.succeeded() && referee.rejects(runner, &input, &output, answer)?)
        };
        let cases = referee.problem.find_cases().ok()?.cases.into_iter();
        let mut trusted = cases.filter(|case| !case.name.starts_with(CASE_PREFIX)).take(CASES);
        let missed = trusted.find(|case| is_missed(case).unwrap_or(false))?;
        Some(format!(
            "the brute force {} gets case `{}` wrong, so the answer that is saved may be \
             wrong too; if it is, delete that case",
            brute.name, missed.name
        ))
    }

    /// Looks for overflow behind a failure. Gives a warning if it cannot.
    pub fn explain(&self, pool: &mut Pool, case: &Case, report: &mut CaseReport) -> Option<String> {
        let (cases, reports) = (slice::from_ref(case), slice::from_mut(report));
        let sought = self.referee.seek_overflow(pool, cases, reports, false);
        sought.err().map(|error| format!("could not check for overflow: {error:#}"))
    }
}
