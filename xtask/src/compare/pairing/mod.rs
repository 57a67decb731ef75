//! Pairs each line of an output with a line of the answer, where numbers need only be close.
//!
//! Being close is not transitive, so this is a matching in a bipartite graph. Sorting both sides
//! usually finds it. Otherwise `matching` searches, and `tree` finds it the lines that are near,
//! so that the graph's edges are never listed.

mod matching;
#[cfg(test)]
mod tests;
mod tree;

use std::cmp::Ordering;
use std::fmt;

use super::number::Tolerance;
use crate::base::text::grouped;

/// A search may take this many steps, and [`STEPS_PER_NUMBER`] more for each number in the answer.
/// A step compares two floats.
const STEPS: u64 = 100_000_000;
const STEPS_PER_NUMBER: u64 = 200;

/// The lines of one side, as far as they tell which of the other side's may fit.
#[derive(Default)]
pub struct Rows {
    rows: Vec<RowEntry>,
    numbers: Vec<f64>,
}

struct RowEntry {
    shape: u64,
    /// Where its numbers start and end in [`Rows::numbers`].
    numbers: (usize, usize),
    bytes: usize,
}

/// Why there is no pairing. The numbers count rows in the order in which they were pushed.
#[derive(Debug, PartialEq)]
pub enum Unpaired {
    /// None exists. At least one row is named, and a largest pairing can do without it.
    Odd {
        extra: Option<usize>,
        missing: Option<usize>,
    },
    Undecided(TooMuchWork),
}

/// The search was given up, so the output may be right or wrong.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TooMuchWork {
    limit: u64,
}

impl fmt::Display for TooMuchWork {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "so many numbers are nearly equal that {} steps did not show whether they pair up in \
             some order; print them in the answer's order and take `unordered` out of \
             problem.toml, or use a checker",
            grouped(self.limit)
        )
    }
}

impl std::error::Error for TooMuchWork {}

/// How many steps a search has taken, and may take.
struct StepBudget {
    done: u64,
    limit: u64,
}

impl StepBudget {
    fn spend(&mut self, steps: usize) -> Result<(), Unpaired> {
        self.done += steps as u64;
        if self.done > self.limit {
            return Err(Unpaired::Undecided(TooMuchWork { limit: self.limit }));
        }
        Ok(())
    }
}

impl Rows {
    /// Adds a line. Two lines that fit must have the same `shape`, which is a hash of what is not
    /// compared by value, and `numbers` that are pairwise within the tolerance. Its length in
    /// `bytes` says how much work it is to compare.
    pub fn push(&mut self, shape: u64, numbers: &[f64], bytes: usize) {
        let start = self.numbers.len();
        // Adding zero makes -0.0 sort as 0.0.
        self.numbers.extend(numbers.iter().map(|number| number.clamp(f64::MIN, f64::MAX) + 0.0));
        self.rows.push(RowEntry { shape, numbers: (start, self.numbers.len()), bytes });
    }

    fn numbers(&self, row: usize) -> &[f64] {
        let (start, end) = self.rows[row].numbers;
        &self.numbers[start..end]
    }

    /// Only rows of one kind can fit each other.
    fn kind(&self, row: usize) -> (u64, usize) {
        (self.rows[row].shape, self.numbers(row).len())
    }

    /// The rows by their kinds, and then by their numbers.
    fn sorted(&self) -> Vec<usize> {
        let by_numbers = |a: usize, b: usize| {
            let pairs = self.numbers(a).iter().zip(self.numbers(b));
            pairs.map(|(a, b)| a.total_cmp(b)).find(|order| order.is_ne())
        };
        let mut sorted = Vec::from_iter(0..self.rows.len());
        sorted.sort_by(|&a, &b| {
            let by_kind = self.kind(a).cmp(&self.kind(b));
            by_kind.then_with(|| by_numbers(a, b).unwrap_or(Ordering::Equal))
        });
        sorted
    }
}

/// Both sides, and the rule for a pair.
pub struct PairSearch<'p> {
    pub got: &'p Rows,
    pub expected: &'p Rows,
    pub tolerance: Tolerance,
    /// Decides whether a row of `got` may stand for one of `expected`.
    pub fits: &'p dyn Fn(usize, usize) -> bool,
}

impl PairSearch<'_> {
    /// Pairs of a row of `got` and one of `expected`, which hold each row once and all fit.
    pub fn find(&self) -> Result<Vec<(usize, usize)>, Unpaired> {
        let limit = STEPS + STEPS_PER_NUMBER * self.expected.numbers.len() as u64;
        self.find_within(&mut StepBudget { done: 0, limit })
    }

    fn find_within(&self, budget: &mut StepBudget) -> Result<Vec<(usize, usize)>, Unpaired> {
        let (all_got, all_expected) = (self.got.sorted(), self.expected.sorted());
        let (mut got, mut expected) = (&all_got[..], &all_expected[..]);
        let (mut pairs, mut unsettled) = (Vec::new(), Vec::new());
        loop {
            let got_kind = got.first().map(|&row| self.got.kind(row));
            let expected_kind = expected.first().map(|&row| self.expected.kind(row));
            let Some(kind) = got_kind.into_iter().chain(expected_kind).min() else { break };
            let got = split_off_while(&mut got, |row| self.got.kind(row) == kind);
            let expected = split_off_while(&mut expected, |row| self.expected.kind(row) == kind);
            let in_order = || got.iter().copied().zip(expected.iter().copied());
            if got.len() == expected.len() && in_order().all(|(g, e)| (self.fits)(g, e)) {
                pairs.extend(in_order());
            } else {
                unsettled.push((got, expected));
            }
        }
        // Kinds whose counts differ come first: they are surely wrong, while a search may be given
        // up. Among them a line too many comes first, as it tells the user more than a missing one.
        unsettled.sort_by_key(|(got, expected)| {
            let rank = match got.len().cmp(&expected.len()) {
                Ordering::Greater => 0,
                Ordering::Less => 1,
                Ordering::Equal => 2,
            };
            (rank, got.len())
        });
        let lacking = unsettled.iter().find(|(got, _)| got.is_empty());
        let lacking = lacking.map(|(_, expected)| expected[0]);
        for (got, expected) in unsettled {
            match matching::complete(self, got, expected, budget) {
                Ok(found) => pairs.extend(found),
                Err(Unpaired::Odd { extra, missing }) => {
                    return Err(Unpaired::Odd { extra, missing: missing.or(lacking) });
                }
                Err(undecided) => return Err(undecided),
            }
        }
        Ok(pairs)
    }
}

fn split_off_while<'r>(rows: &mut &'r [usize], is_wanted: impl Fn(usize) -> bool) -> &'r [usize] {
    let (start, rest) = rows.split_at(rows.iter().take_while(|&&row| is_wanted(row)).count());
    *rows = rest;
    start
}
