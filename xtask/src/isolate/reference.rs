//! Says whether an output is right for some of a case's tests, by the answer file or the checker.

use std::ops::Range;

use super::bisect::first_true;
use super::failure::FailedCase;
use super::indexed_text::IndexedText;
use super::programs::{CachedPrograms, Run, Stop};
use super::series::Series;
use super::words::{line_count, word_count};
use crate::compare::{self, Rules};

pub struct Reference<'t> {
    pub answer: Option<IndexedText<'t>>,
    /// `None` where a checker decides.
    rules: Option<Rules>,
    /// Set where each test's answer is known to have this many lines. Then a test that prints too
    /// few or too many is caught at once, and not where the shifted output happens to differ.
    pub lines_per_test: Option<usize>,
}

/// The outputs on both sides of one test.
pub struct NeighbourOutputs<'o> {
    pub index: usize,
    pub count: usize,
    /// What all the tests before it print.
    pub before: &'o str,
    /// What the next tests print.
    pub following: &'o str,
    /// `following` goes up to the case's last test.
    pub reaches_the_end: bool,
}

impl<'t> Reference<'t> {
    pub fn new(case: &FailedCase<'t>) -> Self {
        Reference {
            answer: case.answer.map(IndexedText::new),
            rules: case.rules,
            lines_per_test: None,
        }
    }

    pub fn has_checker(&self) -> bool {
        self.rules.is_none()
    }

    /// Sets [`Self::lines_per_test`] if the answer divides evenly, and these tests' outputs agree.
    pub fn learn_lines_per_test(&mut self, count: usize, samples: &[String], whole: &Run) {
        let Some(total) = self.answer.as_ref().map(IndexedText::line_count) else { return };
        let lines = total / count;
        let agreeing = samples.iter().filter(|output| line_count(output) == lines).count();
        // A mix of answers of 1 and of 3 lines may divide evenly too. So one sample may have
        // another length only if the whole output has the wrong length, which makes that sample the
        // bug.
        let has_wrong_length = whole.crash.is_none() && line_count(&whole.output) != total;
        let has_one_exception = agreeing + 1 == samples.len() && (agreeing >= 4 || lines == 1);
        let is_plausible = agreeing == samples.len() || (has_wrong_length && has_one_exception);
        self.lines_per_test = (total.is_multiple_of(count) && is_plausible).then_some(lines);
    }

    /// One test's words in the answer. It prints `output`, which `may_be_right`.
    pub fn find(
        &self,
        around: &NeighbourOutputs,
        output: &str,
        may_be_right: bool,
    ) -> Option<Range<usize>> {
        let NeighbourOutputs { index, count, before, following, reaches_the_end } = *around;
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
        // Its words end where those of the following tests start.
        if reaches_the_end
            && let Some(end) = total.checked_sub(word_count(following))
            && end >= start
            && self.matches(following, end..total)
        {
            return Some(start..end);
        }
        let likely_end = answer.words_in(answer.lines_before(start) + line_count(output));
        Some(start..answer.resumes_at(start, likely_end, following)?)
    }

    /// These words of the answer, as a file.
    pub fn part(&self, words: Range<usize>) -> Option<String> {
        let text = self.answer.as_ref()?.slice(words);
        Some(if text.is_empty() { String::new() } else { format!("{text}\n") })
    }

    /// A test's answer, where all have as many lines.
    pub fn even_part(&self, test: usize) -> Option<String> {
        let lines = self.lines_per_test?;
        self.part(self.words_of((test - 1) * lines..test * lines))
    }

    /// Whether `output` matches `answer` by the rules. Never, where a checker decides.
    pub fn is_same(&self, output: &str, answer: &str) -> bool {
        let [output, answer] =
            [output, answer].map(|it| it.trim_start_matches('\n').trim_ascii_end());
        self.rules.is_some_and(|rules| compare::matches(output, answer, rules))
    }

    /// Whether `output` is as good as `answer` for `input`, by the rules or the checker.
    pub fn accepts(
        &self,
        input: &str,
        output: &str,
        answer: &str,
        programs: &mut CachedPrograms,
    ) -> Result<bool, Stop> {
        match self.rules {
            Some(_) => Ok(self.is_same(output, answer)),
            None => programs.checker_accepts(input, output, answer),
        }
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
        let (input, programs) = (series.split.first(count), &mut *series.programs);
        if self.checks(&input, output, 0..usize::MAX, programs)? {
            return Ok(true);
        }
        // Most checkers leave the later tests' answers unread, but one that only compares must be
        // given no more lines than the output has.
        Ok(self.answer.is_some() && self.checks(&input, output, 0..line_count(output), programs)?)
    }

    /// Whether the checker accepts `output` when it is given these lines of the answer.
    fn checks(
        &self,
        input: &str,
        output: &str,
        lines: Range<usize>,
        programs: &mut CachedPrograms,
    ) -> Result<bool, Stop> {
        let answer = self.part(self.words_of(lines)).unwrap_or_default();
        programs.checker_accepts(input, output, &answer)
    }

    fn words_of(&self, lines: Range<usize>) -> Range<usize> {
        let words_in = |lines| self.answer.as_ref().map_or(0, |answer| answer.words_in(lines));
        words_in(lines.start)..words_in(lines.end)
    }

    /// One test's words in the answer, where right outputs may differ from it in length.
    ///
    /// They start after the lines that the checker needs to accept `before`, the output of the
    /// earlier tests. They are the fewest lines from there that it accepts as the test's output.
    /// The length of what the test prints `alone` is tried first.
    pub fn find_by_checker(
        &self,
        series: &mut Series,
        index: usize,
        before: &str,
        alone: &str,
    ) -> Result<Option<Range<usize>>, Stop> {
        let Some(answer) = &self.answer else { return Ok(None) };
        let input = series.input_of(&[index])?;
        let is_valid = |series: &mut Series, lines: Range<usize>| {
            let part = series.moved(&self.part(self.words_of(lines)).unwrap_or_default(), index, 1);
            series.programs.checker_accepts(&input, &part, &part)
        };
        if let Some(lines) = self.lines_per_test.map(|each| (index - 1) * each..index * each)
            && is_valid(series, lines.clone())?
        {
            return Ok(Some(self.words_of(lines)));
        }
        // A checker that only compares accepts any lines as their own answer, so it cannot show
        // where the test's lines end.
        if is_valid(series, 0..0)? {
            return Ok(None);
        }
        let mut start = line_count(before).min(answer.line_count());
        if index > 1 {
            let earlier = series.split.first(index - 1);
            let mut is_enough = |lines| self.checks(&earlier, before, 0..lines, series.programs);
            let reads_the_answer = !is_enough(0)?;
            if reads_the_answer {
                start = first_true(0..=answer.line_count(), start, is_enough)?;
            }
        }
        let likely = line_count(alone).max(1);
        if is_valid(series, start..start + likely)? && !is_valid(series, start..start + likely - 1)?
        {
            return Ok(Some(self.words_of(start..start + likely)));
        }
        for length in 1..=(answer.line_count() - start).min(2 * likely + 32) {
            if is_valid(series, start..start + length)? {
                return Ok(Some(self.words_of(start..start + length)));
            }
        }
        Ok(None)
    }
}
