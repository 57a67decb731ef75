//! A stable sort for short lists, whose code is compiled once.
//!
//! `slice::sort_by` is compiled anew for every closure, and dozens of copies slow the first build.
//! This sorts positions instead. That is slower, so a hot loop keeps to std's.

use std::cmp::Ordering;

pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (a, b) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])) {
        items.swap(a, b);
    }
}

pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// The swaps that sort `count` items, which are compared by where they stand before any swap.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sorted = Vec::from_iter(0..count);
    sorted.sort_by(|&a, &b| compare(a, b));
    let mut swaps: Vec<(usize, usize)> = Vec::with_capacity(count);
    for (place, mut source) in sorted.into_iter().enumerate() {
        // An item that stood before `place` has been swapped away since.
        while source < place {
            source = swaps[source].1;
        }
        swaps.push((place, source));
    }
    swaps
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_agrees_with_std(mut items in prop::collection::vec((0..5u8, any::<u8>()), 0..40)) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut items, |item| item.0);
            prop_assert_eq!(items, expected);
        }
    }
}
