//! Decides what to report of the test that a search has arrived at.

use std::ops::{Range, RangeInclusive};

use super::failure::{CarriedOver, FailingTest, Subcase};
use super::programs::{Stop, claim_only_if};
use super::reference::Reference;
use super::series::Series;
use super::words::{self, same_words, word_count};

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

pub struct Assessment<'c, 's, 't, 'p> {
    pub series: &'c mut Series<'s, 'p>,
    pub reference: &'c Reference<'t>,
    /// The case crashes. Otherwise its answer is wrong.
    pub is_crash: bool,
}

impl Assessment<'_, '_, '_, '_> {
    /// The suspect must fail alone as it does in the case, or else pass. `words` are its part of
    /// the answer, where that was found.
    pub fn conclude(
        mut self,
        suspect: &Suspect,
        words: Option<Range<usize>>,
    ) -> Result<FailingTest, Stop> {
        let index = suspect.index;
        let mut answer = self.answer_in_place(words.clone(), index, 1);
        let passes = self.passes_alone(suspect, words.as_ref(), answer.as_deref())?;
        let is_consistent = if passes {
            !suspect.fails_likewise
        } else {
            // A checker's word is enough for an output that differs from run to run. But it may
            // also reject one for want of an answer that was not found.
            let is_rejected = self.reference.has_checker() && !self.is_crash && words.is_some();
            suspect.fails_likewise || is_rejected
        };
        claim_only_if(is_consistent)?;

        let is_wrong_alone = !passes && !self.is_crash;
        if is_wrong_alone && let Some(words) = &words {
            if let Some(previous) = self.previous_if_cut_short(suspect, words)? {
                return Ok(previous);
            }
            if !self.has_sure_edges(index..=index, &suspect.alone, words) {
                answer = None;
            }
        }
        let is_answer_lost = self.reference.answer.is_some() && answer.is_none() && !self.is_crash;
        let printed = suspect.printed.as_ref().unwrap_or(&suspect.alone);
        Ok(FailingTest {
            index,
            count: self.series.count(),
            alone: Subcase { input: suspect.input.clone(), answer },
            output: self.series.moved(printed, index, 1),
            carried_over: if passes { Some(self.carried_over(suspect, words)?) } else { None },
            with_next: None,
            may_be_earlier: is_answer_lost && index > 1,
        })
    }

    fn passes_alone(
        &mut self,
        suspect: &Suspect,
        words: Option<&Range<usize>>,
        answer: Option<&str>,
    ) -> Result<bool, Stop> {
        if suspect.crashes_alone {
            return Ok(false);
        }
        if self.reference.has_checker() {
            let output = self.series.moved(&suspect.alone, suspect.index, 1);
            let answer = answer.unwrap_or_default();
            return self.series.programs.checker_accepts(&suspect.input, &output, answer);
        }
        if self.reference.answer.is_none() {
            return Ok(true);
        }
        Ok(words.is_some_and(|words| self.reference.matches(&suspect.alone, words.clone())))
    }

    /// Whether these words are the answer to just these tests, which print `output`.
    ///
    /// They were found between the outputs of the neighbours. If one of those prints a line too
    /// many or too few, that edge is off, and then the output and the words are out of step at it.
    fn has_sure_edges(
        &self,
        tests: RangeInclusive<usize>,
        output: &str,
        words: &Range<usize>,
    ) -> bool {
        if self.reference.lines_per_test.is_some() || self.reference.has_checker() {
            return true;
        }
        let answer = self.reference.part(words.clone()).unwrap_or_default();
        let [mut output, mut answer] = [output, &answer].map(|it| Vec::from_iter(words::lines(it)));
        if output.len() == answer.len() {
            return true;
        }
        let start_is_sure = *tests.start() == 1 || start_in_step(&output, &answer);
        output.reverse();
        answer.reverse();
        let end_is_sure = *tests.end() == self.series.count() || start_in_step(&output, &answer);
        start_is_sure && end_is_sure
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

    /// The test before the suspect, if the suspect's `words` are some lines and then all of its own
    /// output.
    ///
    /// A test that leaves out its last lines is first noticed in the next one, whose answer then
    /// seems to start with them. But the next one may as well have left out its first lines, so
    /// only the two together have a known answer.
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
        let (index, start) = (*index, words.start - word_count(printed));
        let output = format!("{printed}\n{}", suspect.alone);
        let is_sure = self.has_sure_edges(index..=index + 1, &output, &(start..words.end));
        let first = self.answer_in_place(Some(start..end), index, 1);
        let second = self.answer_in_place(Some(end..words.end), index + 1, 2);
        let answer = first.zip(second).filter(|_| is_sure).map(|(first, second)| first + &second);
        Ok(Some(FailingTest {
            index,
            count: self.series.count(),
            alone: Subcase { input: self.series.input_of(&[index])?, answer: None },
            output: self.series.moved(printed, index, 1),
            carried_over: None,
            with_next: Some(Subcase { input: self.series.input_of(&[index, index + 1])?, answer }),
            may_be_earlier: false,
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
        let input = self.series.split.up_to(index, self.series.programs)?;
        let answer = words.and_then(|words| self.reference.part(0..words.end));
        Ok(CarriedOver { from: None, together: Subcase { input, answer } })
    }
}

/// Whether nothing suggests that one of them starts some lines into the other.
fn start_in_step(output: &[&str], answer: &[&str]) -> bool {
    let starts_within = |inner: &[&str], outer: &[&str]| {
        inner.first().is_none_or(|first| outer.iter().skip(1).any(|line| line == first))
    };
    !starts_within(output, answer) && !starts_within(answer, output)
}
