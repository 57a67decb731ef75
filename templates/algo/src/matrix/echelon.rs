//! Gaussian elimination.

use super::{noise::Noise, refine::refine, scales::log_scales};
use crate::machine::to_f64;
use crate::number::Number;

/// A matrix with its rows reordered, as a product `L U` in which `U` is in echelon form.
pub struct Echelon<T> {
    /// Both factors. Column k of `L` is in column `pivots[k]`, from row k down. Row k of `U` is to
    /// the right of that, after a 1 that is not stored.
    pub rows: Vec<Vec<T>>,
    /// The columns that are no combination of those before them.
    pub pivots: Vec<usize>,
    pub swaps: usize,
    /// For floats, the rows as they were given, in the order of `rows`. Otherwise empty.
    pub given: Vec<GivenRow>,
}

/// A row of floats before elimination.
pub struct GivenRow {
    pub entries: Vec<f64>,
    pub log_scale: f64,
}

impl GivenRow {
    /// `None` unless the entries are floats.
    fn all<T: Number>(rows: &[Vec<T>], unknowns: usize) -> Option<Vec<Self>> {
        let floats = rows.iter().map(|row| row.iter().map(to_f64).collect());
        let floats: Vec<Vec<f64>> = floats.collect::<Option<_>>()?;
        let scales = log_scales(&floats, unknowns);
        let row = |(entries, log_scale)| Self { entries, log_scale };
        Some(floats.into_iter().zip(scales).map(row).collect())
    }
}

impl<T: Number> Echelon<T> {
    /// The first `unknowns` columns are coefficients, and any others are right-hand sides.
    #[track_caller]
    pub fn new(rows: Vec<Vec<T>>, unknowns: usize) -> Self {
        let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
        let noise = Noise::of(&rows);
        let given = GivenRow::all(&rows, unknowns).unwrap_or_default();
        let mut echelon = Self { rows, pivots: Vec::new(), swaps: 0, given };
        for column in 0..width {
            let top = echelon.pivots.len();
            if top == height {
                break;
            }
            let found = match &noise {
                Some(noise) => noise.pivot_row(&echelon, column),
                None => (top..height).find(|&row| echelon.rows[row][column] != T::zero()),
            };
            if let Some(row) = found {
                echelon.eliminate(row, column);
            }
        }
        echelon
    }

    /// The rank of the columns before `column`.
    pub fn rank_before(&self, column: usize) -> usize {
        self.pivots.partition_point(|&pivot| pivot < column)
    }

    /// The multiples of the pivots' columns before `column` that add up to it. O(rank²).
    pub fn combination(&self, column: usize) -> Vec<T> {
        let rows = &self.rows[..self.rank_before(column)];
        let mut multiples = self.undo_upper(rows.iter().map(|row| row[column].clone()).collect());
        if !self.given.is_empty() {
            refine(self, column, &mut multiples);
        }
        multiples
    }

    /// The `x` for which `U x` is `values`, in as many pivots as there are values. O(rank²).
    pub fn undo_upper(&self, mut values: Vec<T>) -> Vec<T> {
        for (k, row) in self.rows[..values.len()].iter().enumerate().rev() {
            let mut rest = values[k].clone();
            for (later, &pivot) in values[k + 1..].iter().zip(&self.pivots[k + 1..]) {
                rest = rest - row[pivot].clone() * later.clone();
            }
            values[k] = rest;
        }
        values
    }

    /// The same for `L`.
    pub fn undo_lower(&self, mut values: Vec<T>) -> Vec<T> {
        for (k, row) in self.rows[..values.len()].iter().enumerate() {
            let mut rest = values[k].clone();
            for (earlier, &pivot) in values[..k].iter().zip(&self.pivots) {
                rest = rest - row[pivot].clone() * earlier.clone();
            }
            values[k] = rest / row[self.pivots[k]].clone();
        }
        values
    }

    /// Makes the entry at `row` and `column` the next pivot.
    #[track_caller]
    fn eliminate(&mut self, row: usize, column: usize) {
        let top = self.pivots.len();
        self.rows.swap(top, row);
        if !self.given.is_empty() {
            self.given.swap(top, row);
        }
        self.swaps += usize::from(row != top);
        self.pivots.push(column);
        let (done, below) = self.rows.split_at_mut(top + 1);
        let pivot = done[top][column].clone();
        let pivot_row = &mut done[top][column + 1..];
        divide(pivot_row, pivot);
        for row in below.iter_mut().filter(|row| row[column] != T::zero()) {
            let factor = row[column].clone();
            for (entry, above) in row[column + 1..].iter_mut().zip(&*pivot_row) {
                *entry = entry.clone() - factor.clone() * above.clone();
            }
        }
    }
}

/// A modular integer is slow to divide, and the reciprocal of a tiny float overflows.
#[track_caller]
fn divide<T: Number>(values: &mut [T], divisor: T) {
    if to_f64(&divisor).is_some() {
        values.iter_mut().for_each(|value| *value = value.clone() / divisor.clone());
    } else {
        let scale = divisor.reciprocal();
        values.iter_mut().for_each(|value| *value = value.clone() * scale.clone());
    }
}
