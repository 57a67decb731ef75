//! Range minimum, maximum or gcd in constant time, over values that do not change.
//!
//! ```
//! let least = algo::sparse_table::SparseTable::new([5, 2, 7, 3], i32::min);
//! assert_eq!(least.query(2..), Some(3));
//! assert_eq!(least.query(1..1), None);
//! ```

use crate::integer::positions;
use std::ops::RangeBounds;

/// The merge of every run whose length is a power of two.
#[derive(Clone)]
pub struct SparseTable<T, F> {
    levels: Vec<Vec<T>>,
    merge: F,
}

impl<T: Copy, F: Fn(T, T) -> T> SparseTable<T, F> {
    /// O(n log n) time and memory. `merge` must be associative, with `merge(x, x) == x`, since the
    /// two halves of a query overlap: min, max, gcd, and, or, but not a sum.
    pub fn new(values: impl IntoIterator<Item = T>, merge: F) -> Self {
        let mut levels = vec![Vec::from_iter(values)];
        for level in 0..levels[0].len().max(1).ilog2() as usize {
            let halves = levels[level].iter().zip(&levels[level][1 << level..]);
            levels.push(halves.map(|(&left, &right)| merge(left, right)).collect());
        }
        Self { levels, merge }
    }

    /// The merge of the values in `range`; `None` if it is empty. O(1). Panics where slicing would.
    #[track_caller]
    pub fn query(&self, range: impl RangeBounds<usize>) -> Option<T> {
        let range = positions(range, self.levels[0].len());
        let level = range.len().checked_ilog2()?;
        let runs = &self.levels[level as usize];
        Some((self.merge)(runs[range.start], runs[range.end - (1 << level)]))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_range_matches_a_scan() {
        let mut random = crate::random::Random::new(1);
        for len in 0..35 {
            let values = random.vec(len, 0..99);
            let table = super::SparseTable::new(values.clone(), u8::max);
            for (start, end) in crate::grid::cells((len + 1, len + 1)).filter(|(a, b)| a <= b) {
                assert_eq!(table.query(start..end), values[start..end].iter().copied().max());
            }
        }
    }
}
