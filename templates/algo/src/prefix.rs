//! Sums over ranges of values that do not change.
//!
//! ```
//! use algo::prefix::{PrefixSums, PrefixSums2d};
//!
//! assert_eq!(PrefixSums::new([3, 1, 4, 1, 5]).sum(1..=3), 6);
//! assert_eq!(PrefixSums2d::new(&[[1, 2], [3, 4]]).sum(.., 1..), 6);
//! ```

use crate::{integer::positions, wide::Wide};
use std::ops::{Add, Range, RangeBounds, Sub};

/// Running totals of a sequence. The default of `T` must be zero. An integer has to hold only the
/// sums that are asked for. With floats, a sum is as precise as the total up to its end.
#[derive(Clone, Debug)]
pub struct PrefixSums<T> {
    totals: Vec<T>,
    /// How often each total has wrapped around. It ends at the last that has, so is usually empty.
    wraps: Vec<i32>,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + 'static> PrefixSums<T> {
    /// O(n).
    pub fn new(values: impl IntoIterator<Item = T>) -> Self {
        Self::of_wide(values.into_iter().map(Wide::new))
    }

    /// The sum over `range`. O(1). Panics where slicing would, or if the sum does not fit.
    #[track_caller]
    pub fn sum(&self, range: impl RangeBounds<usize>) -> T {
        self.wide_sum(positions(range, self.totals.len() - 1)).fitted("the sum")
    }

    fn of_wide(values: impl Iterator<Item = Wide<T>>) -> Self {
        let (mut totals, mut wraps) = (Vec::with_capacity(values.size_hint().0 + 1), Vec::new());
        let mut total = Wide::default();
        totals.push(total.low);
        for value in values {
            total = total + value;
            if total.wraps != 0 {
                wraps.resize(totals.len(), 0);
                wraps.push(total.wraps);
            }
            totals.push(total.low);
        }
        Self { totals, wraps }
    }

    fn wide_sum(&self, range: Range<usize>) -> Wide<T> {
        let total = |at: usize| {
            let wraps = self.wraps.get(at).copied().unwrap_or(0);
            Wide { wraps, low: self.totals[at] }
        };
        total(range.end) - total(range.start)
    }
}

/// Running totals of a grid, with the same needs of `T` as [`PrefixSums`].
#[derive(Clone, Debug)]
pub struct PrefixSums2d<T>(Vec<PrefixSums<T>>);

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + 'static> PrefixSums2d<T> {
    /// O(cells). Panics if the rows differ in length.
    #[track_caller]
    pub fn new(grid: &[impl AsRef<[T]>]) -> Self {
        let mut columns = vec![Wide::default(); grid.first().map_or(0, |row| row.as_ref().len())];
        let mut totals = vec![PrefixSums::of_wide(columns.iter().copied())];
        for row in grid {
            assert_eq!(row.as_ref().len(), columns.len(), "the rows differ in length");
            for (sum, &value) in columns.iter_mut().zip(row.as_ref()) {
                *sum = *sum + Wide::new(value);
            }
            totals.push(PrefixSums::of_wide(columns.iter().copied()));
        }
        Self(totals)
    }

    /// The sum over a rectangle. O(1). Panics where slicing would, or if the sum does not fit.
    #[track_caller]
    pub fn sum(&self, rows: impl RangeBounds<usize>, columns: impl RangeBounds<usize>) -> T {
        let rows = positions(rows, self.0.len() - 1);
        let columns = positions(columns, self.0[0].totals.len() - 1);
        let above = self.0[rows.start].wide_sum(columns.clone());
        (self.0[rows.end].wide_sum(columns) - above).fitted("the sum")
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

    #[test]
    fn only_the_sum_that_is_asked_for_has_to_fit() {
        let mut random = Random::new(2);
        for _ in 0..500 {
            let grid: Vec<Vec<i8>> = (0..5).map(|_| random.vec(5, ..)).collect();
            let [top, left] = [(); 2].map(|_| random.range(0..5));
            let (bottom, right) = (random.range(top..=5), random.range(left..=5));
            let cells = grid[top..bottom].iter().flat_map(|row| &row[left..right]);
            let expected: i32 = cells.map(|&cell| i32::from(cell)).sum();
            let sums = PrefixSums2d::new(&grid);
            let found = std::panic::catch_unwind(|| sums.sum(top..bottom, left..right));
            assert_eq!(found.ok(), i8::try_from(expected).ok());
        }
        assert_eq!(PrefixSums::new([u64::MAX, 7, 1]).sum(1..), 8);
    }

    #[test]
    #[should_panic(expected = "the sum does not fit in i32")]
    fn a_sum_of_untyped_integers_never_wraps() {
        PrefixSums::new([2_000_000_000; 2]).sum(..);
    }
}
