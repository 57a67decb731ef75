//! The integers that a fraction is made of.

use std::{fmt::Display, str::FromStr};

/// Signed integers whose arithmetic is exact or panics, even where overflow checks are off.
pub trait Whole: Clone + Ord + From<i64> + FromStr + Display + 'static {
    /// `self + other`.
    fn plus(&self, other: &Self) -> Self;

    /// `self - other`.
    fn minus(&self, other: &Self) -> Self;

    /// `self * other`.
    fn times(&self, other: &Self) -> Self;

    /// The quotient rounded towards zero, and the remainder. Panics if `divisor` is zero.
    fn div_rem(&self, divisor: &Self) -> (Self, Self);

    /// The value without its sign.
    fn magnitude(&self) -> Self {
        self.clone().max(Self::from(0).minus(self))
    }

    /// The greatest common divisor, never negative. O(digits) divisions.
    fn gcd(&self, other: &Self) -> Self {
        let (mut a, mut b, zero) = (self.clone(), other.clone(), Self::from(0));
        while b != zero {
            let rest = a.div_rem(&b).1;
            (a, b) = (b, rest);
        }
        a.magnitude()
    }
}

const OVERFLOW: &str = "Fraction overflow: use BigFraction";

impl Whole for i128 {
    fn plus(&self, other: &Self) -> Self {
        self.checked_add(*other).expect(OVERFLOW)
    }

    fn minus(&self, other: &Self) -> Self {
        self.checked_sub(*other).expect(OVERFLOW)
    }

    fn times(&self, other: &Self) -> Self {
        self.checked_mul(*other).expect(OVERFLOW)
    }

    fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        (self / divisor, self % divisor)
    }
}
