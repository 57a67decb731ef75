//! Sums over ranges of values that do not change.
//!
//! ```
//! use algo::prefix::{PrefixSums, PrefixSums2d};
//!
//! assert_eq!(PrefixSums::new([3, 1, 4, 1, 5]).sum(1..=3), 6);
//! assert_eq!(PrefixSums2d::new(&[[1, 2], [3, 4]]).sum(.., 1..), 6);
//! ```

use crate::integer::positions;
use std::ops::{Add, RangeBounds, Sub};

/// Running totals of a sequence. `T` must hold them all, and its default must be zero.
#[derive(Clone, Debug)]
pub struct PrefixSums<T>(Vec<T>);

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> PrefixSums<T> {
    /// O(n).
    pub fn new(values: impl IntoIterator<Item = T>) -> Self {
        let mut totals = vec![T::default()];
        for (before, value) in values.into_iter().enumerate() {
            totals.push(totals[before] + value);
        }
        Self(totals)
    }

    /// The sum over `range`. O(1). Panics where slicing would.
    #[track_caller]
    pub fn sum(&self, range: impl RangeBounds<usize>) -> T {
        let range = positions(range, self.0.len() - 1);
        self.0[range.end] - self.0[range.start]
    }
}

/// Running totals of a grid. `T` must hold them all, and its default must be zero.
#[derive(Clone, Debug)]
pub struct PrefixSums2d<T>(Vec<PrefixSums<T>>);

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> PrefixSums2d<T> {
    /// O(cells). Panics if the rows differ in length.
    #[track_caller]
    pub fn new(grid: &[impl AsRef<[T]>]) -> Self {
        let mut columns = vec![T::default(); grid.first().map_or(0, |row| row.as_ref().len())];
        let mut totals = vec![PrefixSums::new(columns.clone())];
        for row in grid {
            assert_eq!(row.as_ref().len(), columns.len(), "the rows differ in length");
            columns.iter_mut().zip(row.as_ref()).for_each(|(sum, &value)| *sum = *sum + value);
            totals.push(PrefixSums::new(columns.clone()));
        }
        Self(totals)
    }

    /// The sum over a rectangle. O(1). Panics where slicing would.
    #[track_caller]
    pub fn sum(
        &self,
        rows: impl RangeBounds<usize>,
        columns: impl RangeBounds<usize> + Clone,
    ) -> T {
        let rows = positions(rows, self.0.len() - 1);
        self.0[rows.end].sum(columns.clone()) - self.0[rows.start].sum(columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn sums_match_adding_up() {
        let mut random = Random::new(1);
        for _ in 0..500 {
            let (height, width) = (random.range(1..6), random.range(0..6));
            let grid: Vec<Vec<u32>> = (0..height).map(|_| random.vec(width, 0..99)).collect();
            let (top, left) = (random.range(0..=height), random.range(0..=width));
            let (bottom, right) = (random.range(top..=height), random.range(left..=width));
            let expected = grid[top..bottom].iter().flat_map(|row| &row[left..right]).sum();
            assert_eq!(PrefixSums2d::new(&grid).sum(top..bottom, left..right), expected);
            assert_eq!(PrefixSums::new(grid[0].clone()).sum(left..), grid[0][left..].iter().sum());
        }
    }
}
