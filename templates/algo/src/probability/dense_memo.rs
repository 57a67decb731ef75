//! Memoised recursion over keys that index an array.

use crate::integer::Integer;
use std::convert::identity;

/// What indexes the table of [`memoize_dense`]: an integer from 0, a `bool`, or a tuple of up to
/// six.
pub trait DenseKey: Copy {
    /// How many keys there are up to this one in each part.
    fn key_count(self) -> usize;

    /// The place of this key among those up to `largest`. Panics if it is not one of them.
    fn table_place(self, largest: Self) -> usize;
}

impl<T: Integer> DenseKey for T {
    fn key_count(self) -> usize {
        usize::try_from(self.to_i128() + 1).expect(TOO_MANY)
    }

    #[inline]
    fn table_place(self, largest: Self) -> usize {
        let (key, largest) = (self.to_i128(), largest.to_i128());
        if key < 0 || key > largest {
            outside(key, largest);
        }
        key as usize
    }
}

const TOO_MANY: &str = "the largest key is negative, or too large for a table";

#[cold]
fn outside(key: i128, largest: i128) -> ! {
    panic!("the key {key} is not within 0..={largest}")
}

impl DenseKey for bool {
    fn key_count(self) -> usize {
        u8::from(self).key_count()
    }

    #[inline]
    fn table_place(self, largest: Self) -> usize {
        u8::from(self).table_place(largest.into())
    }
}

macro_rules! tuples {
    ($($($T:ident $part:tt)+),*) => {$(
        impl<$($T: DenseKey),+> DenseKey for ($($T),+) {
            fn key_count(self) -> usize {
                1usize $(.checked_mul(self.$part.key_count()).expect(TOO_MANY))+
            }

            #[inline]
            fn table_place(self, largest: Self) -> usize {
                let mut place = 0;
                $(place = place * largest.$part.key_count() + self.$part.table_place(largest.$part);)+
                place
            }
        }
    )*};
}
tuples!(A 0 B 1, A 0 B 1 C 2, A 0 B 1 C 2 D 3, A 0 B 1 C 2 D 3 E 4, A 0 B 1 C 2 D 3 E 4 F 5);

/// Like [`memoize`](super::memoize), for keys whose every part is at most that of `largest`. A call
/// costs an array look-up, and the table takes a value and a byte for every key, used or not.
///
/// ```
/// use algo::probability::memoize_dense;
///
/// let mut routes = memoize_dense((20, 20), |routes, (right, down)| match (right, down) {
///     (0, _) | (_, 0) => 1u64,
///     _ => routes((right - 1, down)) + routes((right, down - 1)),
/// });
/// assert_eq!(routes((20, 20)), 137_846_528_820);
/// ```
pub fn memoize_dense<K: DenseKey, V: Clone + Default>(
    largest: K,
    rule: impl Fn(&mut dyn FnMut(K) -> V, K) -> V,
) -> impl FnMut(K) -> V {
    let len = largest.key_count();
    let mut table = Table { largest, values: vec![V::default(); len], known: vec![false; len] };
    move |key| table.recall(&rule, key)
}

struct Table<K, V> {
    largest: K,
    values: Vec<V>,
    known: Vec<bool>,
}

impl<K: DenseKey, V: Clone> Table<K, V> {
    #[inline(always)]
    fn recall(&mut self, rule: &impl Fn(&mut dyn FnMut(K) -> V, K) -> V, key: K) -> V {
        let place = key.table_place(self.largest);
        if !self.known[place] {
            self.work_out(rule, key, place);
        }
        self.values[place].clone()
    }

    /// Apart from `recall`, so that a known key costs no call.
    #[inline(never)]
    fn work_out(&mut self, rule: &impl Fn(&mut dyn FnMut(K) -> V, K) -> V, key: K, place: usize) {
        // A closure can have an attribute only as an argument.
        let mut recall = identity(
            #[inline(always)]
            |next| self.recall(rule, next),
        );
        self.values[place] = rule(&mut recall, key);
        self.known[place] = true;
    }
}

#[cfg(test)]
mod tests {
    use super::memoize_dense;
    use std::cell::Cell;

    type Key = (usize, i32, bool);

    fn rule(recall: &mut dyn FnMut(Key) -> u64, (a, b, odd): Key) -> u64 {
        let first = if a > 0 { recall((a - 1, b, !odd)) } else { 1 };
        let second = if b > 0 { recall((a, b - 1, odd)) } else { 2 };
        3 * first + second + u64::from(odd)
    }

    fn plain(key: Key) -> u64 {
        rule(&mut plain, key)
    }

    #[test]
    fn matches_plain_recursion_and_works_each_key_out_once() {
        let (mut random, calls) = (crate::random::Random::new(1), Cell::new(0));
        let mut dense = memoize_dense((4, 6, true), |recall, key| {
            calls.set(calls.get() + 1);
            rule(recall, key)
        });
        for _ in 0..300 {
            let key = (random.range(0..=4), random.range(0..=6), random.chance(0.5));
            assert_eq!(dense(key), plain(key));
        }
        assert_eq!(calls.get(), 5 * 7 * 2);
    }

    #[test]
    #[should_panic(expected = "the key 7 is not within 0..=6")]
    fn one_part_never_spills_into_another() {
        memoize_dense((4, 6, true), rule)((0, 7, false));
    }
}
