//! Dense matrices of any [`Number`](crate::number::Number): products, powers and elimination.
//!
//! ```
//! use algo::matrix::Matrix;
//!
//! let fibonacci = Matrix::new([[1u64, 1], [1, 0]]).power(50);
//! assert_eq!(fibonacci[0][1], 12_586_269_025);
//!
//! let system = Matrix::new([[2.0, 1.0], [1.0, -1.0]]);
//! assert_eq!(system.solve(&[5.0, 1.0]), Some(vec![2.0, 1.0]));
//! ```

mod dense;
mod echelon;
mod elimination;
mod integers;
mod noise;
mod refine;
mod scales;
#[cfg(test)]
mod tests;

pub use dense::Matrix;
