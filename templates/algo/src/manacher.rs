//! Every palindrome in bytes, characters or numbers, by Manacher's algorithm.
//!
//! ```
//! let palindromes = algo::manacher::Palindromes::new(b"abaa");
//! assert_eq!(palindromes.lengths, [1, 0, 3, 0, 1, 2, 1]);
//! assert_eq!((palindromes.longest(), palindromes.count()), (0..3, 6));
//! assert!(palindromes.is_palindrome(2..) && !palindromes.is_palindrome(1..));
//! ```

use crate::integer::positions;
use std::ops::{Range, RangeBounds};

/// The longest palindrome around each center of a text.
#[derive(Clone, Debug)]
pub struct Palindromes {
    /// Its length around item i is at `2i`, and around the gap after item i at `2i + 1`.
    pub lengths: Vec<usize>,
}

impl Palindromes {
    /// O(n).
    pub fn new<T: PartialEq>(text: &[T]) -> Self {
        let mut lengths: Vec<usize> = Vec::with_capacity(2 * text.len());
        // The palindrome that reaches furthest right. Inside it, a center mirrors an earlier one.
        let mut furthest: Range<usize> = 0..0;
        for center in 0..(2 * text.len()).saturating_sub(1) {
            let known = match (2 * furthest.end).checked_sub(center + 2) {
                Some(room) => lengths[2 * furthest.start + room].min(room + 1),
                None => 1 - center % 2,
            };
            let Range { mut start, mut end } = around(center, known);
            while start > 0 && text.get(end) == Some(&text[start - 1]) {
                (start, end) = (start - 1, end + 1);
            }
            lengths.push(end - start);
            if end > furthest.end {
                furthest = start..end;
            }
        }
        Self { lengths }
    }

    /// Whether the items in `range` read the same backwards. O(1). Panics where slicing would.
    #[track_caller]
    pub fn is_palindrome(&self, range: impl RangeBounds<usize>) -> bool {
        let range = positions(range, self.lengths.len().div_ceil(2));
        range.is_empty() || self.lengths[range.start + range.end - 1] >= range.len()
    }

    /// The first of the longest palindromes. O(n).
    pub fn longest(&self) -> Range<usize> {
        let longest = self.lengths.iter().enumerate().rev().max_by_key(|(_, len)| **len);
        longest.map_or(0..0, |(center, &len)| around(center, len))
    }

    /// How many ranges that are not empty are palindromes. O(n).
    pub fn count(&self) -> u64 {
        self.lengths.iter().map(|len| len.div_ceil(2) as u64).sum()
    }
}

fn around(center: usize, len: usize) -> Range<usize> {
    (center + 1 - len) / 2..(center + 1 + len) / 2
}

#[cfg(test)]
mod tests {
    #[test]
    fn matches_reversing_every_range() {
        let mut random = crate::random::Random::new(1);
        for len in (0..16).cycle().take(400) {
            let text = random.vec(len, 0..2);
            let (found, mut all) = (super::Palindromes::new(&text), Vec::new());
            for (start, end) in crate::grid::cells((len + 1, len + 1)).filter(|(a, b)| a <= b) {
                let expected = text[start..end].iter().eq(text[start..end].iter().rev());
                assert_eq!(found.is_palindrome(start..end), expected);
                all.extend((expected && start < end).then_some(start..end));
            }
            assert_eq!(found.count(), all.len() as u64);
            assert_eq!(
                found.longest(),
                all.into_iter().rev().max_by_key(|r| r.len()).unwrap_or(0..0)
            );
        }
    }
}
