//! Numbers that neither overflow nor underflow.

use crate::machine::{cast, from_f64, to_f64};
use crate::number::Number;
use std::ops::{Add, Div, Mul};

/// The number `value * step^scale`. A float's value is kept within a step of 1. An exact type needs
/// no scale, and keeps it at 0.
#[derive(Clone, Debug)]
pub struct Scaled<T> {
    value: T,
    scale: i64,
}

impl<T: Number> Scaled<T> {
    pub fn new(value: T) -> Self {
        Self::balanced(value, 0)
    }

    /// The nearest `T`, which for a float may be zero or infinite.
    pub fn unscaled(self) -> T {
        self.value_at(0)
    }

    /// A power of two, a quarter of the way to the largest float.
    #[inline]
    fn step() -> f64 {
        let is_single = cast::<f32>(&T::one()).is_some();
        let single = (1u64 << 32) as f64;
        if is_single {
            single
        } else {
            single.powi(8)
        }
    }

    #[inline]
    fn balanced(value: T, scale: i64) -> Self {
        match to_f64(&value).map(f64::abs) {
            Some(size) if !(1.0 / Self::step()..=Self::step()).contains(&size) => {
                Self { value, scale }.stepped(size)
            }
            _ => Self { value, scale },
        }
    }

    /// Brings a value of this `size` towards 1.
    #[cold]
    fn stepped(self, size: f64) -> Self {
        if size == 0.0 || !size.is_finite() {
            return self;
        }
        let scale = if size > 1.0 { self.scale + 1 } else { self.scale - 1 };
        Self::balanced(self.value_at(scale), scale)
    }

    /// The value that gives the same number with another scale.
    fn value_at(self, scale: i64) -> T {
        // This many steps take any value past the range of floats.
        const MOST_STEPS: u64 = 6;
        let step = if self.scale > scale { Self::step() } else { 1.0 / Self::step() };
        let Some(step) = from_f64::<T>(step) else { return self.value };
        let steps = self.scale.abs_diff(scale).min(MOST_STEPS);
        (0..steps).fold(self.value, |value, _| value * step.clone())
    }

    #[cold]
    fn unaligned_sum(self, other: Self) -> Self {
        let (high, low) = if self.scale > other.scale { (self, other) } else { (other, self) };
        if high.value == T::zero() {
            return low;
        }
        Self::balanced(high.value + low.value_at(high.scale), high.scale)
    }
}

impl<T: Number> Add for Scaled<T> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        if self.scale != other.scale {
            return self.unaligned_sum(other);
        }
        Self::balanced(self.value + other.value, self.scale)
    }
}

impl<T: Number> Mul for Scaled<T> {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::balanced(self.value * other.value, self.scale + other.scale)
    }
}

impl<T: Number> Div for Scaled<T> {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        Self::balanced(self.value / other.value, self.scale - other.scale)
    }
}
