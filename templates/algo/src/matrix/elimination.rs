//! Gaussian elimination.

use super::Matrix;
use crate::number::Number;
use std::any::Any;

/// The rows in which a pivot's column is made zero.
#[derive(Clone, Copy, PartialEq)]
enum Clear {
    Below,
    All,
}

/// These divide, so `T` must be a float, a fraction or an integer modulo a prime.
///
/// With floats they pivot on the largest entry, and an entry that cancels to under 1e-10 of the
/// largest it has been (1e-4 for `f32`) counts as zero. Use fractions where the rank must be
/// certain.
impl<T: Number> Matrix<T> {
    /// The number of independent rows. O(n³).
    #[track_caller]
    pub fn rank(&self) -> usize {
        self.clone().reduce(self.width, Clear::Below).0.len()
    }

    /// The determinant of a square matrix. O(n³).
    #[track_caller]
    pub fn determinant(&self) -> T {
        match self.clone().reduce(self.side(), Clear::Below) {
            (pivots, product) if pivots.len() == self.width => product,
            _ => T::zero(),
        }
    }

    /// The inverse of a square matrix; `None` if it is singular. O(n³).
    #[track_caller]
    pub fn inverse(&self) -> Option<Self> {
        let n = self.side();
        let mut both = self.beside(Self::identity(n).rows);
        let regular = both.reduce(n, Clear::All).0.len() == n;
        regular.then(|| Self::new(both.rows.into_iter().map(|mut row| row.split_off(n))))
    }

    /// An `x` with `self.apply(x) == target`, its free variables zero; `None` if there is none. It
    /// is the only one if the rank equals the number of columns. O(n³).
    #[track_caller]
    pub fn solve(&self, target: &[T]) -> Option<Vec<T>> {
        assert_eq!(self.rows.len(), target.len(), "the shapes do not fit");
        let mut both = self.beside(target.iter().map(|value| vec![value.clone()]).collect());
        let pivots = both.reduce(self.width, Clear::All).0;
        let mut values = both.rows.into_iter().map(|mut row| row.swap_remove(self.width));
        let mut solution = vec![T::zero(); self.width];
        for (column, value) in pivots.into_iter().zip(&mut values) {
            solution[column] = value;
        }
        values.all(|left_over| left_over == T::zero()).then_some(solution)
    }

    /// A basis of the vectors `x` for which `self.apply(x)` is zero. Each ends with a 1 and then
    /// zeros, later than the one before. O(n³).
    #[track_caller]
    pub fn kernel(&self) -> Vec<Vec<T>> {
        let mut reduced = self.clone();
        let pivots = reduced.reduce(self.width, Clear::All).0;
        let vector = |free: usize| {
            let mut vector = vec![T::zero(); self.width];
            vector[free] = T::one();
            for (row, &column) in pivots.iter().enumerate() {
                vector[column] = T::zero() - reduced[row][free].clone();
            }
            vector
        };
        (0..self.width).filter(|column| !pivots.contains(column)).map(vector).collect()
    }

    fn beside(&self, right: Vec<Vec<T>>) -> Self {
        Self::new(
            self.rows.iter().zip(right).map(|(left, right)| left.iter().cloned().chain(right)),
        )
    }

    /// Brings the first `columns` to echelon form. Returns the columns of the pivots, and
    /// their product signed by the swaps.
    #[track_caller]
    fn reduce(&mut self, columns: usize, clear: Clear) -> (Vec<usize>, T) {
        let (mut pivots, mut product) = (Vec::new(), T::one());
        let mut noise = vec![vec![0.0; self.width]; self.rows.len()];
        for column in 0..columns {
            let top = pivots.len();
            let size = |row: usize| as_float(&self[row][column]).map_or(0.0, |(x, _)| x.abs());
            let usable = (top..self.rows.len()).filter(|&row| self[row][column] != T::zero());
            let Some(best) = usable.min_by(|&a, &b| size(b).total_cmp(&size(a))) else { continue };
            if best != top {
                self.rows.swap(top, best);
                noise.swap(top, best);
                product = T::zero() - product;
            }
            product = product * self[top][column].clone();
            self.clear_column(top, column, clear, &mut noise);
            pivots.push(column);
        }
        (pivots, product)
    }

    /// `noise` holds, for each entry, the size under which it is only rounding error.
    #[track_caller]
    fn clear_column(&mut self, top: usize, column: usize, clear: Clear, noise: &mut [Vec<f64>]) {
        let scale = self[top][column].clone().reciprocal();
        let pivot: Vec<T> = self[top][column..].iter().map(|x| x.clone() * scale.clone()).collect();
        let skipped = if clear == Clear::Below { top } else { 0 };
        let rows = self.rows.iter_mut().zip(&mut *noise).skip(skipped);
        for (row, noise) in rows.filter(|(row, _)| row[column] != T::zero()) {
            let factor = row[column].clone();
            let entries = row[column..].iter_mut().zip(&mut noise[column..]);
            for ((entry, noise), above) in entries.zip(&pivot) {
                *entry = difference(entry, factor.clone() * above.clone(), noise);
            }
        }
        self[top][column..].clone_from_slice(&pivot);
        noise[top].fill(0.0);
    }
}

/// `a - b`, or zero if that is within `noise`, which grows to cover `a`.
fn difference<T: Number>(a: &T, b: T, noise: &mut f64) -> T {
    let result = a.clone() - b;
    if let (Some((left, _)), Some((a, share))) = (as_float(&result), as_float(a)) {
        *noise = noise.max(a.abs() * share);
        if left.abs() < *noise {
            return T::zero();
        }
    }
    result
}

/// A float's value and the relative size of its noise; `None` for exact types, which need neither
/// and may have no order. The test is settled at compile time.
fn as_float(value: &impl Any) -> Option<(f64, f64)> {
    let value: &dyn Any = value;
    let double = value.downcast_ref::<f64>().map(|&x| (x, 1e-10));
    double.or(value.downcast_ref::<f32>().map(|&x| (x.into(), 1e-4)))
}
