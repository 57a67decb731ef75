//! `stress`: searches for a failure, makes it small, and saves it as a case.

use anyhow::Context;

use super::bench::Subject;
use super::brute_force::STRESS_PREFIX;
use super::events::{Counterexample, StressEvent, Survival};
use super::harness::Harness;
use super::obstacle::Obstacle;
use super::one_process::{self, Sequence};
use super::search::{self, SearchOptions, SearchResult};
use super::shrink;
use super::trial::Trial;
use crate::base::cache;
use crate::base::text::counted;
use crate::isolate::FailingTest;
use crate::judge::report::Warning;
use crate::judge::{self, Activity, Laxity, Pool, Verdict};
use crate::workspace::cases::Case;

/// Gives the verdict on the counterexample, or else `AC` or `RAN`.
pub fn stress(
    subject: Subject,
    options: SearchOptions,
    pool: &mut Pool,
) -> Result<Verdict, Obstacle> {
    let _lease = cache::lease(&subject.workspace.cache);
    let harness = &Harness::build(subject, options.checks_overflow, pool)?;
    let found = match search::find_failure(harness, options, pool)? {
        SearchResult::Failure { run, trial } => minimise(harness, pool, run, *trial)?,
        SearchResult::NoFailure { runs, largest_size } => {
            question_tally(harness);
            question_checker(harness)?;
            let kept = std::mem::take(&mut harness.tally().kept);
            match one_process::find_failure(&harness.bench.referee, pool.alone()?, kept)? {
                Some(sequence) => save_sequence(harness, pool, sequence)?,
                None => {
                    let survival = survival(harness, runs, largest_size)?;
                    subject.sink.tell(StressEvent::Survived(&survival));
                    return Ok(survival.verdict);
                }
            }
        }
    };
    subject.sink.tell(StressEvent::Found(&found));
    Ok(found.report.verdict)
}

fn survival(harness: &Harness, runs: usize, largest_size: u64) -> anyhow::Result<Survival> {
    let mut tally = harness.tally();
    let Trial { recipe: slowest_recipe, input, report: mut slowest, .. } =
        tally.slowest.take().context("nothing ran")?;
    slowest.case.input = harness.bench.keep_input(&input)?;
    let (verdict, inputs) = (tally.verdict, harness.inputs_passed());
    Ok(Survival { verdict, runs, inputs, largest_size, slowest, slowest_recipe })
}

fn minimise(
    harness: &Harness,
    pool: &mut Pool,
    first_run: usize,
    first: Trial,
) -> Result<Counterexample, Obstacle> {
    let first_recipe = first.recipe.clone();
    let mut smallest = shrink::shrink(harness, first, pool);
    let test = cut_out_test(harness, pool, &mut smallest);
    drop_wrong_answers(harness, pool, [&mut smallest])?;
    let (case, was_known) = save(harness, &smallest)?;
    let Trial { recipe, mut report, .. } = smallest;
    report.case = case;
    harness.bench.explain(pool, &mut report);
    let earlier = Vec::new();
    Ok(Counterexample { first_run, first_recipe, recipe, report, was_known, test, earlier })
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

/// Warns of what has passed, and yet may not pass on the site.
fn question_tally(harness: &Harness) {
    let (tally, sink) = (harness.tally(), harness.bench.sink);
    if let Some(late) = &tally.late {
        sink.warn(format!(
            "on {late} it is over the time limit by the clock, though not in CPU time"
        ));
    }
    if tally.unchecked > 0 && harness.can_check_answers() {
        let inputs = counted(tally.unchecked, "input");
        sink.warn(format!("the checker gave no verdict on {inputs}; it needs a brute force"));
    }
}

/// No failure was found. That means little if the checker lets much through.
fn question_checker(harness: &Harness) -> Result<(), Obstacle> {
    let (referee, sink) = (&harness.bench.referee, harness.bench.sink);
    match referee.laxity() {
        Some(Laxity::Broken(checker)) => return Err(Obstacle::LaxChecker(Box::new(checker))),
        Some(Laxity::Partner(interactor)) => sink.warn(Warning::LaxInteractor(interactor)),
        None => {}
    }
    if let Some(count) = referee.answer_use.as_ref().and_then(|it| it.ignored()) {
        sink.warn(format!(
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
    let saved = earlier.iter().map(|trial| Ok(save(harness, trial)?.0));
    let earlier = saved.collect::<anyhow::Result<_>>()?;
    let (case, was_known) = save(harness, &failed)?;
    let Trial { recipe, mut report, .. } = failed;
    report.case = case;
    let (first_run, first_recipe, test) = (1, recipe.clone(), None);
    Ok(Counterexample { first_run, first_recipe, recipe, report, was_known, test, earlier })
}

/// Also gives whether the problem had that case already.
fn save(harness: &Harness, trial: &Trial) -> anyhow::Result<(Case, bool)> {
    let problem = harness.bench.referee.problem;
    problem.save_case_once(STRESS_PREFIX, &trial.input, trial.answer.as_deref())
}
