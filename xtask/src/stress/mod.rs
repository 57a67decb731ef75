//! Searches generated inputs for a small one on which the solution fails.

mod harness;
mod search;
mod shrink;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::judge::{Pool, Progress, Verdict};
use crate::workspace::cases::{self, Case};
use crate::workspace::{Problem, Workspace};
use crate::{cache, files};
use harness::{CASE_PREFIX, GeneratorArgs, Harness};
use search::SearchResult;

pub use harness::{GeneratorArgs as Recipe, Trial};
pub use search::Options;

pub struct Report {
    pub result: Conclusion,
    pub warnings: Vec<String>,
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
pub fn stress(
    workspace: &Workspace,
    problem: &Problem,
    options: Options,
    pool: &mut Pool,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report> {
    let _lease = cache::lease(&workspace.cache);
    let mut warnings = Vec::new();
    progress(Progress::of("compiling"));
    let harness = Harness::build(workspace, problem, options.debug, &mut warnings)?;
    let (run, failed) =
        match search::find_failure(&harness, options, pool, progress, &mut warnings)? {
            SearchResult::Failure { run, trial } => (run, trial),
            SearchResult::NoFailure { verdict, largest_size, slowest } => {
                let key = problem.cache_key();
                let slowest_input =
                    workspace.cache.join("slowest").join(&key[..8]).with_extension("in");
                files::write_atomic(&slowest_input, &slowest.input)?;
                let inputs = harness.inputs_passed();
                let survival = Survival { verdict, inputs, largest_size, slowest, slowest_input };
                return Ok(Report { result: Conclusion::Survived(survival), warnings });
            }
        };
    let first = failed.recipe;
    progress(Progress::of("looking for a smaller input"));
    let mut smallest = shrink::shrink(&harness, failed, pool, &mut warnings);
    if smallest.report.verdict == Verdict::WrongAnswer {
        warnings.extend(harness.check_brute_force(pool.alone()?));
    }
    let (case, was_known) = save_case(problem, &smallest)?;
    smallest.report.name.clone_from(&case.name);
    progress(Progress::of("checking for overflow"));
    warnings.extend(harness.check_overflow(pool, &case, &mut smallest.report));
    let failure = Failure { run, first, smallest, case, was_known };
    Ok(Report { result: Conclusion::Failed(failure), warnings })
}

/// Saves a trial as a case, unless an earlier search has. Says whether it had.
fn save_case(problem: &Problem, trial: &Trial) -> Result<(Case, bool)> {
    let holds = |path: &PathBuf, bytes: &[u8]| {
        fs::metadata(path).is_ok_and(|file| file.len() == bytes.len() as u64)
            && fs::read(path).is_ok_and(|saved| saved == bytes)
    };
    let is_same = |case: &Case| {
        let has_answer =
            |answer: &Vec<u8>| case.answer.as_ref().is_some_and(|it| holds(it, answer));
        holds(&case.input, &trial.input) && trial.answer.iter().all(has_answer)
    };
    match problem.find_cases().unwrap_or_default().cases.into_iter().find(is_same) {
        Some(known) => Ok((known, true)),
        None => Ok((
            cases::save(&problem.cases, CASE_PREFIX, &trial.input, trial.answer.as_deref())?,
            false,
        )),
    }
}
