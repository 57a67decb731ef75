//! The number type that probabilities and matrices are generic over.

use super::power::GenericPower;
use std::iter::{empty, Product};
use std::ops::{Add, Div, Mul, Sub};

/// Any type with the four operations and `Product`: `f64`, [`Fraction`](super::Fraction),
/// [`BigFraction`](super::BigFraction), ac-library-rs's modular integers, num's rationals.
///
/// Integers have it too, for work that never divides. Where it does, they panic. In
/// generic code a `Number` also has `power` and `pow`, as [`Power`](super::Power) describes them.
pub trait Number:
    Clone
    + PartialEq
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Product
    + GenericPower
    + 'static
{
    /// One, which is the product of nothing.
    fn one() -> Self {
        empty().product()
    }

    /// Zero. Not the sum of nothing, which for floats is `-0.0`.
    fn zero() -> Self {
        Self::one() - Self::one()
    }

    /// The integer `value`. O(log value).
    fn from_int(value: i64) -> Self {
        let size = value.unsigned_abs();
        let mut total = Self::zero();
        for bit in (0..64 - size.leading_zeros()).rev() {
            total = total.clone() + total;
            if size >> bit & 1 == 1 {
                total = total + Self::one();
            }
        }
        if value < 0 {
            total = Self::zero() - total;
        }
        total
    }

    /// `numerator / denominator`. O(log) of each, and one division.
    #[track_caller]
    fn ratio(numerator: i64, denominator: i64) -> Self {
        let denominator = Self::from_int(denominator);
        // Only for its check.
        denominator.clone().reciprocal();
        Self::from_int(numerator) / denominator
    }

    /// `1 / self`. Panics if `self` or the result is zero, as after an integer division.
    #[track_caller]
    fn reciprocal(self) -> Self {
        assert!(self != Self::zero(), "division by zero");
        let result = Self::one() / self;
        assert!(result != Self::zero(), "this number type cannot hold 1/x");
        result
    }
}

impl<T: Clone + PartialEq + Product + 'static> Number for T where
    T: Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Div<Output = T>
{
}
