//! Transforms and convolutions of values that are indexed by subsets, as bit masks.
//!
//! For n bits a transform or a convolution is O(n 2ⁿ), except that `subset_convolution` is
//! O(n² 2ⁿ). Each panics unless its lengths are one power of two.
//!
//! ```
//! use algo::bitwise::{subset_sums, xor_convolution};
//!
//! let mut sums = [1, 20, 300, 4000];
//! subset_sums(&mut sums);
//! assert_eq!(sums, [1, 21, 301, 4321]);
//! assert_eq!(xor_convolution(&[1i64, 2], &[30, 400]), [830, 460]);
//! ```

use crate::machine::{from_i128, overflow, to_i128};
use crate::number::Number;
use std::ops::{Add, Sub};

/// Replaces each value with the sum over its subsets: the zeta transform.
#[track_caller]
pub fn subset_sums<T: Copy + Add<Output = T>>(values: &mut [T]) {
    across_each_bit(values, 1, |without, with| (without, with + without));
}

/// Undoes [`subset_sums`]: the Möbius transform.
#[track_caller]
pub fn undo_subset_sums<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    across_each_bit(values, 1, |without, with| (without, with - without));
}

/// Replaces each value with the sum over its supersets.
#[track_caller]
pub fn superset_sums<T: Copy + Add<Output = T>>(values: &mut [T]) {
    across_each_bit(values, 1, |without, with| (without + with, with));
}

/// Undoes [`superset_sums`].
#[track_caller]
pub fn undo_superset_sums<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    across_each_bit(values, 1, |without, with| (without - with, with));
}

/// The Walsh–Hadamard transform, for a signed `T`. Done twice, it multiplies by the length.
#[track_caller]
pub fn walsh_hadamard<T: Copy + Add<Output = T> + Sub<Output = T>>(values: &mut [T]) {
    across_each_bit(values, 1, |without, with| (without + with, without - with));
}

/// At `k`, the sum of `a[i] * b[j]` where `i | j == k`.
#[track_caller]
pub fn or_convolution<T: Number + Copy>(a: &[T], b: &[T]) -> Vec<T> {
    convolution(a, b, subset_sums, undo_subset_sums)
}

/// At `k`, the sum of `a[i] * b[j]` where `i & j == k`.
#[track_caller]
pub fn and_convolution<T: Number + Copy>(a: &[T], b: &[T]) -> Vec<T> {
    convolution(a, b, superset_sums, undo_superset_sums)
}

/// At `k`, the sum of `a[i] * b[j]` where `i ^ j == k`. A modulus must be odd. An integer of
/// at most 64 bits must hold the results, or else this panics. An `i128` needs room for the length
/// times each.
#[track_caller]
pub fn xor_convolution<T: Number + Copy>(a: &[T], b: &[T]) -> Vec<T> {
    // An integer needs room for the length times a result, and for negative values.
    if let Some(largest) = largest_transformed(a, b) {
        if from_i128::<T>(-largest - 1).is_none() {
            let Some(sums) = wide_xor_convolution(a, b, largest) else { overflow::<T>("a sum") };
            return sums;
        }
    }
    let scaled = convolution(a, b, walsh_hadamard, walsh_hadamard).into_iter();
    let len = T::from_int(a.len() as i64);
    // A modular integer is slow to divide, and a plain one has no reciprocal.
    match T::one() / len {
        reciprocal if reciprocal == T::zero() => scaled.map(|value| value / len).collect(),
        reciprocal => scaled.map(|value| value * reciprocal).collect(),
    }
}

/// For integers, a limit to the size of every value on the way to their XOR convolution.
fn largest_transformed<T: Number>(a: &[T], b: &[T]) -> Option<i128> {
    let total: i128 = a.iter().map(|value| to_i128(value).map(i128::abs)).sum::<Option<_>>()?;
    let largest = b.iter().filter_map(to_i128).map(i128::abs).max()?;
    Some(total.max(1).saturating_mul(largest.max(1)).saturating_mul(a.len() as i128))
}

/// The XOR convolution of integers, worked out in `i128`; `None` if it does not fit.
#[track_caller]
fn wide_xor_convolution<T: Number>(a: &[T], b: &[T], largest: i128) -> Option<Vec<T>> {
    if largest == i128::MAX {
        return None;
    }
    let [a, b] = [a, b].map(|values| Vec::from_iter(values.iter().filter_map(to_i128)));
    let (scaled, bits) = (convolution(&a, &b, walsh_hadamard, walsh_hadamard), a.len().ilog2());
    scaled.into_iter().map(|value| from_i128(value >> bits)).collect()
}

