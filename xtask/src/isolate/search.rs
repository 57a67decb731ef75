//! The search for the failing test, under one way of splitting the input.

use std::ops::Range;

use super::bisect::first_true;
use super::conclusion::{Assessment, Suspect};
use super::failure::FailingTest;
use super::programs::{Run, Stop, claim_only_if};
use super::reference::{NeighbourOutputs, Reference};
use super::samples;
use super::series::Series;
use super::words::{after, same_words, starts_with_words, word_count};

pub struct TestSearch<'s, 't, 'p> {
    pub series: Series<'s, 'p>,
    pub reference: &'s mut Reference<'t>,
    /// How the case crashes, if it does.
    pub crash: Option<&'s String>,
}

impl TestSearch<'_, '_, '_> {
    pub fn run(&mut self) -> Result<FailingTest, Stop> {
        self.reference.lines_per_test = None;
        let first = self.first_outputs()?;
        let count = self.series.count();
        let printing = first.iter().filter(|output| word_count(output) > 0).count();
        claim_only_if(printing >= 2.min(count - 1))?;
        let whole = self.series.solve_first(count)?;
        self.reference.learn_lines_per_test(count, &first, &whole);
        samples::spread(&mut self.series, self.reference, &whole)?;

        // Parts that print nothing are more likely commands on one state, such as `push` and `top`.
        // They count as tests only if their order does not matter. That is checked before the
        // bisection, unless a crash leaves only the tests before it to reorder.
        let has_fewer_words_than_tests =
            self.reference.answer.as_ref().is_some_and(|answer| answer.word_count() < count);
        let has_silent_sample = printing < first.len() && self.reference.lines_per_test.is_none();
        let has_silent_tests = has_fewer_words_than_tests || has_silent_sample;
        if has_silent_tests && self.crash.is_none() {
            samples::reversed(&mut self.series, count)?;
        }
        let index = self.first_failure(&whole)?;
        if has_silent_tests && self.crash.is_some() {
            samples::reversed(&mut self.series, index - 1)?;
        }

        let suspect = self.examine(index)?;
        let words = self.answer_words(&suspect, &whole)?;
        let words = words.filter(|words| !words.is_empty() || has_silent_tests);
        let assessment = Assessment {
            series: &mut self.series,
            reference: self.reference,
            is_crash: self.crash.is_some(),
        };
        let test = assessment.conclude(&suspect, words)?;
        let is_left_unprinted = word_count(&test.output) == 0
            && test.alone.answer.as_ref().is_some_and(|answer| !answer.is_empty());
        claim_only_if(printing + usize::from(is_left_unprinted) >= 2)?;
        // If the parts are commands, state that is carried over is no bug, and a missing line could
        // belong to any of them.
        let is_doubtful =
            test.carried_over.is_some() || test.with_next.is_some() || is_left_unprinted;
        claim_only_if(!(has_silent_tests && is_doubtful))?;
        Ok(test)
    }

    /// What the first tests print alone. They are taken to be numbered, unless that does not fit.
    fn first_outputs(&mut self) -> Result<Vec<String>, Stop> {
        match samples::first(&mut self.series, self.reference, self.crash) {
            Err(Stop::NoClaim) => {
                self.series.is_numbered = false;
                samples::first(&mut self.series, self.reference, self.crash)
            }
            outputs => outputs,
        }
    }

    /// The least count of tests that fails as the case does.
    fn first_failure(&mut self, whole: &Run) -> Result<usize, Stop> {
        let count = self.series.count();
        // If all tests print as many lines, the first wrong word lies in this one.
        let guess = self.reference.answer.as_ref().map_or(1, |answer| {
            let agreement = answer.agreement(0, whole.output.split_ascii_whitespace());
            (answer.lines_before(agreement + 1) * count).div_ceil(answer.line_count().max(1))
        });
        let mut fails = |count| {
            let run = self.series.solve_first(count)?;
            if self.crash.is_some() || run.crash.is_some() {
                return Ok(run.crash.is_some());
            }
            Ok::<_, Stop>(!self.reference.accepts_first(count, &run.output, &mut self.series)?)
        };
        claim_only_if(fails(count)?)?;
        first_true(1..=count, guess, fails)
    }

    /// Runs the test at `index` after those before it, and alone.
    fn examine(&mut self, index: usize) -> Result<Suspect, Stop> {
        let series = &mut self.series;
        let (before, with) = (series.solve_first(index - 1)?, series.solve_first(index)?);
        // Where a checker decides, an output may differ from run to run.
        let is_repeatable = !self.reference.has_checker();
        let earlier = samples::before(series, index, is_repeatable.then_some(&before.output))?;
        let printed = after(&with.output, &before.output).map(str::to_owned);
        claim_only_if(printed.is_some() || with.crash.is_some() || !is_repeatable)?;

        let run = series.solve_only(&[index])?;
        claim_only_if(run.crash.is_none() || run.crash.as_ref() == self.crash)?;
        let (alone, crashes_alone) = (series.moved(&run.output, 1, index), run.crash.is_some());
        let prints_likewise = printed.as_ref().is_some_and(|printed| same_words(printed, &alone));
        Ok(Suspect {
            index,
            input: series.input_of(&[index])?,
            before: before.output.clone(),
            earlier,
            printed,
            alone,
            crashes_alone,
            fails_likewise: if self.crash.is_some() { crashes_alone } else { prints_likewise },
        })
    }

    /// The words of the answer that belong to the suspect, if that can be told.
    fn answer_words(
        &mut self,
        suspect: &Suspect,
        whole: &Run,
    ) -> Result<Option<Range<usize>>, Stop> {
        let Suspect { index, before, alone, .. } = suspect;
        if self.reference.has_checker() {
            return self.reference.find_by_checker(&mut self.series, *index, before, alone);
        }
        let count = self.series.count();
        let next = samples::following(&mut self.series, *index)?;
        let with = self.series.solve_first(*index)?;
        let in_case = after(&whole.output, &with.output).filter(|_| self.crash.is_none());
        claim_only_if(in_case.is_some() || self.crash.is_some() || !suspect.fails_likewise)?;
        // State that is carried over may spoil every later test in the case, but not alone.
        let (following, reaches_the_end) = match in_case.filter(|_| suspect.fails_likewise) {
            Some(following) => (following.to_owned(), true),
            None => (next.join("\n"), index + next.len() == count),
        };
        let around = NeighbourOutputs {
            index: *index,
            count,
            before,
            following: &following,
            reaches_the_end,
        };
        let words = self.reference.find(&around, alone, !suspect.fails_likewise);

        // The test has been cut at the right line only if the next ones start there.
        if let Some(in_case) = in_case.filter(|_| *index < count) {
            let next = next.get(..(count - index).min(3)).ok_or(Stop::NoClaim)?.join("\n");
            let is_right = |words: &Range<usize>| {
                self.reference.matches(&next, words.end..words.end + word_count(&next))
            };
            claim_only_if(
                starts_with_words(in_case, &next) || words.as_ref().is_some_and(is_right),
            )?;
        }
        Ok(words)
    }
}
