//! `stress`: searches for a failure, makes it small, and saves it as a case.

use super::collected::Order;
use super::events::{AnswerOrigin, Counterexample, StressEvent};
use super::harness::Harness;
use super::obstacle::Obstacle;
use super::one_process::{self, Sequence};
use super::recipe::Recipe;
use super::search::{self, SearchOptions, SearchResult};
use super::subject::Subject;
use super::survival::{self, Extent};
use super::trial::Trial;
use super::{collected_search, shrink};
use crate::base::cache;
use crate::isolate::FailingTest;
use crate::judge::report::Hint;
use crate::judge::{self, Activity, Pool, UnvalidatedCases, Verdict};
use crate::workspace::cases::{Case, STRESS_PREFIX};

/// Gives the verdict on the counterexample, or else `AC` or `RAN`.
pub fn stress(
    subject: Subject,
    options: SearchOptions,
    pool: &mut Pool,
) -> Result<Verdict, Obstacle> {
    let _lease = cache::lease(&subject.workspace.cache);
    let harness = &Harness::build(subject, options.checks_overflow, pool)?;
    let ending = search_all(harness, options, pool);
    harness.bench.collection().inspect(|it| it.tell_omissions());
    match ending? {
        Ending::Found(found) => {
            subject.sink.tell(StressEvent::Found(&found));
            Ok(found.report.verdict)
        }
        Ending::NoFailure(extent) => {
            let survival = survival::sum_up(harness, extent)?;
            subject.sink.tell(StressEvent::Survived(&survival));
            Ok(survival.verdict)
        }
    }
}

enum Ending {
    Found(Box<Counterexample>),
    NoFailure(Extent),
}

/// The user's generator runs first, and then a collection's inputs.
fn search_all(
    harness: &Harness,
    options: SearchOptions,
    pool: &mut Pool,
) -> Result<Ending, Obstacle> {
    let found = |found| Ending::Found(Box::new(found));
    let mut extent = Extent::default();
    if harness.bench.generators.own.is_some() {
        match search::find_failure(harness, options, pool)? {
            SearchResult::Failure { run, trial } => {
                return minimise(harness, pool, options.seed, run, *trial).map(found);
            }
            SearchResult::NoFailure { runs, largest_size } => {
                extent = Extent { runs, seeds: runs, largest_size: Some(largest_size) };
            }
        }
    }
    if let Some(collection) = harness.bench.collection() {
        let order = Order::new(collection.contents, options.seed, options.runs);
        if extent.runs == 0 && options.size.is_some() {
            let warning = "--size is not used: the collection's generators take none";
            harness.bench.sink.warn(warning.to_owned());
        }
        if let Some((run, trial)) = collected_search::find_failure(harness, &order, pool)? {
            let seed = trial.recipe.seed().unwrap_or(options.seed);
            return minimise(harness, pool, seed, extent.runs + run, trial).map(found);
        }
        extent.runs += order.runs();
        extent.seeds += order.seeds;
    }
    survival::question(harness, &extent)?;
    let kept = std::mem::take(&mut harness.tally().kept);
    Ok(match one_process::find_failure(&harness.bench.referee, pool.alone()?, kept)? {
        Some(sequence) => found(save_sequence(harness, pool, sequence)?),
        None => Ending::NoFailure(extent),
    })
}

/// A collection's generators are asked for a shorter input from `seed` on.
fn minimise(
    harness: &Harness,
    pool: &mut Pool,
    seed: u64,
    first_run: usize,
    first: Trial,
) -> Result<Counterexample, Obstacle> {
    let first_recipe = first.recipe.clone();
    let mut smallest = match first_recipe {
        Recipe::Collected(_) => {
            harness.bench.sink.tell(first.as_failing());
            first
        }
        _ => shrink::shrink(harness, first, pool),
    };
    if let Some(collection) = harness.bench.collection() {
        smallest = collected_search::shortest(harness, (collection.contents, seed), smallest, pool);
    }
    let test = cut_out_test(harness, pool, &mut smallest);
    drop_wrong_answers(harness, pool, [&mut smallest])?;
    let mut found = Counterexample { first_run, first_recipe, test, ..saved(harness, smallest)? };
    harness.bench.explain(pool, &mut found.report);
    Ok(found)
}

/// Replaces a trial that has several tests by the one that fails, if that is found.
fn cut_out_test(harness: &Harness, pool: &mut Pool, trial: &mut Trial) -> Option<FailingTest> {
    let (sink, activity) = (harness.bench.sink, Activity::LookingForTest);
    sink.progress(activity);
    let (test, alone) = harness.isolate(pool, trial).unwrap_or_else(|error| {
        sink.tell(StressEvent::Interrupted { activity, obstacle: &error.into() });
        None
    })?;
    *trial = alone;
    trial.report.hints.push(judge::hint_on_test(&test));
    Some(test)
}

/// A brute force that gets one of the problem's own cases wrong gives no answer to keep.
fn drop_wrong_answers<'t>(
    harness: &Harness,
    pool: &mut Pool,
    trials: impl IntoIterator<Item = &'t mut Trial>,
) -> anyhow::Result<()> {
    if let Some(warning) = harness.check_brute_force(pool.alone()?) {
        harness.bench.sink.warn(warning);
        trials.into_iter().for_each(|trial| trial.answer = None);
    }
    // A check that was cut short has vouched for nothing.
    pool.cancellation().check()
}

/// Saves the inputs in the order in which they fail, so that `judge` shows the same.
fn save_sequence(
    harness: &Harness,
    pool: &mut Pool,
    Sequence { mut earlier, mut failed }: Sequence,
) -> anyhow::Result<Counterexample> {
    harness.bench.sink.tell(failed.as_failing());
    drop_wrong_answers(harness, pool, earlier.iter_mut().chain([&mut failed]))?;
    let cases = earlier.iter().map(|trial| Ok(save(harness, trial)?.0));
    let earlier = cases.collect::<anyhow::Result<_>>()?;
    Ok(Counterexample { earlier, ..saved(harness, failed)? })
}

/// Saves the trial, as the first and only one that has failed.
fn saved(harness: &Harness, trial: Trial) -> anyhow::Result<Counterexample> {
    let (case, was_known) = save(harness, &trial)?;
    let may_be_invalid = UnvalidatedCases::of(harness.bench.referee.problem).has(&case);
    let Trial { recipe, answer, mut report, .. } = trial;
    report.case = case;
    report.hints.extend(may_be_invalid.then_some(Hint::MayBeInvalidInput));
    let has_brute = harness.answers.brute.is_some();
    let origin = if has_brute { AnswerOrigin::BruteForce } else { AnswerOrigin::Collection };
    Ok(Counterexample {
        first_run: 1,
        first_recipe: recipe.clone(),
        recipe,
        report,
        answer_origin: answer.map(|_| origin),
        was_known,
        may_be_invalid,
        test: None,
        earlier: Vec::new(),
    })
}

/// Also gives whether the problem had that case already.
fn save(harness: &Harness, trial: &Trial) -> anyhow::Result<(Case, bool)> {
    let problem = harness.bench.referee.problem;
    let (case, was_known) =
        problem.save_case_once(STRESS_PREFIX, &trial.input, trial.answer.as_deref())?;
    // A case that was there is no more doubtful for having been generated too.
    let may_be_invalid = harness.bench.validation.may_be_invalid(&trial.recipe);
    if !(was_known && may_be_invalid) {
        UnvalidatedCases::of(problem).set(&case, may_be_invalid)?;
    }
    Ok((case, was_known))
}
