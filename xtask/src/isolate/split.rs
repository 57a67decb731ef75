//! Where an input's tests end: as guessed, or as the solution shows by how much it reads.

use std::collections::BTreeMap;
use std::ops::Range;

use super::bisect::first_true;
use super::input::CountedInput;
use super::programs::{CachedPrograms, Stop, claim_only_if};
use super::words::word_count;

/// How far a test may go on past the last line that the solution is seen to need.
const SLACK: usize = 200;

pub struct Split<'i> {
    pub input: &'i CountedInput<'i>,
    /// The line after each test whose end is known. Test 0 ends at line 0.
    ends: BTreeMap<usize, usize>,
    pub is_guessed: bool,
}

/// Whether the last line that is not blank makes any difference to the solution.
pub fn needs_last_line(input: &CountedInput, programs: &mut CachedPrograms) -> Result<bool, Stop> {
    let last = (0..input.line_count()).rfind(|&line| !input.ends_at(line)).unwrap_or(0);
    let mut solve = |end, then| programs.solve(&input.with(input.count, [0..end, then]));
    let whole = solve(usize::MAX, 0..0)?;
    // The line is left out, and then replaced by lines from the start.
    Ok(solve(last, 0..0)? != whole || solve(last, 0..SLACK)? != whole)
}

impl<'i> Split<'i> {
    pub fn guessed(input: &'i CountedInput, ends: &[usize]) -> Self {
        let ends = std::iter::once(0).chain(ends.iter().copied()).enumerate().collect();
        Split { input, ends, is_guessed: true }
    }

    /// Finds each end when it is asked for. The solution must stop after as many tests as the count
    /// says.
    pub fn by_running(input: &'i CountedInput) -> Self {
        let ends = [(0, 0), (input.count, input.line_count())].into();
        Split { input, ends, is_guessed: false }
    }

    /// An input of the first `count` tests. The lines of later ones may follow them.
    pub fn first(&self, count: usize) -> String {
        let is_cut = self.is_guessed && count < self.input.count;
        let end = if is_cut { self.ends[&count] } else { self.input.line_count() };
        self.input.with(count, Some(0..end))
    }

    /// As [`Self::first`], without any line of a later test.
    pub fn up_to(&mut self, count: usize, programs: &mut CachedPrograms) -> Result<String, Stop> {
        Ok(self.input.with(count, Some(0..self.end(count, programs)?)))
    }

    /// An input of just these tests, which count from 1.
    pub fn only(&mut self, tests: &[usize], programs: &mut CachedPrograms) -> Result<String, Stop> {
        let mut parts = Vec::new();
        for &test in tests {
            parts.push(self.end(test - 1, programs)?..self.end(test, programs)?);
        }
        Ok(self.input.with(tests.len(), parts))
    }

    /// Each test whose start and end are known, with its text.
    pub fn known_parts(&self) -> Vec<(usize, &'i str)> {
        let part = |(&test, &end): (&usize, &usize)| {
            let start = *self.ends.get(&test.checked_sub(1)?)?;
            Some((test, self.input.lines(start..end)))
        };
        self.ends.iter().filter_map(part).collect()
    }

    /// The line after this test. Unless that is known, the tests from the last known end up to this
    /// one are run on ever fewer lines, to find the fewest that give the same result.
    fn end(&mut self, test: usize, programs: &mut CachedPrograms) -> Result<usize, Stop> {
        let (&known, &start) = self.ends.range(..=test).next_back().ok_or(Stop::NoClaim)?;
        if known == test {
            return Ok(start);
        }
        let (input, count) = (self.input, test - known);
        // Each test has a line at least.
        let (low, high) = (start + count, input.line_count() - (input.count - test));
        claim_only_if(low <= high)?;
        if known == 0 {
            claim_only_if(self.heeds_the_count(programs)?)?;
        }
        let with_all = programs.solve(&input.with(count, Some(start..usize::MAX)))?;
        let mut is_enough = |end, then: Range<usize>| {
            programs.solve(&input.with(count, [start..end, then])).map(|run| run == with_all)
        };
        let guess = start + (input.line_count() - start) * count / (input.count - known);
        let mut end = first_true(low..=high, guess, |end| is_enough(end, 0..0))?;
        // A solution may take the end of the input for the `0` that closes a test, and so do
        // without that line. With other lines in its place, it reads on.
        let limit = high.min(end + SLACK);
        while !is_enough(end, 0..SLACK)? {
            end += 1;
            claim_only_if(end <= limit)?;
        }
        if let Some(crash) = &with_all.crash {
            end = self.end_after_crash(test, end..limit + 1, crash, programs)?;
        }
        self.ends.insert(test, end);
        Ok(end)
    }

    /// Whether the solution ignores the lines after a count of 0.
    fn heeds_the_count(&self, programs: &mut CachedPrograms) -> Result<bool, Stop> {
        let mut with_no_tests = |lines| programs.solve(&self.input.with(0, Some(0..lines)));
        Ok(with_no_tests(0)? == with_no_tests(usize::MAX)?)
    }

    /// A test that crashes may not have been read to its end. That end is where the later tests can
    /// start: they take all the remaining lines, or one of them crashes likewise.
    fn end_after_crash(
        &self,
        test: usize,
        candidates: Range<usize>,
        crash: &str,
        programs: &mut CachedPrograms,
    ) -> Result<usize, Stop> {
        let (input, later) = (self.input, self.input.count - test);
        let on_nothing = programs.solve(&input.with(1, None))?;
        for end in candidates {
            let mut solve =
                |count, then| programs.solve(&input.with(count, [end..usize::MAX, then]));
            let rest = solve(later, 0..0)?;
            let fits = match &rest.crash {
                Some(other) => other == crash,
                None => {
                    let one_more = solve(later + 1, 0..0)?;
                    let added = word_count(&one_more.output).abs_diff(word_count(&rest.output));
                    let finds_nothing =
                        one_more.crash.is_some() || added <= word_count(&on_nothing.output);
                    finds_nothing && solve(later, 0..SLACK)? == rest
                }
            };
            if fits {
                return Ok(end);
            }
        }
        Err(Stop::NoClaim)
    }
}
