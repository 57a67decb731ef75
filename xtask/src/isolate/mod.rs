//! Cuts the failing test out of an input that starts with a count of tests.
//!
//! Nothing marks where one test ends and the next begins, in the input or in the answer. So the
//! solution is run on parts of the input, with the count rewritten:
//!
//! 1. [`layout`] guesses where the tests end, or [`split`] finds it from how much of the input the
//!    solution needs.
//! 2. [`samples`] runs some tests alone, and gives up if the solution treats them as one.
//! 3. [`search`] bisects on the count, and [`reference`] finds that test's part of the answer.
//! 4. That test is run alone. For [`conclusion`] it must fail as it did before, or else pass.
//! 5. All that only proposes a test. It is claimed if there is [`evidence`] from elsewhere: the
//!    settings, the input's [`shape`], or a [`witness`] such as the brute force.
//!
//! Whatever does not fit these expectations ends the search with no claim.

mod answer;
mod bisect;
mod conclusion;
mod evidence;
mod input;
mod label;
mod layout;
mod reference;
mod samples;
mod search;
mod series;
mod shape;
mod split;
#[cfg(test)]
mod tests;
mod witness;
mod words;

use std::collections::HashMap;
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_128;

use crate::compare::Rules;
use input::Input;
use reference::Reference;
use search::Search;
use series::Series;
use split::Split;

pub use input::count_of_tests;

/// A guess that fits this many tests does not do so by chance.
const CONVINCING_COUNT: usize = 100;

/// A case that has failed.
pub struct FailedCase<'t> {
    pub input: &'t str,
    pub answer: Option<&'t str>,
    /// How an output is matched with the answer. `None` where a checker does that.
    pub rules: Option<Rules>,
    /// As [`Run::crash`]. With none, the failure is a wrong answer.
    pub crash: Option<String>,
    /// The problem's settings say that its input is a count of tests, and then those.
    pub is_multi_test: bool,
    pub has_brute: bool,
}

/// The solution, its brute force and its checker.
pub trait Programs {
    fn solve(&mut self, input: &str) -> Result<Run, Stop>;
    /// What the brute force prints. `None` if it crashes, is too slow or does not exist.
    fn brute(&mut self, input: &str) -> Result<Option<String>, Stop>;
    fn checker_accepts(&mut self, input: &str, output: &str, answer: &str) -> Result<bool, Stop>;
}

#[derive(Debug, Clone, PartialEq)]
pub struct Run {
    pub output: String,
    /// How it ended, unless that was with status 0 and within its limits. It is the same text for
    /// the same fault in any test.
    pub crash: Option<String>,
}

/// Why a search has ended without a test.
#[derive(Debug)]
pub enum Stop {
    /// The input is not a series of separate tests, or not as it was split.
    NoClaim,
    OutOfTime,
    Error(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Stop::Error(error.into())
    }
}

