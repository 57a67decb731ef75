//! The programs that a search runs, and the ways in which it ends early.

use std::collections::HashMap;
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_128;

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

/// Ends the search with no claim unless the expectation holds.
pub fn claim_only_if(holds: bool) -> Result<(), Stop> {
    if holds { Ok(()) } else { Err(Stop::NoClaim) }
}

/// [`Programs`] that run the solution once on each input, however often that is asked for.
pub struct CachedPrograms<'p> {
    programs: &'p mut dyn Programs,
    /// By the hash of the input.
    runs: HashMap<u128, Rc<Run>>,
}

impl<'p> CachedPrograms<'p> {
    pub fn new(programs: &'p mut dyn Programs) -> Self {
        CachedPrograms { programs, runs: HashMap::new() }
    }

    pub fn solve(&mut self, input: &str) -> Result<Rc<Run>, Stop> {
        let key = xxh3_128(input.as_bytes());
        if !self.runs.contains_key(&key) {
            self.runs.insert(key, Rc::new(self.programs.solve(input)?));
        }
        Ok(Rc::clone(&self.runs[&key]))
    }

    pub fn brute(&mut self, input: &str) -> Result<Option<String>, Stop> {
        self.programs.brute(input)
    }

    pub fn checker_accepts(
        &mut self,
        input: &str,
        output: &str,
        answer: &str,
    ) -> Result<bool, Stop> {
        self.programs.checker_accepts(input, output, answer)
    }
}
