//! All the values that XOR can make from some given ones.
//!
//! ```
//! let mut basis = algo::xor_basis::XorBasis::from_iter([0b110, 0b011]);
//! assert!(basis.contains(0b101) && !basis.insert(0b101));
//! assert_eq!((basis.rank(), basis.max_xor(0), basis.nth(1)), (2, 0b110, Some(0b011)));
//! ```

/// A basis of a space of 64-bit vectors. Each operation is O(rank).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct XorBasis {
    /// In increasing order, and none has the highest bit of another. So equal spaces are equal.
    vectors: Vec<u64>,
}

impl XorBasis {
    /// The space that holds only 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of vectors. The space holds two to this power of values.
    pub fn rank(&self) -> usize {
        self.vectors.len()
    }

    /// The vectors, in increasing order. None has the highest bit of another.
    pub fn vectors(&self) -> &[u64] {
        &self.vectors
    }

    /// Adds `value`, and says whether that made the space larger.
    pub fn insert(&mut self, value: u64) -> bool {
        let new = self.min_xor(value);
        if new != 0 {
            let (place, top) = (self.vectors.partition_point(|&old| old < new), new.ilog2());
            self.vectors[place..].iter_mut().for_each(|old| *old ^= new * (*old >> top & 1));
            self.vectors.insert(place, new);
        }
        new != 0
    }

    /// Whether `value` is in the space.
    pub fn contains(&self, value: u64) -> bool {
        self.min_xor(value) == 0
    }

    /// The least XOR of `value` with one in the space.
    pub fn min_xor(&self, value: u64) -> u64 {
        self.vectors.iter().fold(value, |least, vector| least.min(least ^ vector))
    }

    /// The greatest XOR of `value` with one in the space.
    pub fn max_xor(&self, value: u64) -> u64 {
        !self.min_xor(!value)
    }

    /// The value with `k` smaller ones in the space, so 0 for 0; `None` if there are not that many.
    pub fn nth(&self, k: u64) -> Option<u64> {
        let chosen = self.vectors.iter().enumerate().filter(|(bit, _)| k >> bit & 1 == 1);
        (u128::from(k) >> self.rank() == 0).then(|| chosen.fold(0, |all, (_, vector)| all ^ vector))
    }
}

impl FromIterator<u64> for XorBasis {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut basis = Self::new();
        for value in values {
            basis.insert(value);
        }
        basis
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn matches_listing_the_space() {
        let mut random = crate::random::Random::new(1);
        for shift in [0, 58].repeat(50) {
            let (mut basis, mut space) = (super::XorBasis::new(), BTreeSet::from([0]));
            for _ in 0..7 {
                let value = random.range(0..64u64) << shift;
                let moved: BTreeSet<_> = space.iter().map(|other| other ^ value).collect();
                assert_eq!(Some(&basis.min_xor(value)), moved.first());
                assert_eq!(Some(&basis.max_xor(value)), moved.last());
                assert_eq!(basis.insert(value), !space.contains(&value));
                space.extend(moved);
                assert!((0..).map_while(|k| basis.nth(k)).eq(space.iter().copied()));
            }
            assert_eq!(basis, space.into_iter().rev().collect());
        }
    }
}