/// A whole input, and its answer where that could be told.
#[derive(Debug, Clone, PartialEq)]
pub struct Subcase {
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FailingTest {
    /// From 1.
    pub index: usize,
    /// How many tests the case has.
    pub count: usize,
    pub alone: Subcase,
    /// What the solution printed for it in the case.
    pub output: String,
    /// Where it passes alone.
    pub carried_over: Option<CarriedOver>,
    /// This test and the next, where lines are missing between their outputs and may be either's.
    pub with_next: Option<Subcase>,
    /// Its answer could not be told from the others', so an earlier test may be at fault.
    pub may_be_earlier: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct CarriedOver {
    /// One earlier test after which it fails, if there is such a one nearby.
    pub from: Option<usize>,
    /// That test and the failing one, or else all up to the failing one.
    pub together: Subcase,
}

impl FailingTest {
    /// The least that is known to fail.
    pub fn reproducer(&self) -> &Subcase {
        let together = self.carried_over.as_ref().map(|carried| &carried.together);
        together.or(self.with_next.as_ref()).unwrap_or(&self.alone)
    }
}

/// The test at which the case crashes, or else the first that is wrong.
pub fn find(case: &FailedCase, programs: &mut dyn Programs) -> Result<FailingTest, Stop> {
    let input = Input::parse(case.input).ok_or(Stop::NoClaim)?;
    expect(evidence::is_possible(case, input.line_count(), input.count))?;
    let memo = Memo { programs, runs: HashMap::new() };
    let guesses = layout::guesses(&input);
    let mut attempts = Attempts { case, input: &input, reference: Reference::new(case), memo };
    let may_be_chance = input.count < CONVINCING_COUNT;
    // A guess that fits only a few tests may be chance, and a solution that crashes for want of a
    // line knows better.
    let is_strict =
        |memo: &mut Memo| memo.solve(&input.with(1, None)).map(|run| run.crash.is_some());
    let found = if input.count <= samples::SAMPLES && is_strict(&mut attempts.memo)? {
        // Unless it is the solution that has lost its place, and crashes for that reason.
        let is_lost = |test: &FailingTest| case.crash.is_some() && test.carried_over.is_some();
        match attempts.by_guessing(&guesses)? {
            Some(test) if is_lost(&test) => Some(test),
            guessed => attempts.by_running()?.or(guessed),
        }
    } else {
        match attempts.by_guessing(&guesses)? {
            None if may_be_chance || guesses.is_empty() => attempts.by_running()?,
            guessed => guessed,
        }
    };
    found.ok_or(Stop::NoClaim)
}

/// Searches of one case, each under another split of its input.
struct Attempts<'a, 't, 'p> {
    case: &'a FailedCase<'t>,
    input: &'a Input<'t>,
    reference: Reference<'t>,
    memo: Memo<'p>,
}

impl Attempts<'_, '_, '_> {
    fn by_guessing(&mut self, guesses: &[Vec<usize>]) -> Result<Option<FailingTest>, Stop> {
        let input = self.input;
        guesses
            .iter()
            .find_map(|ends| self.search(Split::guessed(input, ends)).transpose())
            .transpose()
    }

    fn by_running(&mut self) -> Result<Option<FailingTest>, Stop> {
        // A crash that also comes of a missing line cannot show where a test ends.
        let crash = &self.case.crash;
        if crash.is_some() && self.memo.solve(&self.input.with(1, None))?.crash == *crash {
            return Ok(None);
        }
        let Some(test) = self.search(Split::by_running(self.input))? else { return Ok(None) };
        // A solution that leaves part of a test unread shows its own idea of where tests end.
        let is_misread =
            self.case.crash.is_none() && !split::needs_last_line(self.input, &mut self.memo)?;
        Ok(Some(test).filter(|_| !is_misread))
    }

    fn search(&mut self, split: Split) -> Result<Option<FailingTest>, Stop> {
        let series = Series { split, memo: &mut self.memo, is_numbered: true };
        let mut search =
            Search { series, reference: &mut self.reference, crash: self.case.crash.as_ref() };
        let found = search.run().and_then(|mut test| {
            evidence::require(self.case, &mut search.series, search.reference, &mut test)?;
            Ok(test)
        });
        match found {
            Err(Stop::NoClaim) => Ok(None),
            found => found.map(Some),
        }
    }
}

/// Runs the solution once on each input, however often that is asked for.
struct Memo<'p> {
    programs: &'p mut dyn Programs,
    runs: HashMap<u128, Rc<Run>>,
}

impl Memo<'_> {
    fn solve(&mut self, input: &str) -> Result<Rc<Run>, Stop> {
        let key = xxh3_128(input.as_bytes());
        if !self.runs.contains_key(&key) {
            self.runs.insert(key, Rc::new(self.programs.solve(input)?));
        }
        Ok(Rc::clone(&self.runs[&key]))
    }
}

/// Ends the search with no claim unless the expectation holds.
fn expect(holds: bool) -> Result<(), Stop> {
    if holds { Ok(()) } else { Err(Stop::NoClaim) }
}
