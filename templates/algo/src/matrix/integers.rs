//! Products of machine integers, which never wrap in silence.

use crate::machine::{from_i128, overflow, to_i128};
use crate::number::Number;

/// Whether a sum in the product of two matrices could pass the limits of `T`. O(size).
pub fn may_overflow<T: Number>(left: &[Vec<T>], right: &[Vec<T>]) -> bool {
    let largest = |rows: &[Vec<T>]| rows.iter().flatten().filter_map(to_i128).map(i128::abs).max();
    let (Some(a), Some(b)) = (largest(left), largest(right)) else { return false };
    from_i128::<T>(a.saturating_mul(b).saturating_mul(right.len() as i128)).is_none()
}

/// The sum of the products of `pairs`. Panics if `T` is an integer that does not hold it.
#[track_caller]
pub fn dot<'a, T: Number>(pairs: impl Iterator<Item = (&'a T, &'a T)>) -> T {
    if to_i128(&T::zero()).is_none() {
        return pairs.fold(T::zero(), |sum, (a, b)| sum + a.clone() * b.clone());
    }
    let mut products = pairs.map(|(a, b)| to_i128(a)?.checked_mul(to_i128(b)?));
    let sum = products.try_fold(0i128, |sum, product| sum.checked_add(product?));
    let Some(sum) = sum.and_then(from_i128) else { overflow::<T>("an entry of the product") };
    sum
}
