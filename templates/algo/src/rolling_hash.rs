//! Comparing substrings in constant time.
//!
//! ```
//! use algo::rolling_hash::RollingHash;
//!
//! let (text, word) = (RollingHash::new("banana".bytes()), RollingHash::new("ana".bytes()));
//! assert_eq!(text.hash(1..4), text.hash(3..));
//! assert_eq!(text.hash(3..), word.hash(..));
//! ```

use crate::{integer::positions, random::Random};
use std::{ops::RangeBounds, sync::OnceLock};

const MODULUS: u64 = (1 << 61) - 1;

/// Polynomial hashes modulo 2⁶¹ − 1. The base is drawn once a run, so hashes of different texts can
/// be compared, and no input can be written against it.
///
/// Two different runs of length n collide with a chance of about n / 2⁶¹.
#[derive(Clone, Debug)]
pub struct RollingHash {
    prefixes: Vec<u64>,
    powers: Vec<u64>,
}

impl RollingHash {
    /// Hashes bytes, characters or unsigned integers. O(n). Panics on one of 2⁶¹ − 2 or more.
    #[track_caller]
    pub fn new(items: impl IntoIterator<Item = impl Into<u64>>) -> Self {
        static BASE: OnceLock<u64> = OnceLock::new();
        let base = *BASE.get_or_init(|| Random::from_entropy().next_u64() % MODULUS);
        let (mut prefixes, mut powers) = (vec![0], vec![1]);
        for (before, item) in items.into_iter().map(Into::into).enumerate() {
            assert!(item < MODULUS - 1, "{item} is too large to hash: compress the values");
            // Adding 1 keeps a leading zero from vanishing.
            prefixes.push(reduced(product(prefixes[before], base) + item + 1));
            powers.push(product(powers[before], base));
        }
        Self { prefixes, powers }
    }

    /// The hash of the items in `range`. O(1). Panics where slicing would.
    #[track_caller]
    pub fn hash(&self, range: impl RangeBounds<usize>) -> u64 {
        let range = positions(range, self.prefixes.len() - 1);
        let before = product(self.prefixes[range.start], self.powers[range.len()]);
        reduced(self.prefixes[range.end] + MODULUS - before)
    }
}

fn product(a: u64, b: u64) -> u64 {
    let wide = a as u128 * b as u128;
    reduced((wide >> 61) as u64 + (wide as u64 & MODULUS))
}

/// For a value below twice the modulus.
fn reduced(value: u64) -> u64 {
    value.checked_sub(MODULUS).unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_are_equal_when_the_runs_are() {
        let mut random = Random::new(1);
        let texts = [(); 2].map(|_| random.vec(30, 0u8..2));
        let hashes = texts.clone().map(RollingHash::new);
        for _ in 0..5000 {
            let [a, b] = [(); 2].map(|_| {
                let start = random.range(0..26);
                start..start + random.range(0..6)
            });
            let same = texts[0][a.clone()] == texts[1][b.clone()];
            assert_eq!(hashes[0].hash(a) == hashes[1].hash(b), same);
        }
    }

    #[test]
    fn thue_morse_does_not_collide() {
        let text = RollingHash::new((0..4096u32).map(|place| place.count_ones() % 2));
        assert_ne!(text.hash(..2048), text.hash(2048..));
    }
}
