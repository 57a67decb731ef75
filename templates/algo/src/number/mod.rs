//! Exact numbers, and one trait for writing a computation once and running it in any of them.
//!
//! ```
//! use algo::number::{Decimal, Fraction, Number};
//!
//! fn double_six<T: Number>() -> T {
//!     T::ratio(1, 6).power(2)
//! }
//! assert_eq!(double_six::<Fraction>().to_string(), "1/36");
//! assert!((double_six::<f64>() - 0.027_777).abs() < 1e-6);
//!
//! let tenth: Decimal = "0.1".parse().unwrap();
//! assert_eq!(tenth * 3, "0.3".parse().unwrap());
//! ```

mod big_int;
#[cfg(test)]
mod big_int_tests;
mod decimal;
mod division;
mod generic;
mod limbs;
mod operators;
mod ordered;
mod power;
mod ratio;
#[cfg(test)]
mod tests;
mod whole;

pub use big_int::BigInt;
pub use decimal::Decimal;
pub use generic::Number;
pub use operators::Operand;
pub use ordered::Ordered;
pub use power::Power;
pub use ratio::{BigFraction, Fraction, Ratio};
pub use whole::Whole;
