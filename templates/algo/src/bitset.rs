//! A set of small integers, worked on 64 at a time.
//!
//! ```
//! use algo::bitset::BitSet;
//!
//! let mut sums = BitSet::new(10); // subset sums below 10
//! sums.insert(0);
//! for coin in [3, 4, 5] {
//!     sums |= &(&sums << coin);
//! }
//! assert_eq!(Vec::from_iter(sums.iter()), [0, 3, 4, 5, 7, 8, 9]);
//! ```

use std::ops;

/// A subset of `0..capacity`.
///
/// `&a & &b`, `a &= &b`, the same for `|` and `^`, `&a << k` and `&a >> k` are O(capacity / 64).
/// Shifts drop what leaves the range. Two sets of different capacities are a panic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitSet {
    words: Vec<u64>,
    capacity: usize,
}

impl BitSet {
    /// An empty set. O(capacity / 64).
    pub fn new(capacity: usize) -> Self {
        Self { words: vec![0; capacity.div_ceil(64)], capacity }
    }

    /// Whether `value` is in the set; never, past the capacity. O(1).
    pub fn contains(&self, value: usize) -> bool {
        value < self.capacity && self.words[value / 64] >> (value % 64) & 1 == 1
    }

    /// Adds `value`, and says whether it is new. O(1). Panics past the capacity.
    #[track_caller]
    pub fn insert(&mut self, value: usize) -> bool {
        assert!(value < self.capacity, "{value} is not within 0..{}", self.capacity);
        let new = !self.contains(value);
        self.words[value / 64] |= 1 << (value % 64);
        new
    }

    /// Takes `value` out, and says whether it was there. O(1).
    pub fn remove(&mut self, value: usize) -> bool {
        let present = self.contains(value);
        if present {
            self.words[value / 64] ^= 1 << (value % 64);
        }
        present
    }

    /// The number of members. O(capacity / 64).
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members in increasing order. O(capacity / 64 + members).
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.words.iter().enumerate().flat_map(|(place, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            let rests = rests.take_while(|&rest| rest != 0);
            rests.map(move |rest| place * 64 + rest.trailing_zeros() as usize)
        })
    }
}

macro_rules! operators {
    ($($Op:ident $op:ident $Assign:ident $assign:ident,)*) => {$(
        impl ops::$Assign<&BitSet> for BitSet {
            #[track_caller]
            fn $assign(&mut self, other: &BitSet) {
                assert_eq!(self.capacity, other.capacity, "the capacities differ");
                for (word, other) in self.words.iter_mut().zip(&other.words) {
                    ops::$Assign::$assign(word, other);
                }
            }
        }

        impl ops::$Op for &BitSet {
            type Output = BitSet;
            #[track_caller]
            fn $op(self, other: Self) -> BitSet {
                let mut result = self.clone();
                ops::$Assign::$assign(&mut result, other);
                result
            }
        }
    )*};
}
operators!(
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign,
);

impl ops::Shl<usize> for &BitSet {
    type Output = BitSet;
    fn shl(self, by: usize) -> BitSet {
        let (mut result, mut below) = (BitSet::new(self.capacity), 0);
        for (target, &word) in result.words.iter_mut().skip(by / 64).zip(&self.words) {
            // Two shifts, since one by 64 would overflow.
            *target = (word << (by % 64)) | (below >> 1 >> (63 - by % 64));
            below = word;
        }
        if let Some(top) = result.words.last_mut() {
            *top &= u64::MAX >> (self.words.len() * 64 - self.capacity);
        }
        result
    }
}

impl ops::Shr<usize> for &BitSet {
    type Output = BitSet;
    fn shr(self, by: usize) -> BitSet {
        let (mut result, mut above) = (BitSet::new(self.capacity), 0);
        for (target, &word) in result.words.iter_mut().zip(self.words.iter().skip(by / 64)).rev() {
            *target = (word >> (by % 64)) | (above << 1 << (63 - by % 64));
            above = word;
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::BitSet;
    use crate::random::Random;
    use std::collections::BTreeSet;

    fn sample(random: &mut Random, capacity: usize) -> (BitSet, BTreeSet<usize>) {
        let (mut bits, mut tree) = (BitSet::new(capacity), BTreeSet::new());
        for _ in 0..capacity {
            let (added, removed) = (random.range(0..capacity), random.range(0..2 * capacity));
            assert_eq!(bits.insert(added), tree.insert(added));
            assert_eq!(bits.remove(removed), tree.remove(&removed));
        }
        (bits, tree)
    }

    #[test]
    fn matches_a_tree_set() {
        let mut random = Random::new(1);
        let members = |bits: BitSet| BTreeSet::from_iter(bits.iter());
        for capacity in 0..200 {
            let ((a, x), (b, y)) = (sample(&mut random, capacity), sample(&mut random, capacity));
            assert_eq!(a.count(), x.len());
            assert_eq!([&a & &b, &a | &b, &a ^ &b].map(members), [&x & &y, &x | &y, &x ^ &y]);
            for by in [0, 64, random.range(0..300)] {
                let raised = x.iter().map(|value| value + by).filter(|&value| value < capacity);
                assert_eq!(members(&a << by), raised.collect());
                assert_eq!(members(&a >> by), x.iter().filter_map(|v| v.checked_sub(by)).collect());
            }
        }
    }
}
