//! A sorted set that keeps duplicates.
//!
//! ```
//! use algo::multiset::MultiSet;
//!
//! let mut tickets = MultiSet::from_iter([5, 3, 5, 8]);
//! assert_eq!(tickets.range(..=7).next_back(), Some(&5)); // the greatest up to 7
//! tickets.remove(&5);
//! assert_eq!((tickets.count(&5), tickets.len()), (1, 3));
//! ```

use std::collections::BTreeMap;
use std::ops::RangeBounds;

/// Values in order, each with a count. Operations are O(log n) unless they say otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MultiSet<T> {
    counts: BTreeMap<T, usize>,
    len: usize,
}

impl<T: Ord> MultiSet<T> {
    /// An empty multiset. O(1).
    pub fn new() -> Self {
        Self { counts: BTreeMap::new(), len: 0 }
    }

    /// The number of values, duplicates included. O(1).
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no values. O(1).
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The number of different values. O(1).
    pub fn distinct_len(&self) -> usize {
        self.counts.len()
    }

    /// The number of copies of `value`.
    pub fn count(&self, value: &T) -> usize {
        self.counts.get(value).copied().unwrap_or(0)
    }

    /// Whether there is a copy of `value`.
    pub fn contains(&self, value: &T) -> bool {
        self.counts.contains_key(value)
    }

    /// Adds one copy.
    pub fn insert(&mut self, value: T) {
        *self.counts.entry(value).or_insert(0) += 1;
        self.len += 1;
    }

    /// Takes out one copy, and says whether there was one.
    pub fn remove(&mut self, value: &T) -> bool {
        let Some(count) = self.counts.get_mut(value) else { return false };
        *count -= 1;
        self.len -= 1;
        if *count == 0 {
            self.counts.remove(value);
        }
        true
    }

    /// The least value.
    pub fn first(&self) -> Option<&T> {
        self.counts.keys().next()
    }

    /// The greatest value.
    pub fn last(&self) -> Option<&T> {
        self.counts.keys().next_back()
    }

    /// The values within `range` in order, duplicates included. O(log n), then O(1) for each.
    /// Panics if the range runs backwards.
    pub fn range(&self, range: impl RangeBounds<T>) -> impl DoubleEndedIterator<Item = &T> {
        self.counts.range(range).flat_map(|(value, &count)| (0..count).map(move |_| value))
    }

    /// All the values in order, duplicates included. O(n).
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.range(..)
    }
}

impl<T: Ord + Clone> MultiSet<T> {
    /// Takes out one copy of the least value.
    pub fn pop_first(&mut self) -> Option<T> {
        self.first().cloned().filter(|value| self.remove(value))
    }

    /// Takes out one copy of the greatest value.
    pub fn pop_last(&mut self) -> Option<T> {
        self.last().cloned().filter(|value| self.remove(value))
    }
}

impl<T: Ord> Default for MultiSet<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord> FromIterator<T> for MultiSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort();
        let (len, mut counts) = (values.len(), Vec::new());
        for value in values {
            match counts.last_mut() {
                Some((last, count)) if *last == value => *count += 1,
                _ => counts.push((value, 1)),
            }
        }
        Self { counts: BTreeMap::from_iter(counts), len }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn matches_a_sorted_vector() {
        let mut random = crate::random::Random::new(1);
        let (mut set, mut sorted) = (super::MultiSet::new(), Vec::new());
        for _ in 0..3000 {
            let value = random.range(0..6);
            match random.range(0..6) {
                0 => assert_eq!(set.pop_last(), sorted.pop()),
                1 => assert_eq!(set.pop_first(), (!sorted.is_empty()).then(|| sorted.remove(0))),
                2 => {
                    let removed = sorted.binary_search(&value).map(|place| sorted.remove(place));
                    assert_eq!(set.remove(&value), removed.is_ok());
                }
                _ => {
                    set.insert(value);
                    sorted.insert(sorted.partition_point(|&x| x < value), value);
                }
            }
            assert!(set.len() == sorted.len() && set.iter().eq(&sorted));
            assert!(set.range(value..).eq(sorted.iter().filter(|&&x| x >= value)));
            assert_eq!(set.count(&value), sorted.iter().filter(|&&x| x == value).count());
            assert_eq!(set.distinct_len(), (0..6).filter(|x| sorted.contains(x)).count());
            assert_eq!(set.contains(&value), sorted.contains(&value));
            assert_eq!(set, sorted.iter().rev().copied().collect());
        }
    }
}
