//! Powers.
//!
//! No trait in the prelude gives them to machine integers. If one did, `10.pow(18)` would compile,
//! and overflow as an `i32`, where plain Rust asks for the type.

use super::Number;
use crate::integer::Integer;

/// The powers of a `T: Number` in generic code. Nothing exports this trait, so only that bound
/// brings its methods into scope.
pub trait GenericPower: Sized {
    /// `self` to the power `exponent`. O(log exponent).
    fn power(self, exponent: u64) -> Self
    where
        Self: Number,
    {
        let mut result = Self::one();
        for bit in (0..64 - exponent.leading_zeros()).rev() {
            result = result.clone() * result;
            if exponent >> bit & 1 == 1 {
                result = result * self.clone();
            }
        }
        result
    }

    /// `power` for an exponent of any type. A negative one takes the reciprocal.
    #[track_caller]
    fn pow(&self, exponent: impl Integer) -> Self
    where
        Self: Number,
    {
        let exponent = exponent.to_i128();
        let base = if exponent < 0 { self.clone().reciprocal() } else { self.clone() };
        GenericPower::power(base, exponent.unsigned_abs() as u64)
    }
}

impl<T> GenericPower for T {}

/// Powers of floats and of ac-library-rs's modular integers. Fractions, big integers and a generic
/// [`Number`] have the same two methods with no import, and machine integers have std's `pow`.
pub trait Power: Number {
    /// `self` to the power `exponent`. O(log exponent).
    fn power(self, exponent: u64) -> Self {
        GenericPower::power(self, exponent)
    }

    /// [`power`](Power::power) for an exponent of any type. A negative one takes the
    /// [`reciprocal`](Number::reciprocal).
    #[track_caller]
    fn pow(&self, exponent: impl Integer) -> Self {
        GenericPower::pow(self, exponent)
    }
}

impl Power for f32 {}
impl Power for f64 {}
