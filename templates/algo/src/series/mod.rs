//! Polynomials and power series with modular coefficients, and linear recurrences.
//!
//! ```
//! use algo::series::{nth_term, Series, SeriesMod};
//!
//! let fibonacci = Series::new([1, -1, -1]).inverse(6); // 1 / (1 - x - x²)
//! assert_eq!(fibonacci[..], [1, 1, 2, 3, 5, 8]);
//! assert_eq!(fibonacci.log(6).exp(6), fibonacci);
//!
//! let first = SeriesMod::<1_000_000_007>::new([0, 1]);
//! assert_eq!(nth_term(&first, &SeriesMod::new([1, 1]), 1000), 517_691_607);
//! ```

mod newton;
mod polynomial;
mod recurrence;
#[cfg(test)]
mod tests;

pub use polynomial::{Residue, Series, SeriesMod};
pub use recurrence::{find_recurrence, nth_term};
