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

/// The greatest common divisor, never negative; `gcd(0, 0)` is 0. O(log min(a, b)).
/// Panics if it does not fit, as for `gcd(i64::MIN, 0)`.
#[track_caller]
pub fn gcd<T: Integer>(a: T, b: T) -> T {
    let (mut a, mut b) = (size(a), size(b));
    while b != 0 {
        (a, b) = (b, a % b);
    }
    fitted(a.into())
}

/// The least common multiple, never negative. O(log min(a, b)). Panics if it does not fit.
#[track_caller]
pub fn lcm<T: Integer>(a: T, b: T) -> T {
    let (a, b) = (size(a), size(b));
    fitted(u128::from(a / gcd(a, b).max(1)) * u128::from(b))
}

fn size(value: impl Integer) -> u64 {
    value.to_i128().unsigned_abs() as u64
}

#[track_caller]
fn fitted<T: Integer>(value: u128) -> T {
    assert!(value <= T::LIMITS.1 as u128, "{value} does not fit in {}", type_name::<T>());
    T::from_i128(value as i128)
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
    #[should_panic(expected = "272 does not fit in u8")]
    fn a_multiple_never_wraps() {
        lcm(16u8, 17);
    }
}
