//! Sums that may pass the limits of their type on the way to an answer that fits.

use crate::machine::{cast, overflow};
use std::ops::{Add, Sub};

/// The exact number `low + wraps * 2^bits`. Only for a machine integer is `wraps` ever not zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Wide<T> {
    pub wraps: i32,
    pub low: T,
}

impl<T> Wide<T> {
    pub fn new(value: T) -> Self {
        Self { wraps: 0, low: value }
    }

    /// The value, if a `T` holds it.
    pub fn narrow(self) -> Option<T> {
        (self.wraps == 0).then_some(self.low)
    }

    /// The value. Panics with its name, `what`, unless a `T` holds it.
    #[track_caller]
    pub fn fitted(self, what: &str) -> T {
        let Some(value) = self.narrow() else { overflow::<T>(what) };
        value
    }
}

macro_rules! wide_operator {
    ($Op:ident $op:ident $overflowing:ident: $($Int:ty)*) => {
        impl<T: Copy + $Op<Output = T> + 'static> $Op for Wide<T> {
            type Output = Self;
            #[inline]
            fn $op(self, other: Self) -> Self {
                let wraps = self.wraps.$op(other.wraps);
                $(if let Some(left) = cast::<$Int>(&self.low) {
                    let (low, wrapped) = left.$overflowing(cast(&other.low).unwrap());
                    let carry = if low < left { 1 } else { -1 };
                    let wraps = if wrapped { wraps + carry } else { wraps };
                    return Self { wraps, low: cast(&low).unwrap() };
                })*
                Self { wraps, low: self.low.$op(other.low) }
            }
        }
    };
}
wide_operator!(Add add overflowing_add: i64 u64 usize i32 u32 isize i128 u128 i16 u16 i8 u8);
wide_operator!(Sub sub overflowing_sub: i64 u64 usize i32 u32 isize i128 u128 i16 u16 i8 u8);

/// `a + b`, with nothing lost.
#[inline]
pub fn wide_sum<T: Copy + Add<Output = T> + 'static>(a: T, b: T) -> Wide<T> {
    Wide::new(a) + Wide::new(b)
}

/// Whether a `T` holds every sum of up to `count` of `values`, repeats included.
pub fn holds_sums<T>(values: impl IntoIterator<Item = T>, count: usize) -> bool
where
    T: Copy + Default + PartialOrd + Add<Output = T> + 'static,
{
    let (mut least, mut greatest) = (T::default(), T::default());
    for value in values {
        if value < least {
            least = value;
        } else if value > greatest {
            greatest = value;
        }
    }
    let repeated =
        |value| (0..count).try_fold(T::default(), |sum, _| wide_sum(sum, value).narrow());
    repeated(least).is_some() && repeated(greatest).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{integer::Integer, random::Random};

    fn follows_i128<T>()
    where
        T: Integer + Default + PartialOrd + Add<Output = T> + Sub<Output = T> + 'static,
    {
        let mut random = Random::new(1);
        for _ in 0..200 {
            let (mut wide, mut exact) = (Wide::<T>::default(), 0);
            for _ in 0..10 {
                let (step, before) = (random.range::<T>(..), (wide, exact));
                (wide, exact) = match random.chance(0.5) {
                    true => (wide + Wide::new(step), exact + step.to_i128()),
                    false => (wide - Wide::new(step), exact - step.to_i128()),
                };
                let fits = (T::LIMITS.0..=T::LIMITS.1).contains(&exact);
                assert_eq!(wide.narrow().map(T::to_i128), fits.then_some(exact));
                assert_eq!(wide.partial_cmp(&before.0), exact.partial_cmp(&before.1));
            }
        }
    }

    #[test]
    fn sums_and_their_order_match_a_wider_type() {
        follows_i128::<i8>();
        follows_i128::<u8>();
        follows_i128::<i64>();
        follows_i128::<usize>();
    }

    #[test]
    fn room_is_needed_at_both_ends() {
        assert!(holds_sums([-32i8, 31], 4) && holds_sums([1e30], 9));
        assert!(!holds_sums([-33i8, 31], 4) && !holds_sums([-32i8, 32], 4));
    }
}
