//! The search for the failing test, under one way of splitting the input.

use std::ops::Range;

use super::bisect::first_true;
use super::reference::{Reference, Surroundings};
use super::series::Series;
use super::words::{after, line_count, same_words, starts_with_words, word_count};
use super::{CarriedOver, FailingTest, Run, Stop, Subcase, expect, samples};

pub struct Search<'s, 't, 'p> {
    pub series: Series<'s, 'p>,
    pub reference: &'s mut Reference<'t>,
    /// How the case crashes, if it does.
    pub crash: Option<&'s String>,
}

/// The test at which the case starts to fail.
struct Suspect {
    index: usize,
    input: String,
    /// What the tests before it print together.
    before: String,
    /// The last few of those, with what each prints alone.
    earlier: Vec<(usize, String)>,
    /// What it prints after them, unless that is lost in a crash or differs from run to run.
    printed: Option<String>,
    /// What it prints alone, with its number in the case.
    alone: String,
    crashes_alone: bool,
    /// Alone, it ends as it does in the case.
    fails_likewise: bool,
}

impl Search<'_, '_, '_> {
    pub fn run(mut self) -> Result<FailingTest, Stop> {
        self.reference.lines_per_test = None;
        let mut first = samples::first(&mut self.series, self.reference, self.crash);
        if matches!(first, Err(Stop::NoClaim)) {
            self.series.is_numbered = false;
            first = samples::first(&mut self.series, self.reference, self.crash);
        }
        let (first, count) = (first?, self.series.count());
        let printing = first.iter().filter(|output| word_count(output) > 0).count();
        expect(printing >= 2.min(count - 1))?;
        let whole = self.series.solve_first(count)?;
        self.reference.learn_lines_per_test(count, &first, &whole);
        samples::spread(&mut self.series, self.reference, &whole)?;
        // Tests that print nothing are more likely commands on one state, such as `push` and `top`.
        // So their order must not matter. That is checked early where it can be, to save the search.
        let answer = self.reference.answer.as_ref();
        let has_silent_tests = answer.is_some_and(|answer| answer.word_count() < count)
            || printing < first.len() && self.reference.lines_per_test.is_none();
        if has_silent_tests && self.crash.is_none() {
            samples::reversed(&mut self.series, count)?;
        }
        let index = self.first_failure(&whole)?;
        if has_silent_tests && self.crash.is_some() {
            samples::reversed(&mut self.series, index - 1)?;
        }

        let suspect = self.examine(index)?;
        let words = self.answer_words(&suspect, &whole)?;
        let test =
            self.conclude(&suspect, words.filter(|it| !it.is_empty() || has_silent_tests))?;
        let is_left_unprinted = word_count(&test.output) == 0
            && test.alone.answer.as_ref().is_some_and(|answer| !answer.is_empty());
        expect(printing + usize::from(is_left_unprinted) >= 2)?;
        // Among such commands state is no bug, and a missing line could be that of any of them.
        let is_doubtful = test.carried_over.is_some() || test.may_be_next || is_left_unprinted;
        expect(!(has_silent_tests && is_doubtful))?;
        Ok(test)
    }

    /// The least count of tests that fails as the case does.
    fn first_failure(&mut self, whole: &Run) -> Result<usize, Stop> {
        let count = self.series.count();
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
        expect(fails(count)?)?;
        first_true(1..=count, guess, fails)
    }

    fn examine(&mut self, index: usize) -> Result<Suspect, Stop> {
        let series = &mut self.series;
        let (before, with) = (series.solve_first(index - 1)?, series.solve_first(index)?);
        // Where a checker decides, an output may differ from run to run.
        let is_repeatable = !self.reference.has_checker();
        let earlier = samples::before(series, index, is_repeatable.then_some(&before.output))?;
        let printed = after(&with.output, &before.output).map(str::to_owned);
        expect(printed.is_some() || with.crash.is_some() || !is_repeatable)?;

        let run = series.solve_only(&[index])?;
        expect(run.crash.is_none() || run.crash.as_ref() == self.crash)?;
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
        let Suspect { index, input, before, alone, .. } = suspect;
        if self.reference.has_checker() {
            let first = (*index > 1).then(|| self.series.split.first(index - 1));
            let earlier = first.as_deref().map(|input| (input, before.as_str()));
            let memo = &mut *self.series.memo;
            return self.reference.find_by_checker(earlier, input, line_count(alone), memo);
        }
        let count = self.series.count();
        let next = samples::following(&mut self.series, *index)?;
        let with = self.series.solve_first(*index)?;
        let in_case = after(&whole.output, &with.output).filter(|_| self.crash.is_none());
        expect(in_case.is_some() || self.crash.is_some() || !suspect.fails_likewise)?;
        // State that is carried over may spoil every later test in the case, but not alone.
        let (following, reaches_the_end) = match in_case.filter(|_| suspect.fails_likewise) {
            Some(following) => (following.to_owned(), true),
            None => (next.join("\n"), index + next.len() == count),
        };
        let around =
            Surroundings { index: *index, count, before, following: &following, reaches_the_end };
        let words = self.reference.find(&around, alone, !suspect.fails_likewise);

        // The test has been cut at the right line only if the next ones start there.
        if let Some(in_case) = in_case.filter(|_| *index < count) {
            let next = next.get(..(count - index).min(3)).ok_or(Stop::NoClaim)?.join("\n");
            let is_right = |words: &Range<usize>| {
                self.reference.matches(&next, words.end..words.end + word_count(&next))
            };
            expect(starts_with_words(in_case, &next) || words.as_ref().is_some_and(is_right))?;
        }
        Ok(words)
    }

    /// The suspect must fail alone as it does in the case, or else pass.
    fn conclude(
        &mut self,
        suspect: &Suspect,
        words: Option<Range<usize>>,
    ) -> Result<FailingTest, Stop> {
        let index = suspect.index;
        let answer = self.answer_in_place(words.clone(), index, 1);
        let passes = if suspect.crashes_alone {
            false
        } else if self.reference.has_checker() {
            let (output, programs) =
                (self.series.moved(&suspect.alone, index, 1), &mut self.series.memo.programs);
            programs.checker_accepts(
                &suspect.input,
                &output,
                answer.as_deref().unwrap_or_default(),
            )?
        } else if self.reference.answer.is_some() {
            words.clone().is_some_and(|words| self.reference.matches(&suspect.alone, words))
        } else {
            true
        };
        // A checker may also reject for want of an answer that was not found.
        let is_rejected =
            self.reference.has_checker() && !passes && self.crash.is_none() && words.is_some();
        expect(passes != suspect.fails_likewise || is_rejected)?;

        if let Some(words) = words.as_ref().filter(|_| !passes && self.crash.is_none())
            && let Some(previous) = self.previous_if_cut_short(suspect, words)?
        {
            return Ok(previous);
        }
        let printed = suspect.printed.as_ref().unwrap_or(&suspect.alone);
        Ok(FailingTest {
            index,
            count: self.series.count(),
            alone: Subcase { input: suspect.input.clone(), answer },
            output: self.series.moved(printed, index, 1),
            carried_over: if passes { Some(self.carried_over(suspect, words)?) } else { None },
            may_be_next: false,
        })
    }

    /// These words of the answer, which belong to `test`, as they would be in another place.
    fn answer_in_place(
        &self,
        words: Option<Range<usize>>,
        test: usize,
        place: usize,
    ) -> Option<String> {
        Some(self.series.moved(&self.reference.part(words?)?, test, place))
    }

    /// A test that only leaves out its last lines shows in the test after it, whose answer then
    /// seems to be those lines, and all of its own output.
    fn previous_if_cut_short(
        &mut self,
        suspect: &Suspect,
        words: &Range<usize>,
    ) -> Result<Option<FailingTest>, Stop> {
        let Some((index, printed)) = suspect.earlier.last() else { return Ok(None) };
        let end = words.end.saturating_sub(word_count(&suspect.alone));
        let is_gap = self.reference.lines_per_test.is_none()
            && (words.start + 1..words.end).contains(&end)
            && self.reference.answer.as_ref().is_some_and(|answer| answer.can_end_at(end))
            && self.reference.matches(&suspect.alone, end..words.end);
        if !is_gap {
            return Ok(None);
        }
        let answer = self.answer_in_place(Some(words.start - word_count(printed)..end), *index, 1);
        Ok(Some(FailingTest {
            index: *index,
            count: self.series.count(),
            alone: Subcase { input: self.series.input_of(&[*index])?, answer },
            output: self.series.moved(printed, *index, 1),
            carried_over: None,
            may_be_next: true,
        }))
    }

    /// Looks among the last few tests for one after which the suspect goes wrong.
    fn carried_over(
        &mut self,
        suspect: &Suspect,
        words: Option<Range<usize>>,
    ) -> Result<CarriedOver, Stop> {
        let index = suspect.index;
        let right = self.series.moved(&suspect.alone, index, 2);
        let mut end = words.as_ref().map(|words| words.start);
        let comparable = if self.reference.has_checker() { &[] } else { &suspect.earlier[..] };
        for (test, output) in comparable.iter().rev() {
            let own = end.and_then(|end| Some(end.checked_sub(word_count(output))?..end));
            end = own.as_ref().map(|own| own.start);
            let pair = self.series.solve_only(&[*test, index])?;
            let expected = format!("{}\n{right}", self.series.moved(output, *test, 1));
            if pair.crash.is_some() || !same_words(&pair.output, &expected) {
                let first = self.answer_in_place(own, *test, 1);
                let answer = first.zip(self.answer_in_place(words, index, 2)).map(|(a, b)| a + &b);
                let input = self.series.input_of(&[*test, index])?;
                return Ok(CarriedOver { from: Some(*test), together: Subcase { input, answer } });
            }
        }
        let input = self.series.split.up_to(index, self.series.memo)?;
        let answer = words.and_then(|words| self.reference.part(0..words.end));
        Ok(CarriedOver { from: None, together: Subcase { input, answer } })
    }
}
