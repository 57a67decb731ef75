//! The matrix type and its products.

use super::integers::{dot, may_overflow};
use crate::number::Number;
use std::ops::{Index, IndexMut, Mul};

/// A matrix, indexed as `matrix[row][column]`. `a * b` and `&a * &b` are O(n³).
/// Every operation panics if the shapes do not fit, and a product if an integer of at most 64 bits
/// cannot hold one of its entries.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<T> {
    pub(super) rows: Vec<Vec<T>>,
    pub(crate) width: usize,
}

impl<T: Number> Matrix<T> {
    /// From rows of equal length, as arrays or vectors. O(size).
    #[track_caller]
    pub fn new(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let rows: Vec<_> = rows.into_iter().map(Vec::from_iter).collect();
        let width = rows.first().map_or(0, Vec::len);
        assert!(rows.iter().all(|row| row.len() == width), "the rows differ in length");
        Self { rows, width }
    }

    /// All zeros. O(size).
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { rows: vec![vec![T::zero(); width]; height], width }
    }

    /// Ones on the diagonal. O(n²).
    pub fn identity(n: usize) -> Self {
        let mut identity = Self::zeros(n, n);
        (0..n).for_each(|i| identity[i][i] = T::one());
        identity
    }

    /// The rows. O(1).
    pub fn rows(&self) -> &[Vec<T>] {
        &self.rows
    }

    /// The product with a column vector. O(size).
    #[track_caller]
    pub fn apply(&self, vector: &[T]) -> Vec<T> {
        assert_eq!(self.width, vector.len(), "the shapes do not fit");
        self.rows.iter().map(|row| dot(row.iter().zip(vector))).collect()
    }

    /// A square matrix to the power `exponent`. O(n³ log exponent).
    #[track_caller]
    pub fn power(&self, exponent: u64) -> Self {
        self.power_by(exponent, |a, b| a * b)
    }

    #[track_caller]
    pub(crate) fn power_by(&self, exponent: u64, product: fn(&Self, &Self) -> Self) -> Self {
        // Three bits of the exponent at a time, which saves up to a third of the products.
        let mut small = vec![Self::identity(self.side()), self.clone()];
        let digits: Vec<_> =
            format!("{exponent:o}").bytes().map(|digit| usize::from(digit - b'0')).collect();
        while digits.iter().any(|&digit| digit >= small.len()) {
            small.push(product(&small[small.len() - 1], self));
        }
        let mut result = small[digits[0]].clone();
        for &digit in &digits[1..] {
            result = (0..3).fold(result, |result, _| product(&result, &result));
            if digit > 0 {
                result = product(&result, &small[digit]);
            }
        }
        result
    }

    /// Another name for [`power`](Self::power).
    #[track_caller]
    pub fn pow(&self, exponent: u64) -> Self {
        self.power(exponent)
    }

    #[track_caller]
    pub(super) fn side(&self) -> usize {
        assert_eq!(self.rows.len(), self.width, "the matrix is not square");
        self.width
    }
}

impl<T> Index<usize> for Matrix<T> {
    type Output = [T];
    fn index(&self, row: usize) -> &[T] {
        &self.rows[row]
    }
}

impl<T> IndexMut<usize> for Matrix<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.rows[row]
    }
}

impl<T: Number> Mul for &Matrix<T> {
    type Output = Matrix<T>;
    #[track_caller]
    fn mul(self, other: Self) -> Matrix<T> {
        assert_eq!(self.width, other.rows.len(), "the shapes do not fit");
        let mut product = Matrix::<T>::zeros(self.rows.len(), other.width);
        let may_overflow = may_overflow(&self.rows, &other.rows);
        for (sums, row) in product.rows.iter_mut().zip(&self.rows) {
            if may_overflow {
                for (at, sum) in sums.iter_mut().enumerate() {
                    *sum = dot(row.iter().zip(other.rows.iter().map(|source| &source[at])));
                }
                continue;
            }
            // Four rows of `other` at a time, so that each sum is stored less often.
            let fours = row.chunks_exact(4).zip(other.rows.chunks_exact(4));
            for (factors, sources) in fours {
                let sources = [0, 1, 2, 3].map(|k| &sources[k][..sums.len()]);
                for (at, sum) in sums.iter_mut().enumerate() {
                    let add = |sum, k: usize| sum + factors[k].clone() * sources[k][at].clone();
                    *sum = (0..4).fold(sum.clone(), add);
                }
            }
            for (factor, source) in row.iter().zip(&other.rows).skip(row.len() / 4 * 4) {
                for (sum, entry) in sums.iter_mut().zip(source) {
                    *sum = sum.clone() + factor.clone() * entry.clone();
                }
            }
        }
        product
    }
}

impl<T: Number> Mul for Matrix<T> {
    type Output = Self;
    #[track_caller]
    fn mul(self, other: Self) -> Self {
        &self * &other
    }
}
