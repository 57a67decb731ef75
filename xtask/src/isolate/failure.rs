//! What a search is given, and what it finds.

use crate::compare::Rules;

/// A case that has failed.
pub struct FailedCase<'t> {
    pub input: &'t str,
    pub answer: Option<&'t str>,
    /// How an output is matched with the answer. `None` where a checker does that.
    pub rules: Option<Rules>,
    /// As a run's `crash`. With none, the failure is a wrong answer.
    pub crash: Option<String>,
    /// The problem's settings say that its input is a count of tests, and then those.
    pub is_multi_test: bool,
    pub has_brute: bool,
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
    /// Set if it passes when it is run alone.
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
    /// The smallest input that is known to fail.
    pub fn reproducer(&self) -> &Subcase {
        let together = self.carried_over.as_ref().map(|carried| &carried.together);
        together.or(self.with_next.as_ref()).unwrap_or(&self.alone)
    }
}
