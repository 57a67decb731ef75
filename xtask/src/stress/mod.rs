//! Searches generated inputs for a small one on which the solution fails.

mod generator;
mod harness;
mod one_process;
pub(crate) mod scale;
mod search;
mod shrink;

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::isolate::FailingTest;
use crate::judge::{self, Laxity, Pool, Progress, Verdict};
use crate::text::counted;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};
use crate::{cache, files};
use generator::GeneratorArgs;
use harness::{CASE_PREFIX, Harness};
use one_process::Sequence;
use search::SearchResult;

pub use generator::GeneratorArgs as Recipe;
pub use harness::Trial;
pub use search::Options;

pub struct Report {
    pub result: Conclusion,
    pub warnings: Vec<String>,
}

/// What is known of a [`Failure`] beyond its fields.
#[derive(Default)]
pub(crate) struct Cause {
    /// The generator printed several tests, and the case is just this one.
    pub test: Option<FailingTest>,
    /// What the solution writes to stderr with `debug!` on.
    pub prints: String,
    /// The inputs after which it fails, where the site runs all cases in one process.
    pub earlier: Vec<Case>,
}

pub enum Conclusion {
    Survived(Survival),
    Failed(Failure),
}

pub struct Survival {
    /// `AC`, or `RAN` where nothing was there to tell a wrong answer.
    pub verdict: Verdict,
    /// How many different inputs the solution ran on.
    pub inputs: usize,
    pub largest_size: u64,
    pub slowest: Trial,
    /// A file in the cache that holds the slowest input.
    pub slowest_input: PathBuf,
}

pub struct Failure {
    /// The run that failed first, counted from 1.
    pub run: usize,
    pub first: GeneratorArgs,
    pub smallest: Trial,
    pub case: Case,
    /// The case was among the problem's own already.
    pub was_known: bool,
}

/// A fault of the generator, the brute force, the checker or the interactor is an error.
pub(crate) fn stress(
    workspace: &Workspace,
    problem: &Problem,
    options: Options,
    pool: &mut Pool,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<(Report, Cause)> {
    let _lease = cache::lease(&workspace.cache);
    let mut warnings = Vec::new();
    progress(Progress::of("compiling"));
    let harness = Harness::build(workspace, problem, options.debug, &mut warnings)?;
    let (run, failed) =
        match search::find_failure(&harness, options, pool, progress, &mut warnings)? {
            SearchResult::Failure { run, trial } => (run, trial),
            SearchResult::NoFailure { verdict, largest_size, slowest, kept } => {
                question_checker(&harness, &mut warnings)?;
                if let Some(found) =
                    one_process::find_failure(&harness.referee, pool.alone()?, kept)?
                {
                    let (failure, cause) = save_sequence(&harness, pool, found, &mut warnings)?;
                    return Ok((Report { result: Conclusion::Failed(failure), warnings }, cause));
                }
                let slowest_input = keep_slowest(workspace, problem, &slowest.input)?;
                let inputs = harness.inputs_passed();
                let survival = Survival { verdict, inputs, largest_size, slowest, slowest_input };
                let report = Report { result: Conclusion::Survived(survival), warnings };
                return Ok((report, Cause::default()));
            }
        };
    let first = failed.recipe;
    progress(Progress::of("looking for a smaller input"));
    let mut smallest = shrink::shrink(&harness, failed, pool, &mut warnings);
    progress(Progress::of("looking for the failing test"));
    let mut test = None;
    match harness.isolate(pool, &smallest) {
        Ok(Some((found, mut alone))) => {
            alone.report.add_line(&judge::describe_test(&found));
            (test, smallest) = (Some(found), alone);
        }
        Ok(None) => {}
        Err(error) => warnings.push(format!("the search for one failing test stopped: {error:#}")),
    }
    drop_wrong_answers(&harness, pool, [&mut smallest], &mut warnings)?;
    let (case, was_known) =
        problem.save_case_once(CASE_PREFIX, &smallest.input, smallest.answer.as_deref())?;
    smallest.report.name.clone_from(&case.name);
    let prints = judge::explain_case(
        &harness.referee,
        pool,
        &case,
        &mut smallest.report,
        &mut warnings,
        progress,
    );
    let failure = Failure { run, first, smallest, case, was_known };
    Ok((
        Report { result: Conclusion::Failed(failure), warnings },
        Cause { test, prints, earlier: Vec::new() },
    ))
}

/// No failure was found. That means little if the checker lets much through.
fn question_checker(harness: &Harness, warnings: &mut Vec<String>) -> Result<()> {
    match harness.referee.laxity() {
        Some(Laxity::Broken(why)) => bail!(why),
        Some(Laxity::Partner(why)) => warnings.push(why),
        None => {}
    }
    if let Some(count) = harness.referee.answer_use.as_ref().and_then(|it| it.ignored()) {
        warnings.push(format!(
            "the brute force's answer differs from the output on {}, and the checker never reads \
             it: it accepts with made-up answers too\n\
             if only the best answer is right, the checker must compare the two",
            counted(count, "input")
        ));
    }
    Ok(())
}

/// A brute force that gets one of the problem's own cases wrong gives no answer to keep.
fn drop_wrong_answers<'t>(
    harness: &Harness,
    pool: &mut Pool,
    trials: impl IntoIterator<Item = &'t mut Trial>,
    warnings: &mut Vec<String>,
) -> Result<()> {
    if let Some(warning) = harness.check_brute_force(pool.alone()?) {
        warnings.push(warning);
        trials.into_iter().for_each(|trial| trial.answer = None);
    }
    Ok(())
}

/// Saves the inputs in the order in which they fail, so that `judge` shows the same.
fn save_sequence(
    harness: &Harness,
    pool: &mut Pool,
    Sequence { mut earlier, mut failed }: Sequence,
    warnings: &mut Vec<String>,
) -> Result<(Failure, Cause)> {
    drop_wrong_answers(harness, pool, earlier.iter_mut().chain([&mut failed]), warnings)?;
    let problem = harness.referee.problem;
    let save = |it: &Trial| problem.save_case_once(CASE_PREFIX, &it.input, it.answer.as_deref());
    let earlier = earlier.iter().map(|trial| Ok(save(trial)?.0)).collect::<Result<_>>()?;
    let (case, was_known) = save(&failed)?;
    failed.report.name.clone_from(&case.name);
    let failure = Failure { run: 1, first: failed.recipe, smallest: failed, case, was_known };
    Ok((failure, Cause { earlier, ..Cause::default() }))
}

/// Puts an input in the cache, in place of the problem's last.
fn keep_slowest(workspace: &Workspace, problem: &Problem, input: &[u8]) -> Result<PathBuf> {
    let path = workspace.cache.join("slowest").join(&problem.cache_key()[..8]).with_extension("in");
    files::write_atomic(&path, input).map(|()| path)
}
