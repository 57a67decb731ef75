//! Integers of any primitive type: common divisors and multiples, and ranges in any spelling.
//!
//! ```
//! use algo::integer::{ends, gcd, lcm};
//!
//! assert_eq!((gcd(-12i64, 18), lcm(4usize, 6)), (6, 12));
//! assert_eq!(ends(3u8..), (3, 255));
//! ```

use std::any::type_name;
use std::ops::{Bound, Range, RangeBounds};

/// A primitive integer of at most 64 bits. Sums and differences of two never overflow `i128`.
pub trait Integer: Copy {
    /// The least and the greatest value.
    const LIMITS: (i128, i128);

    /// The same value.
    fn to_i128(self) -> i128;

    /// The same value, which must fit.
    fn from_i128(value: i128) -> Self;
}

macro_rules! integers {
    ($($T:ty)*) => {$(
        impl Integer for $T {
            const LIMITS: (i128, i128) = (<$T>::MIN as i128, <$T>::MAX as i128);

            fn to_i128(self) -> i128 {
                self as i128
            }

            fn from_i128(value: i128) -> Self {
                value as $T
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// A primitive integer of any width, as [`gcd`] and [`lcm`] take.
pub trait AnyInteger: Copy {
    /// The greatest value.
    const LARGEST: u128;

    /// Whether the value is negative, and the value without its sign.
    fn sign_and_size(self) -> (bool, u128);

    /// The same value, which must fit.
    fn from_size(size: u128) -> Self;
}

impl<T: Integer> AnyInteger for T {
    const LARGEST: u128 = T::LIMITS.1 as u128;

    fn sign_and_size(self) -> (bool, u128) {
        self.to_i128().sign_and_size()
    }

    fn from_size(size: u128) -> Self {
        T::from_i128(size as i128)
    }
}

impl AnyInteger for i128 {
    const LARGEST: u128 = i128::MAX as u128;

    fn sign_and_size(self) -> (bool, u128) {
        (self < 0, self.unsigned_abs())
    }

    fn from_size(size: u128) -> Self {
        size as i128
    }
}

impl AnyInteger for u128 {
    const LARGEST: u128 = u128::MAX;

    fn sign_and_size(self) -> (bool, u128) {
        (false, self)
    }

    fn from_size(size: u128) -> Self {
        size
    }
}

/// The greatest common divisor, never negative; `gcd(0, 0)` is 0. O(log min(a, b)).
/// Panics if it does not fit, as for `gcd(i64::MIN, 0)`.
#[track_caller]
pub fn gcd<T: AnyInteger>(a: T, b: T) -> T {
    let (mut a, mut b) = (a.sign_and_size().1, b.sign_and_size().1);
    while b != 0 {
        // A division of 64 bits is several times quicker.
        let is_narrow = (a | b) >> 64 == 0;
        (a, b) = (b, if is_narrow { (a as u64 % b as u64).into() } else { a % b });
    }
    fitted(a)
}

/// The least common multiple, never negative. O(log min(a, b)). Panics if it does not fit.
#[track_caller]
pub fn lcm<T: AnyInteger>(a: T, b: T) -> T {
    let (a, b) = (a.sign_and_size().1, b.sign_and_size().1);
    fitted((a / gcd(a, b).max(1)).checked_mul(b).expect("the multiple does not fit in 128 bits"))
}

#[track_caller]
fn fitted<T: AnyInteger>(size: u128) -> T {
    assert!(size <= T::LARGEST, "{size} does not fit in {}", type_name::<T>());
    T::from_size(size)
}

/// The first and the last value of `range`; the first is greater if it is empty. O(1).
pub fn ends<T: Integer>(range: impl RangeBounds<T>) -> (i128, i128) {
    let end = |bound: Bound<&T>, inwards, limit| match bound {
        Bound::Included(value) => value.to_i128(),
        Bound::Excluded(value) => value.to_i128() + inwards,
        Bound::Unbounded => limit,
    };
    let first = end(range.start_bound(), 1, T::LIMITS.0);
    (first, end(range.end_bound(), -1, T::LIMITS.1))
}

/// `range` as positions in a sequence of length `len`. O(1). Panics where slicing would.
#[track_caller]
pub fn positions(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(last) => last.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => len,
    };
    assert!(start <= end && end <= len, "{start}..{end} is not within 0..{len}");
    start..end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn divisors_and_multiples_match_a_scan() {
        let mut random = crate::random::Random::new(1);
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|_| random.range(-60i32..=60));
            let divisor = (1..=a.abs().max(b.abs())).rfind(|d| a % d == 0 && b % d == 0);
            let multiple = (1..=b.abs()).map(|k| k * a.abs()).find(|m| m % b == 0);
            assert_eq!((gcd(a, b), lcm(a, b)), (divisor.unwrap_or(0), multiple.unwrap_or(0)));
        }
        assert_eq!((gcd(i64::MIN, 6), lcm(u64::MAX, 3)), (2, u64::MAX));
    }

    #[test]
    fn a_wide_common_factor_carries_through() {
        let mut random = crate::random::Random::new(2);
        for _ in 0..500 {
            let [a, b] = [(); 2].map(|_| i128::from(random.range(-999..999)));
            let factor = i128::from(random.next_u64()) << random.range(0..40);
            assert_eq!(gcd(a * factor, b * factor), gcd(a, b) * factor);
            assert_eq!(lcm(a * factor, b * factor), lcm(a, b) * factor);
        }
        assert_eq!((gcd(u128::MAX, 1 << 127), lcm(u128::MAX, 5)), (1, u128::MAX));
    }

    #[test]
    #[should_panic(expected = "does not fit in 128 bits")]
    fn a_wide_multiple_never_wraps() {
        lcm(u128::MAX, 2);
    }

    #[test]
    #[should_panic(expected = "272 does not fit in u8")]
    fn a_multiple_never_wraps() {
        lcm(16u8, 17);
    }
}
