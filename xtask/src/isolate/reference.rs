//! Says whether an output is right for some of a case's tests, by the answer file or the checker.

use std::ops::Range;

use super::answer::Answer;
use super::bisect::first_true;
use super::series::Series;
use super::words::{line_count, word_count};
use super::{FailedCase, Memo, Run, Stop};
use crate::compare::{self, Rules};

pub struct Reference<'t> {
    pub answer: Option<Answer<'t>>,
    /// `None` where a checker decides.
    rules: Option<Rules>,
    /// Set where each test's answer is known to have this many lines. Then a test that prints too
    /// few or too many is caught at once, and not where the shifted output happens to differ.
    pub lines_per_test: Option<usize>,
}

/// The outputs on both sides of one test.
pub struct Surroundings<'o> {
    pub index: usize,
    pub count: usize,
    /// That of all the tests before it.
    pub before: &'o str,
    /// That of the next tests.
    pub following: &'o str,
    /// The last of those is the case's last.
    pub reaches_the_end: bool,
}

impl<'t> Reference<'t> {
    pub fn new(case: &FailedCase<'t>) -> Self {
        Reference { answer: case.answer.map(Answer::new), rules: case.rules, lines_per_test: None }
    }

    pub fn has_checker(&self) -> bool {
        self.rules.is_none()
    }

    /// Sets [`Self::lines_per_test`] if the answer divides evenly, and these tests' outputs agree.
    pub fn learn_lines_per_test(&mut self, count: usize, samples: &[String], whole: &Run) {
        let Some(total) = self.answer.as_ref().map(Answer::line_count) else { return };
        let lines = total / count;
        let agreeing = samples.iter().filter(|output| line_count(output) == lines).count();
        // Answers of 1 and of 3 lines divide evenly too. So a test may be out of step only if the
        // whole output is.
        let is_out_of_step = whole.crash.is_none() && line_count(&whole.output) != total;
        let is_exception = agreeing + 1 == samples.len() && (agreeing >= 4 || lines == 1);
        let is_plausible = agreeing == samples.len() || is_out_of_step && is_exception;
        self.lines_per_test = (total.is_multiple_of(count) && is_plausible).then_some(lines);
    }

    /// One test's words in the answer. It prints `output`, which `may_be_right`.
    pub fn find(
        &self,
        around: &Surroundings,
        output: &str,
        may_be_right: bool,
    ) -> Option<Range<usize>> {
        let Surroundings { index, count, before, following, reaches_the_end } = *around;
        let answer = self.answer.as_ref()?;
        let (start, total) = (self.end_of_first(index - 1, count, before), answer.word_count());
        if self.lines_per_test.is_some() {
            return Some(start..self.end_of_first(index, count, ""));
        }
        // Before a crash there may be wrong answers, and then nothing says where this one starts.
        if !self.matches(before, 0..start) {
            return None;
        }
        let own = start..start + word_count(output);
        if may_be_right && index < count && self.matches(output, own.clone()) {
            return Some(own);
        }
        let from_the_end = total
            .checked_sub(word_count(following))
            .filter(|&end| reaches_the_end && end >= start && self.matches(following, end..total));
        let same_length = answer.words_in(answer.lines_before(start) + line_count(output));
        let lines: usize = [before, output, following].map(line_count).iter().sum();
        let is_in_step = reaches_the_end && lines == answer.line_count();
        let end = from_the_end
            .or_else(|| answer.resumes_at(start, same_length, following))
            .or(is_in_step.then_some(same_length));
        Some(start..end?)
    }

    /// These words of the answer, as a file.
    pub fn part(&self, words: Range<usize>) -> Option<String> {
        let text = self.answer.as_ref()?.slice(words);
        Some(if text.is_empty() { String::new() } else { format!("{text}\n") })
    }

    /// Whether `output` matches these words of the answer.
    pub fn matches(&self, output: &str, words: Range<usize>) -> bool {
        let (Some(answer), Some(rules)) = (&self.answer, self.rules) else { return false };
        let output = output.trim_start_matches('\n').trim_ascii_end();
        answer.can_end_at(words.end) && compare::matches(output, answer.slice(words), rules)
    }

    /// Where the answer to the first `count` of `total` tests ends, if `output` is right for them.
    fn end_of_first(&self, count: usize, total: usize, output: &str) -> usize {
        match (&self.answer, self.lines_per_test) {
            (Some(answer), _) if count == total => answer.word_count(),
            (Some(answer), Some(lines)) => answer.words_in(count * lines),
            _ => word_count(output),
        }
    }

    /// Whether `output` is right for the first `count` tests.
    pub fn accepts_first(
        &self,
        count: usize,
        output: &str,
        series: &mut Series,
    ) -> Result<bool, Stop> {
        if !self.has_checker() {
            return Ok(self.matches(output, 0..self.end_of_first(count, series.count(), output)));
        }
        let (input, memo) = (series.split.first(count), &mut *series.memo);
        // Most checkers leave the rest of the answer unread. One that only compares does not.
        Ok(self.checks(&input, output, 0..usize::MAX, memo)?
            || self.answer.is_some() && self.checks(&input, output, 0..line_count(output), memo)?)
    }

    /// Whether the checker accepts `output` when it is given these lines of the answer.
    fn checks(
        &self,
        input: &str,
        output: &str,
        lines: Range<usize>,
        memo: &mut Memo,
    ) -> Result<bool, Stop> {
        let answer = self.part(self.words_of(lines)).unwrap_or_default();
        memo.programs.checker_accepts(input, output, &answer)
    }

    fn words_of(&self, lines: Range<usize>) -> Range<usize> {
        let words_in = |lines| self.answer.as_ref().map_or(0, |answer| answer.words_in(lines));
        words_in(lines.start)..words_in(lines.end)
    }

    /// One test's words in the answer, where right outputs may differ from it in length.
    ///
    /// They start after as much as the checker needs to accept `earlier`, the input and the output
    /// of the tests before. They end where the checker accepts them as an output for `input`.
    pub fn find_by_checker(
        &self,
        earlier: Option<(&str, &str)>,
        input: &str,
        likely_lines: usize,
        memo: &mut Memo,
    ) -> Result<Option<Range<usize>>, Stop> {
        let Some(answer) = &self.answer else { return Ok(None) };
        let mut start = 0;
        if let Some((input, output)) = earlier {
            start = line_count(output).min(answer.line_count());
            let mut is_enough = |lines| self.checks(input, output, 0..lines, memo);
            let reads_the_answer = !is_enough(0)?;
            if reads_the_answer {
                start = first_true(0..=answer.line_count(), start, is_enough)?;
            }
        }
        let most = (answer.line_count() - start).min(2 * likely_lines + 32);
        for length in Some(likely_lines).filter(|&it| it > 0).into_iter().chain(1..=most) {
            let words = self.words_of(start..start + length);
            let part = self.part(words.clone()).unwrap_or_default();
            if memo.programs.checker_accepts(input, &part, &part)? {
                return Ok(Some(words));
            }
        }
        Ok(None)
    }
}
