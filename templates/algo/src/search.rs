//! Binary and ternary search on the answer.
//!
//! ```
//! use algo::search::{bisect, first_true, last_true};
//!
//! assert_eq!(first_true(0..100, |x| x * x >= 50), Some(8));
//! assert_eq!(last_true(0u64..1 << 32, |x| x * x <= 50), Some(7));
//! assert!((bisect(0.0, 2.0, |x| x * x >= 2.0) - 2f64.sqrt()).abs() < 1e-15);
//! ```

use crate::integer::{ends, Integer};
use std::ops::RangeBounds;

/// The least integer in `range` that passes `test`, which must be false and then true.
/// ⌈log₂(len + 1)⌉ tests, none outside the range; safe at the limits of the type.
pub fn first_true<T: Integer>(
    range: impl RangeBounds<T>,
    mut test: impl FnMut(T) -> bool,
) -> Option<T> {
    let (first, last) = ends(range);
    let found = partition(first, last, |x| test(T::from_i128(x)));
    (found <= last).then(|| T::from_i128(found))
}

/// The greatest integer in `range` that passes `test`, which must be true and then false.
/// It costs what [`first_true`] does.
pub fn last_true<T: Integer>(
    range: impl RangeBounds<T>,
    mut test: impl FnMut(T) -> bool,
) -> Option<T> {
    let (first, last) = ends(range);
    let found = partition(first, last, |x| !test(T::from_i128(x))) - 1;
    (found >= first).then(|| T::from_i128(found))
}

fn partition(mut first: i128, mut last: i128, mut test: impl FnMut(i128) -> bool) -> i128 {
    while first <= last {
        let middle = first + (last - first) / 2;
        if test(middle) {
            last = middle - 1;
        } else {
            first = middle + 1;
        }
    }
    first
}

/// The least float in `low..=high` that passes `test`, which must be false and then true; `high` if
/// none does. At most 64 tests give the last bit, however wide the range.
pub fn bisect(low: f64, high: f64, mut test: impl FnMut(f64) -> bool) -> f64 {
    // With the sign applied to the other bits, integers are in the same order as their floats.
    let rank = |x: f64| x.abs().to_bits() as i128 * x.signum() as i128;
    let float = |rank: i128| f64::from_bits(rank.unsigned_abs() as u64).copysign(rank as f64);
    float(partition(rank(low), rank(high) - 1, |rank| test(float(rank))))
}

/// Where `cost` is least in `low..=high`, if it falls strictly and then rises. 102 calls narrow the
/// range by 1e20, but a smooth minimum is flat, so expect 8 digits of the place and 16 of the cost.
pub fn minimize(mut low: f64, mut high: f64, mut cost: impl FnMut(f64) -> f64) -> f64 {
    // Golden sections let each round reuse one of the two probes.
    const SHORT: f64 = 0.381_966_011_250_105_1;
    // Each end is scaled by itself, since their difference may overflow.
    let mut probe = |near: f64, far: f64| {
        let x = near + (far * SHORT - near * SHORT);
        (x, cost(x))
    };
    let mut left = probe(low, high);
    let mut right = probe(high, low);
    for _ in 0..100 {
        if left.1 < right.1 {
            (high, right) = (right.0, left);
            left = probe(right.0, low);
        } else {
            (low, left) = (left.0, right);
            right = probe(left.0, high);
        }
    }
    left.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn integers_match_a_scan() {
        let mut random = Random::new(1);
        for _ in 0..3000 {
            let [a, b, edge] = [(); 3].map(|_| random.range::<i8>(..));
            assert_eq!(first_true(a..b, |x| x >= edge), (a..b).find(|&x| x >= edge));
            assert_eq!(last_true(a..=b, |x| x < edge), (a..=b).rfind(|&x| x < edge));
        }
        assert_eq!(first_true(.., |x| x == u64::MAX), Some(u64::MAX));
        assert_eq!(last_true(.., |x| x == i64::MIN), Some(i64::MIN));
    }

    #[test]
    fn floats_find_a_planted_point() {
        let mut random = Random::new(2);
        for _ in 0..1000 {
            let point = (random.float() - 0.5) * 10f64.powi(random.range(-9..9));
            assert_eq!(bisect(-1e300, f64::INFINITY, |x| x >= point), point);
            let found = minimize(-1e9, 1e9, |x| (x - point).abs());
            assert!((found - point).abs() < 1e-10 * point.abs().max(1.0), "{found} {point}");
        }
        assert_eq!([bisect(1.0, 2.0, |_| true), bisect(1.0, 2.0, |_| false)], [1.0, 2.0]);
    }

    #[test]
    fn the_width_of_a_range_need_not_fit() {
        let found = minimize(f64::MIN, f64::MAX, |x| (x - 1e300).abs());
        assert!((found / 1e300 - 1.0).abs() < 1e-9, "{found}");
    }
}
