//! Decides what to report of the test that a search has arrived at.

use std::ops::Range;

use super::reference::Reference;
use super::series::Series;
use super::words::{same_words, word_count};
use super::{CarriedOver, FailingTest, Stop, Subcase, expect};

/// The test at which the case starts to fail.
pub struct Suspect {
    pub index: usize,
    pub input: String,
    /// What the tests before it print together.
    pub before: String,
    /// The last few of those, with what each prints alone.
    pub earlier: Vec<(usize, String)>,
    /// What it prints after them, unless that is lost in a crash or differs from run to run.
    pub printed: Option<String>,
    /// What it prints alone, with its number in the case.
    pub alone: String,
    pub crashes_alone: bool,
    /// Alone, it ends as it does in the case.
    pub fails_likewise: bool,
}

pub struct Conclusion<'s, 't, 'p> {
    pub series: Series<'s, 'p>,
    pub reference: &'s Reference<'t>,
    /// The case crashes. Otherwise its answer is wrong.
    pub is_crash: bool,
}

impl Conclusion<'_, '_, '_> {
    /// The suspect must fail alone as it does in the case, or else pass.
    pub fn draw(
        mut self,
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
            self.reference.has_checker() && !passes && !self.is_crash && words.is_some();
        expect(passes != suspect.fails_likewise || is_rejected)?;

        if let Some(words) = words.as_ref().filter(|_| !passes && !self.is_crash)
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
