//! Integer ranges in any of their spellings, for the helpers that take one.
//!
//! ```
//! assert_eq!(algo::integer::ends(3u8..), (3, 255));
//! ```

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
