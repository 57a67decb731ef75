//! One view of the primitive integers, for helpers that take a range of any of them.
//!
//! ```
//! assert_eq!(algo::integer::ends(3u8..), (3, 255));
//! ```

use std::ops::{Bound, RangeBounds};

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
