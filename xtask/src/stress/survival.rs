//! What a search that has found no failure is worth.

use anyhow::Context;

use super::events::Survival;
use super::harness::Harness;
use super::obstacle::Obstacle;
use super::omission::Shortfall;
use super::trial::Trial;
use crate::base::text::counted;
use crate::judge::report::Warning;
use crate::judge::{Laxity, Verdict};

/// How far a search has gone.
#[derive(Default)]
pub struct Extent {
    pub runs: usize,
    /// How many of them were a generator's.
    pub seeds: usize,
    /// `None` where the user has no generator.
    pub largest_size: Option<u64>,
}

/// Fails where too little was checked to vouch for the solution, and warns of lesser doubts.
pub fn question(harness: &Harness, extent: &Extent) -> Result<(), Obstacle> {
    question_collection(harness, extent)?;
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
    question_checker(harness)
}

fn question_collection(harness: &Harness, extent: &Extent) -> Result<(), Obstacle> {
    let Some(collection) = harness.bench.collection() else { return Ok(()) };
    let (tally, passed) = (harness.tally(), harness.inputs_passed());
    let coverage = Coverage {
        passed,
        undecided: tally.undecided_inputs(),
        unsettled: tally.unsettled_inputs(),
        lacks_answers: tally.unchecked > 0 && harness.answers.has_lost_references(),
        lacks_seeds: extent.seeds > 0 && tally.seeds_left_out >= extent.seeds,
    };
    if let Some(why) = coverage.shortfall() {
        return Err(Obstacle::TooLittleChecked {
            why,
            passed,
            unused: collection.unused_programs(),
        });
    }
    if extent.seeds == 0 && !collection.contents.metadata.output_only {
        let command = collection.problem.command_to_change();
        harness.bench.sink.warn(format!(
            "the collection has no generator for it, only {}; `{command} --gen` starts one",
            counted(extent.runs, "fixed input")
        ));
    }
    Ok(())
}

/// What became of the valid inputs of a search with a collection.
#[derive(Default, Clone, Copy)]
struct Coverage {
    passed: usize,
    /// How many were left out.
    unsettled: usize,
    /// How many of those the solution has run on, and has not passed.
    undecided: usize,
    /// Some outputs went unchecked, as no reference can be used.
    lacks_answers: bool,
    /// Every run of a generator was left out.
    lacks_seeds: bool,
}

impl Coverage {
    /// An input that was left out before the solution ran says nothing against it, so a few such
    /// do no harm. One that the solution has not passed may be the counterexample.
    fn shortfall(self) -> Option<Shortfall> {
        if self.undecided > 0 {
            Some(Shortfall::Undecided(self.undecided))
        } else if self.lacks_answers {
            Some(Shortfall::NoAnswers)
        } else if self.unsettled > self.passed {
            Some(Shortfall::MostLeftOut)
        } else {
            (self.passed == 0 || self.lacks_seeds).then_some(Shortfall::NoInputs)
        }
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

/// Keeps the slowest input in the cache.
pub fn sum_up(harness: &Harness, extent: Extent) -> anyhow::Result<Survival> {
    let (mut tally, collection) = (harness.tally(), harness.bench.collection());
    let Trial { recipe: slowest_recipe, input, report: mut slowest, .. } =
        tally.slowest.take().context("nothing ran")?;
    slowest.case.input = harness.bench.keep_input(&input)?;
    // A few stored answers say nothing of the inputs that had none.
    let is_partly_checked = collection.is_some() && tally.unchecked > 0;
    Ok(Survival {
        verdict: if is_partly_checked { Verdict::Ran } else { tally.verdict },
        runs: extent.runs - tally.left_out.min(extent.runs),
        inputs: harness.inputs_passed(),
        largest_size: extent.largest_size,
        slowest,
        slowest_recipe,
        left_out: tally.left_out,
        unused: collection.map(|it| it.unused_programs()).unwrap_or_default(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_inputs_that_the_solution_has_not_run_on_may_be_left_out() {
        let sound = Coverage { passed: 100, ..Coverage::default() };
        for (coverage, wanted) in [
            (sound, None),
            (Coverage { unsettled: 100, ..sound }, None),
            (Coverage { unsettled: 101, ..sound }, Some(Shortfall::MostLeftOut)),
            (Coverage { unsettled: 1, undecided: 1, ..sound }, Some(Shortfall::Undecided(1))),
            (Coverage { lacks_answers: true, ..sound }, Some(Shortfall::NoAnswers)),
            (Coverage { lacks_seeds: true, ..sound }, Some(Shortfall::NoInputs)),
            (Coverage::default(), Some(Shortfall::NoInputs)),
        ] {
            assert_eq!(coverage.shortfall(), wanted);
        }
    }
}
