//! Telling a small pivot from rounding error, in a matrix of floats.
//!
//! An entry that elimination has left is `x L U y`, where `x` and `y` are the multiples of earlier
//! rows and columns that were taken from it. Its error is in proportion to the largest term of that
//! product, however the rows and the columns are scaled.

use super::echelon::Echelon;
use crate::machine::{cast, to_f64};
use crate::number::{Number, Ordered};

/// The error that each pivot may add, in units of the last place.
const ERROR_OF_A_STEP: f64 = 4.0;

/// The error that an entry may come with, in the same units. `0.9999 - 1.0` can have this much.
const ERROR_OF_AN_ENTRY: f64 = 1024.0;

/// How precise the entries of a matrix are.
pub struct Noise {
    epsilon: f64,
    /// How many of the first columns hold only whole numbers, which come with no error.
    exact_columns: usize,
}

impl Noise {
    /// `None` unless the entries are floats.
    pub fn of<T: Number>(rows: &[Vec<T>]) -> Option<Self> {
        let single = cast::<f32>(&T::one()).map(|_| f32::EPSILON.into());
        let epsilon: f64 = single.or(cast::<f64>(&T::one()).map(|_| f64::EPSILON))?;
        let is_exact = |entry: &&T| float(*entry).fract() == 0.0 && size(*entry) * epsilon < 1.0;
        let exact_columns = rows.iter().map(|row| row.iter().take_while(is_exact).count()).min()?;
        Some(Self { epsilon, exact_columns })
    }

    /// Of the rows with no pivot, the one whose entry in `column` is more than error, and largest
    /// for the scale of its row.
    pub fn pivot_row<T: Number>(&self, echelon: &Echelon<T>, column: usize) -> Option<usize> {
        let (rows, rank) = (&echelon.rows, echelon.pivots.len());
        let given = if column < self.exact_columns { 0.0 } else { ERROR_OF_AN_ENTRY };
        let share = self.epsilon * (given + ERROR_OF_A_STEP * (rank + 1) as f64);
        let terms = Terms::new(echelon, column);
        let mut candidates = Vec::from_iter(rank..rows.len());
        let merit = |row: usize| size(&rows[row][column]).log2() - echelon.given[row].log_scale;
        candidates.sort_by_cached_key(|&row| Ordered(-merit(row).max(f64::NEG_INFINITY)));
        candidates.into_iter().find(|&row| {
            let size = size(&rows[row][column]);
            let is_error = size <= share * terms.largest_in(row)
                || size <= share * terms.largest_taken_from(row);
            !is_error
        })
    }
}

/// The sizes of the terms behind the entries of one column.
struct Terms<'a, T> {
    echelon: &'a Echelon<T>,
    /// The largest term in each row of `U y`.
    upper: Vec<f64>,
}

impl<'a, T: Number> Terms<'a, T> {
    /// O(rank²).
    fn new(echelon: &'a Echelon<T>, column: usize) -> Self {
        let Echelon { rows, pivots, .. } = echelon;
        let (mut multiples, mut upper) = (vec![0.0; pivots.len()], vec![0.0; pivots.len()]);
        for k in (0..pivots.len()).rev() {
            let (row, mut largest) = (&rows[k][..], 0.0);
            let mut multiple = float(&row[column]);
            for (later, &pivot) in multiples[k + 1..].iter().zip(&pivots[k + 1..]) {
                let term = float(&row[pivot]) * later;
                (multiple, largest) = (multiple - term, larger_size(largest, term));
            }
            (multiples[k], upper[k]) = (multiple, larger_size(largest, multiple));
        }
        Self { echelon, upper }
    }

    /// The largest term that `row` has itself. O(rank).
    fn largest_in(&self, row: usize) -> f64 {
        let Echelon { rows, pivots, .. } = self.echelon;
        let terms =
            pivots.iter().zip(&self.upper).map(|(&at, upper)| float(&rows[row][at]) * upper);
        terms.fold(0.0, larger_size)
    }

    /// The largest term in the multiples of earlier rows that were taken from `row`. O(rank²).
    fn largest_taken_from(&self, row: usize) -> f64 {
        let Echelon { rows, pivots, .. } = self.echelon;
        let mut left = Vec::from_iter(pivots.iter().map(|&pivot| float(&rows[row][pivot])));
        let mut largest = 0.0;
        for k in (0..pivots.len()).rev() {
            let earlier = &rows[k][..];
            let multiple = left[k] / float(&earlier[pivots[k]]);
            for ((left, &pivot), upper) in left[..=k].iter_mut().zip(pivots).zip(&self.upper) {
                let taken = multiple * float(&earlier[pivot]);
                *left -= taken;
                largest = larger_size(largest, taken * upper);
            }
        }
        largest
    }
}

/// Quicker than `f64::max`, which has more to do for NaN.
#[inline]
fn larger_size(size: f64, value: f64) -> f64 {
    if value.abs() > size {
        value.abs()
    } else {
        size
    }
}

fn float<T: Number>(entry: &T) -> f64 {
    to_f64(entry).expect("only floats have noise")
}

fn size<T: Number>(entry: &T) -> f64 {
    float(entry).abs()
}
