//! What Gaussian elimination answers.

use super::{echelon::Echelon, Matrix};
use crate::machine::to_f64;
use crate::number::Number;
use std::collections::VecDeque;

/// These divide, so `T` must be a float, a fraction or an integer modulo a prime.
///
/// With floats they pivot on the entry that is largest for the scale of its row, and correct a
/// solution against the given rows. An entry counts as zero if rounding alone could have left it.
/// Whole numbers are taken to be exact, and others to be right to all but their last three digits.
/// Use fractions where the rank must be certain.
impl<T: Number> Matrix<T> {
    /// The number of independent rows. O(n³).
    #[track_caller]
    pub fn rank(&self) -> usize {
        Echelon::new(self.rows.clone(), self.width).pivots.len()
    }

    /// The determinant of a square matrix. O(n³).
    #[track_caller]
    pub fn determinant(&self) -> T {
        let n = self.side();
        let echelon = Echelon::new(self.rows.clone(), self.width);
        if echelon.pivots.len() < n {
            return T::zero();
        }
        let product = balanced_product((0..n).map(|k| echelon.rows[k][k].clone()).collect());
        if echelon.swaps % 2 == 0 {
            product
        } else {
            T::zero() - product
        }
    }

    /// The inverse of a square matrix; `None` if it is singular. O(n³).
    #[track_caller]
    pub fn inverse(&self) -> Option<Self> {
        let n = self.side();
        let echelon = Echelon::new(self.beside(Self::identity(n).rows), self.width);
        if echelon.rank_before(n) < n {
            return None;
        }
        let columns = Vec::from_iter((n..2 * n).map(|column| echelon.combination(column)));
        let row = |row: usize| columns.iter().map(move |column| column[row].clone());
        Some(Self::new((0..n).map(row)))
    }

    /// An `x` with `self.apply(x) == target`, its free variables zero; `None` if there is none. It
    /// is the only one if the rank equals the number of columns. O(n³).
    #[track_caller]
    pub fn solve(&self, target: &[T]) -> Option<Vec<T>> {
        assert_eq!(self.rows.len(), target.len(), "the shapes do not fit");
        let target = target.iter().map(|value| vec![value.clone()]).collect();
        let echelon = Echelon::new(self.beside(target), self.width);
        if echelon.pivots.contains(&self.width) {
            return None;
        }
        let mut solution = vec![T::zero(); self.width];
        for (&column, value) in echelon.pivots.iter().zip(echelon.combination(self.width)) {
            solution[column] = value;
        }
        Some(solution)
    }

    /// A basis of the vectors `x` for which `self.apply(x)` is zero. Each ends with a 1 and then
    /// zeros, later than the one before. O(n³).
    #[track_caller]
    pub fn kernel(&self) -> Vec<Vec<T>> {
        let echelon = Echelon::new(self.rows.clone(), self.width);
        let vector = |free: usize| {
            let mut vector = vec![T::zero(); self.width];
            vector[free] = T::one();
            for (&column, value) in echelon.pivots.iter().zip(echelon.combination(free)) {
                vector[column] = T::zero() - value;
            }
            vector
        };
        let is_free = |column: &usize| !echelon.pivots.contains(column);
        Vec::from_iter((0..self.width).filter(is_free).map(vector))
    }

    fn beside(&self, right: Vec<Vec<T>>) -> Vec<Vec<T>> {
        let mut rows = self.rows.clone();
        for (row, right) in rows.iter_mut().zip(right) {
            row.extend(right);
        }
        rows
    }
}

/// Floats are multiplied in an order that stays near 1, so only the whole product can overflow.
fn balanced_product<T: Number>(mut factors: Vec<T>) -> T {
    let size = |value: &T| to_f64(value).map_or(1.0, f64::abs);
    factors.sort_by(|a, b| size(a).total_cmp(&size(b)));
    let (mut factors, mut product) = (VecDeque::from(factors), T::one());
    while !factors.is_empty() {
        let factor = if size(&product) < 1.0 { factors.pop_back() } else { factors.pop_front() };
        product = product * factor.unwrap();
    }
    product
}
