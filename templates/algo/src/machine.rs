//! Telling machine numbers from the other types that generic code is given.
//!
//! Only they round or wrap in silence, so only they need care. A trait cannot say so while other
//! crates' numbers are taken too. Each test here is settled at compile time.

use std::any::Any;

/// The value, if its type is `T`.
#[inline]
pub fn cast<T: Any + Clone>(value: &dyn Any) -> Option<T> {
    value.downcast_ref().cloned()
}

/// The value, if it is a float.
#[inline]
pub fn to_f64(value: &impl Any) -> Option<f64> {
    cast(value).or(cast::<f32>(value).map(f64::from))
}

/// The nearest `T`, if that is a float.
#[inline]
pub fn from_f64<T: Any + Clone>(value: f64) -> Option<T> {
    cast(&value).or(cast(&(value as f32)))
}

macro_rules! integer_conversions {
    ($($Int:ty)*) => {
        /// The value, if it is an integer of at most 64 bits.
        #[inline]
        pub fn to_i128(value: &impl Any) -> Option<i128> {
            $(if let Some(value) = cast::<$Int>(value) {
                return Some(value as i128);
            })*
            None
        }

        /// The value, if `T` is an integer of at most 64 bits that holds it.
        #[inline]
        pub fn from_i128<T: Any + Clone>(value: i128) -> Option<T> {
            $(if let Some(value) = <$Int>::try_from(value).ok().and_then(|value| cast(&value)) {
                return Some(value);
            })*
            None
        }
    };
}
integer_conversions!(i64 u64 usize i32 u32 isize i16 u16 i8 u8);

/// Panics because `what` is too large for a `T`.
#[cold]
#[track_caller]
pub fn overflow<T>(what: &str) -> ! {
    panic!("{what} does not fit in {}: use a wider type", std::any::type_name::<T>())
}
