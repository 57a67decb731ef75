//! Coordinate compression.
//!
//! ```
//! use algo::compress::{ranks, Compression};
//!
//! assert_eq!(ranks(&[50, -7, 50, 900]), [1, 0, 1, 2]);
//! let xs = Compression::new([50, -7, 50, 900]);
//! assert_eq!((xs.rank(&900), xs.rank(&0), xs.values[1]), (2, 1, 50));
//! ```

/// Numbers the different values from 0, in increasing order.
#[derive(Clone, Debug)]
pub struct Compression<T> {
    /// The different values, so `values[rank]` undoes [`rank`](Self::rank).
    pub values: Vec<T>,
}

impl<T: Ord> Compression<T> {
    /// O(n log n).
    pub fn new(values: impl IntoIterator<Item = T>) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        values.dedup();
        Self { values }
    }

    /// How many different values are below `value`, which need not be among them. O(log n).
    pub fn rank(&self, value: &T) -> usize {
        self.values.partition_point(|other| other < value)
    }
}

/// Each value replaced by its rank. O(n log n).
pub fn ranks<T: Ord>(values: &[T]) -> Vec<usize> {
    let compression = Compression::new(values);
    values.iter().map(|value| compression.rank(&value)).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn ranks_match_counting() {
        let mut random = crate::random::Random::new(1);
        for len in 0..50 {
            let values = random.vec(len, -20..20);
            let below = |&value: &i32| (-20..value).filter(|x| values.contains(x)).count();
            assert_eq!(super::ranks(&values), Vec::from_iter(values.iter().map(below)));
        }
    }
}