/// At `k`, the sum of `a[i] * b[j]` where `i | j == k` and `i & j == 0`. It takes O(n 2ⁿ) memory.
#[track_caller]
pub fn subset_convolution<T: Number + Copy>(a: &[T], b: &[T]) -> Vec<T> {
    assert_eq!(a.len(), b.len(), "the lengths differ");
    // Each mask gets a row with a column for each size of set. Two sets are disjoint if their sizes
    // add up to that of their union.
    let (width, zero) = (a.len().max(1).ilog2() as usize + 1, T::zero());
    let size = |mask: usize| mask.count_ones() as usize;
    let [mut a, b] = [a, b].map(|values| {
        let mut rows = vec![zero; values.len() * width];
        (0..values.len()).for_each(|mask| rows[mask * width + size(mask)] = values[mask]);
        across_each_bit(&mut rows, width, |without, with| (without, with + without));
        rows
    });
    for (mask, (a, b)) in a.chunks_mut(width).zip(b.chunks(width)).enumerate() {
        // Columns past the mask's size are zero.
        let size = size(mask);
        for total in (0..width.min(2 * size + 1)).rev() {
            let lefts = total.saturating_sub(size)..total.min(size) + 1;
            a[total] = lefts.fold(zero, |sum, left| sum + a[left] * b[total - left]);
        }
    }
    across_each_bit(&mut a, width, |without, with| (without, with - without));
    a.chunks(width).enumerate().map(|(mask, row)| row[size(mask)]).collect()
}

#[track_caller]
fn convolution<T: Number + Copy>(
    a: &[T],
    b: &[T],
    transform: fn(&mut [T]),
    undo: fn(&mut [T]),
) -> Vec<T> {
    assert_eq!(a.len(), b.len(), "the lengths differ");
    let (mut a, mut b) = (a.to_vec(), b.to_vec());
    transform(&mut a);
    transform(&mut b);
    a.iter_mut().zip(b).for_each(|(a, b)| *a = *a * b);
    undo(&mut a);
    a
}

/// Applies `step` to each two masks that differ in one bit, where a mask has `width` values.
#[track_caller]
fn across_each_bit<T: Copy>(values: &mut [T], width: usize, step: impl Fn(T, T) -> (T, T) + Copy) {
    let masks = values.len() / width;
    assert!(masks.is_power_of_two(), "the length {masks} is not a power of two");
    let mut bits = 0..masks.ilog2();
    if masks > 256 {
        // Each half is finished while it is in the cache.
        values.chunks_mut(masks / 2 * width).for_each(|half| across_each_bit(half, width, step));
        bits.start = bits.end - 1;
    }
    for bit in bits {
        for block in values.chunks_exact_mut((2 * width) << bit) {
            let (lower, upper) = block.split_at_mut(width << bit);
            for (without, with) in lower.iter_mut().zip(upper) {
                (*without, *with) = step(*without, *with);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{grid::cells, number::Fraction, random::Random};

    #[test]
    fn convolutions_match_every_pair() {
        let mut random = Random::new(1);
        for len in [1, 2, 4, 8, 16, 32, 512] {
            let [a, b] = [(); 2].map(|_| random.vec(len, -99i64..99));
            let by = |place: fn(usize, usize) -> Option<usize>| {
                let mut sums = vec![0; len];
                for (i, j) in cells((len, len)) {
                    place(i, j).into_iter().for_each(|k| sums[k] += a[i] * b[j]);
                }
                sums
            };
            assert_eq!(or_convolution(&a, &b), by(|i, j| Some(i | j)));
            assert_eq!(and_convolution(&a, &b), by(|i, j| Some(i & j)));
            assert_eq!(xor_convolution(&a, &b), by(|i, j| Some(i ^ j)));
            assert_eq!(subset_convolution(&a, &b), by(|i, j| (i & j == 0).then_some(i | j)));
            let exact = |values: &[i64]| Vec::from_iter(values.iter().map(|&x| Fraction::from(x)));
            assert_eq!(xor_convolution(&exact(&a), &exact(&b)), exact(&xor_convolution(&a, &b)));
        }
    }

    #[test]
    fn counts_never_go_below_zero_on_the_way() {
        let ways = subset_convolution(&[1u32; 64], &[1; 64]);
        assert!((0..64usize).all(|mask| ways[mask] == 1 << mask.count_ones()));
    }

    #[test]
    fn only_the_results_of_xor_have_to_fit() {
        assert_eq!(xor_convolution(&[1 << 29; 16], &[1 << 29; 16]), [1i64 << 62; 16]);
        assert_eq!(xor_convolution(&[1u8, 2], &[3, 100]), [203, 106]);
        assert_eq!(xor_convolution(&[1i128, 2], &[3, -100]), [-197, -94]);
    }

    #[test]
    #[should_panic(expected = "does not fit in i64")]
    fn a_result_of_xor_never_wraps() {
        xor_convolution(&[1i64 << 60; 16], &[1 << 60; 16]);
    }
}
