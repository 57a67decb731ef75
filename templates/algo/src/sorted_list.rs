//! Order statistics: a sorted collection that can be asked for its k-th value, or a value's rank.
//!
//! ```
//! let mut scores = algo::sorted_list::SortedList::from_iter([50, 10, 30]);
//! scores.insert(30);
//! assert_eq!((scores.nth(2), scores.rank(&31), scores.count(&30)), (Some(&30), 3, 2));
//! assert!(scores.remove(&10) && !scores.contains(&10));
//! ```

/// Values in order, duplicates included, in buckets of at most a thousand or so.
///
/// A query is O(log n). A change also shifts part of one bucket, and one change in hundreds splits
/// it and counts the buckets again.
#[derive(Clone, Debug)]
pub struct SortedList<T> {
    /// None is empty.
    buckets: Vec<Vec<T>>,
    /// A Fenwick tree of the buckets' lengths: place i sums the buckets `i & (i + 1)..=i`.
    lengths: Vec<usize>,
}

const BUCKET: usize = if cfg!(test) { 4 } else { 512 };

impl<T: Ord> SortedList<T> {
    /// An empty list.
    pub fn new() -> Self {
        Self { buckets: Vec::new(), lengths: Vec::new() }
    }

    /// The number of values.
    pub fn len(&self) -> usize {
        self.before_bucket(self.buckets.len())
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.buckets.is_empty()
    }

    /// How many values are below `value`.
    pub fn rank(&self, value: &T) -> usize {
        self.partition_point(|other| other < value)
    }

    /// How many values come before the first for which `is_before` is false.
    pub fn partition_point(&self, is_before: impl Fn(&T) -> bool) -> usize {
        let (bucket, place) = self.locate(is_before);
        self.before_bucket(bucket) + place
    }

    /// The number of copies of `value`.
    pub fn count(&self, value: &T) -> usize {
        self.partition_point(|other| other <= value) - self.rank(value)
    }

    /// Whether there is a copy of `value`.
    pub fn contains(&self, value: &T) -> bool {
        self.find(value).is_some()
    }

    /// The value with `rank` others before it; `None` past the end.
    pub fn nth(&self, mut rank: usize) -> Option<&T> {
        let mut bucket = 0;
        for bit in (0..=self.lengths.len().checked_ilog2()?).rev() {
            if let Some(&skipped) = self.lengths.get(bucket + (1 << bit) - 1) {
                if skipped <= rank {
                    (bucket, rank) = (bucket + (1 << bit), rank - skipped);
                }
            }
        }
        self.buckets.get(bucket)?.get(rank)
    }

    /// All the values in order. O(n).
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.buckets.iter().flatten()
    }

    /// Adds one copy.
    pub fn insert(&mut self, value: T) {
        if self.buckets.is_empty() {
            self.buckets.push(vec![value]);
            return self.count_buckets();
        }
        let (bucket, place) = self.locate(|other| *other <= value);
        self.buckets[bucket].insert(place, value);
        self.resize(bucket, 1);
        if self.buckets[bucket].len() == 2 * BUCKET {
            let upper = self.buckets[bucket].split_off(BUCKET);
            self.buckets.insert(bucket + 1, upper);
            self.count_buckets();
        }
    }

    /// Takes out one copy, and says whether there was one.
    pub fn remove(&mut self, value: &T) -> bool {
        let Some((bucket, place)) = self.find(value) else { return false };
        self.buckets[bucket].remove(place);
        self.resize(bucket, -1);
        if self.buckets[bucket].is_empty() {
            self.buckets.remove(bucket);
            self.count_buckets();
        }
        true
    }

    fn find(&self, value: &T) -> Option<(usize, usize)> {
        let (bucket, place) = self.locate(|other| other < value);
        (self.buckets.get(bucket)?.get(place)? == value).then_some((bucket, place))
    }

    /// The bucket and the place of the first value that is not before, or of the very end.
    fn locate(&self, is_before: impl Fn(&T) -> bool) -> (usize, usize) {
        let Some((_, earlier)) = self.buckets.split_last() else { return (0, 0) };
        let bucket = earlier.partition_point(|values| is_before(&values[values.len() - 1]));
        (bucket, self.buckets[bucket].partition_point(is_before))
    }

    fn before_bucket(&self, mut bucket: usize) -> usize {
        let mut total = 0;
        while bucket > 0 {
            total += self.lengths[bucket - 1];
            bucket &= bucket - 1;
        }
        total
    }

    fn resize(&mut self, mut bucket: usize, by: isize) {
        while let Some(length) = self.lengths.get_mut(bucket) {
            *length = length.wrapping_add_signed(by);
            bucket |= bucket + 1;
        }
    }

    fn count_buckets(&mut self) {
        self.lengths = self.buckets.iter().map(Vec::len).collect();
        for place in 0..self.lengths.len() {
            if place | (place + 1) < self.lengths.len() {
                self.lengths[place | (place + 1)] += self.lengths[place];
            }
        }
    }
}

impl<T: Ord> Default for SortedList<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord> FromIterator<T> for SortedList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let (mut list, mut values) = (Self::new(), Vec::from_iter(values));
        values.sort();
        let mut values = values.into_iter();
        while values.len() > 0 {
            list.buckets.push(values.by_ref().take(BUCKET).collect());
        }
        list.count_buckets();
        list
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn matches_a_sorted_vector() {
        let mut random = crate::random::Random::new(1);
        for len in 0..40 {
            let (mut sorted, growth) = (random.vec(len, 0..20), random.float());
            let mut list = super::SortedList::from_iter(sorted.clone());
            sorted.sort();
            for _ in 0..150 {
                let (value, k) = (random.range(0..20), random.range(0..sorted.len() + 2));
                let rank = sorted.partition_point(|&other| other < value);
                assert_eq!((list.rank(&value), list.nth(k)), (rank, sorted.get(k)));
                assert_eq!(list.count(&value), sorted.iter().filter(|&&x| x == value).count());
                assert_eq!(list.contains(&value), sorted.contains(&value));
                if random.chance(growth) {
                    list.insert(value);
                    sorted.insert(rank, value);
                } else {
                    let removed = sorted.contains(&value).then(|| sorted.remove(rank));
                    assert_eq!(list.remove(&value), removed.is_some());
                }
                assert!(list.len() == sorted.len() && list.iter().eq(&sorted));
            }
        }
    }
}
