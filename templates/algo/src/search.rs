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
use std::iter::successors;
use std::ops::{Bound, RangeBounds};

/// The least integer in `range` that passes `test`, which must be false and then true.
/// ⌈log₂(len + 1)⌉ tests, none outside the range; safe at the limits of the type.
///
/// An open end stands for the type's limit. But an integer of no stated type is an `i32`, so with
/// that type it panics if the answer may lie past an open end.
#[track_caller]
pub fn first_true<T: Integer>(
    range: impl RangeBounds<T>,
    test: impl FnMut(T) -> bool,
) -> Option<T> {
    let (_, found, last) = boundary(range, test);
    (found <= last).then(|| T::from_i128(found))
}

/// The greatest integer in `range` that passes `test`, which must be true and then false.
/// It costs what [`first_true`] does, and treats an open end alike.
#[track_caller]
pub fn last_true<T: Integer>(
    range: impl RangeBounds<T>,
    mut test: impl FnMut(T) -> bool,
) -> Option<T> {
    let (first, failed, _) = boundary(range, |x| !test(x));
    (failed > first).then(|| T::from_i128(failed - 1))
}

/// The first integer of `range`, the place where `test` turns true, and the last integer.
#[track_caller]
fn boundary<T: Integer>(
    range: impl RangeBounds<T>,
    mut test: impl FnMut(T) -> bool,
) -> (i128, i128, i128) {
    let open_below = matches!(range.start_bound(), Bound::Unbounded);
    let open_above = matches!(range.end_bound(), Bound::Unbounded);
    let (first, last) = ends(range);
    let found = partition(first, last, |x| test(T::from_i128(x)));
    let ran_out = (open_below && found == first) || (open_above && found > last);
    assert!(
        !(ran_out && T::LIMITS == <i32 as Integer>::LIMITS),
        "the search reached the limit of i32: state a wider type, as in `0i64..`, or give both ends"
    );
    (first, found, last)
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
/// none does. At most 64 tests give the last bit, however wide the range. Panics unless
/// `low <= high`.
#[track_caller]
pub fn bisect(low: f64, high: f64, mut test: impl FnMut(f64) -> bool) -> f64 {
    assert!(low <= high, "no float lies in {low:?}..={high:?}");
    // With the sign applied to the other bits, integers are in the same order as their floats.
    let rank = |x: f64| x.abs().to_bits() as i128 * x.signum() as i128;
    let float = |rank: i128| f64::from_bits(rank.unsigned_abs() as u64).copysign(rank as f64);
    float(partition(rank(low), rank(high) - 1, |rank| test(float(rank))))
}

/// Where `cost` is least in `low..=high`, if it falls strictly and then rises. The range is
/// narrowed to the last bit, but a smooth minimum is flat, so expect 8 digits of the place and 16
/// of the cost.
///
/// About 80 calls, and 5 more for each power of ten by which the range is wider than the answer is
/// large; about 200 for an answer of zero. Panics if an end is NaN, or if every cost that it meets
/// is infinitely high or NaN.
#[track_caller]
pub fn minimize(low: f64, high: f64, mut cost: impl FnMut(f64) -> f64) -> f64 {
    // Golden sections let each round reuse one of the two probes.
    const SHORT: f64 = 0.381_966_011_250_105_1;
    assert!(!low.is_nan() && !high.is_nan(), "no float lies in {low:?}..={high:?}");
    let [mut low, mut high] = [low.min(high), low.max(high)].map(|x| x.clamp(f64::MIN, f64::MAX));
    // The ends are halved, since their difference may overflow.
    let section = |near: f64, far: f64| near + (far / 2.0 - near / 2.0) * (2.0 * SHORT);
    // A cost that overflows may be NaN, which `min` turns into infinity.
    let mut probe = |x: f64| (x, cost(x).min(f64::INFINITY));
    let origin = probe(0f64.clamp(low, high));
    let mut best = probe(section(low, high));
    let mut may_be_zero = true;
    loop {
        let x = section(best.0, if high - best.0 > best.0 - low { high } else { low });
        if x == best.0 || x <= low || x >= high {
            break;
        }
        let (left, right) = if x < best.0 { (probe(x), best) } else { (best, probe(x)) };
        // Far out, costs overflow or level off. A lower one near zero then shows the way.
        let is_past = left.1 == right.1 && origin.1 < left.1 && origin.0 < left.0;
        if left.1 < right.1 || is_past {
            (best, high) = (left, right.0);
        } else {
            (low, best) = (left.0, right);
        }
        // Floats crowd around zero, and 1500 more rounds would reach it. It is quicker to see that
        // no order of magnitude on the way costs less.
        if may_be_zero && low <= 0.0 && 0.0 <= high && high - low < 1e-20 {
            let scales = |end| successors(Some(end), |x| Some(x * 1e-8)).take_while(|&x| x != 0.0);
            if scales(low).chain(scales(high)).all(|x| probe(x).1 >= origin.1) {
                break;
            }
            may_be_zero = false;
        }
    }
    let (place, least) = if origin.1 <= best.1 { origin } else { best };
    assert!(least < f64::INFINITY, "`minimize` met no finite cost: narrow the range");
    place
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

    #[test]
    fn an_open_range_of_untyped_integers_never_cuts_the_answer_short() {
        const FAR: i64 = 5_000_000_000;
        let searches: [fn(); 4] = [
            || _ = last_true(0.., |x| x as i64 <= FAR),
            || _ = first_true(0.., |x| x as i64 >= FAR),
            || _ = last_true(..0, |x| x as i64 <= -FAR),
            || _ = first_true(..=0, |x| x as i64 >= -FAR),
        ];
        assert!(searches.into_iter().all(|search| std::panic::catch_unwind(search).is_err()));
        assert_eq!(last_true(0.., |x: i64| x <= FAR), Some(FAR));
        assert_eq!([first_true(0.., |x| x >= 7), last_true(.., |x| x <= 7)], [Some(7); 2]);
        assert_eq!([last_true(0.., |_| false), first_true(..0, |_| false)], [None; 2]);
        assert_eq!(last_true(0..=i32::MAX, |_| true), Some(i32::MAX));
        assert_eq!([first_true(..5u64, |_| true), first_true(0u64.., |_| false)], [Some(0), None]);
    }

    #[test]
    fn a_minimum_is_found_however_wide_the_range() {
        for end in [1e9, 1e18, 1e300, f64::MAX, f64::INFINITY] {
            for point in [3.0, -3.0, 0.0, 1e-30, -1e-300, 123_456.789] {
                assert_eq!(minimize(-end, end, |x| (x - point).abs()), point, "{end}");
            }
            assert_eq!(minimize(0.0, end, |x| (x - 3.0).abs()), 3.0);
        }
        assert_eq!([minimize(2.0, 2.0, |x| x), minimize(2.0, 5.0, |x| x)], [2.0; 2]);
    }

    #[test]
    fn costs_may_overflow_or_level_off_far_from_the_minimum() {
        let costs: [fn(f64) -> f64; 4] =
            [|x| x * x, |x| x * x * x * x - x * x * x * x / 2.0, f64::cosh, |x| -(-x * x).exp()];
        for (cost, point) in costs.into_iter().flat_map(|cost| [(cost, 3.0), (cost, -3.0)]) {
            let found = minimize(f64::MIN, f64::MAX, |x| cost(x - point));
            assert!((found - point).abs() < 1e-7, "{found}");
        }
    }

    #[test]
    fn an_ordinary_minimum_takes_few_calls() {
        for (low, point, most) in [(-1e9, 3.0, 130), (-1e9, 0.0, 230), (0.0, 0.0, 190)] {
            let mut calls = 0;
            minimize(low, 1e9, |x| {
                calls += 1;
                (x - point).abs()
            });
            assert!(calls <= most, "{calls}");
        }
    }

    #[test]
    fn floats_with_no_answer_panic() {
        let searches: [fn() -> f64; 4] = [
            || bisect(f64::NAN, 1.0, |_| true),
            || bisect(2.0, 1.0, |_| true),
            || minimize(0.0, f64::NAN, |x| x),
            || minimize(f64::MIN, f64::MAX, |x| (x - 1e200) * (x - 1e200)),
        ];
        assert!(searches.into_iter().all(|search| std::panic::catch_unwind(search).is_err()));
    }
}
