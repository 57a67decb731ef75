//! The k-th least value in a range, and counts of values in it, over values that do not change.
//!
//! ```
//! let values = algo::wavelet::WaveletMatrix::new(&[50, -7, 30, 50, 10]);
//! assert_eq!(values.nth(2.., 1), Some(&30)); // of 10, 30, 50
//! assert_eq!((values.rank(..4, &50), values.count(1.., 10..=50)), (2, 3));
//! ```

use crate::integer::positions;
use std::ops::{Bound, Range, RangeBounds};

/// For σ different values, a query is O(log σ). Ranges of positions panic where slicing would.
#[derive(Clone, Debug)]
pub struct WaveletMatrix<T> {
    /// The different values in order. The rows hold the bits of their ranks.
    values: Vec<T>,
    /// Highest bit first. From one row to the next, the positions with a 0 move in front of the
    /// others.
    rows: Vec<Row>,
    len: usize,
}

#[derive(Clone, Debug)]
struct Row {
    /// Each 32 bits, with the number of ones before them.
    words: Vec<(u32, u32)>,
    zeros: usize,
}

impl Row {
    /// Where the zeros and the ones of `range` are in the next row.
    fn split(&self, range: Range<usize>) -> [Range<usize>; 2] {
        let [start, end] = [range.start, range.end].map(|place| {
            let (bits, before) = self.words[place / 32];
            (before + (bits & ((1 << (place % 32)) - 1)).count_ones()) as usize
        });
        [range.start - start..range.end - end, self.zeros + start..self.zeros + end]
    }
}

impl<T: Ord + Clone> WaveletMatrix<T> {
    /// O(n log n).
    pub fn new(sequence: &[T]) -> Self {
        let mut sorted: Vec<_> = sequence.iter().cloned().zip(0u32..).collect();
        sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let (mut values, mut ranks) = (Vec::new(), vec![0; sequence.len()]);
        for (value, place) in sorted {
            if values.last() != Some(&value) {
                values.push(value);
            }
            ranks[place as usize] = values.len() as u32 - 1;
        }
        let row = |bit| {
            let mut words = vec![(0, 0); ranks.len() / 32 + 1];
            let (mut zeros, mut ones) = (0, vec![0; ranks.len()]);
            // Each rank is written to both sides, since a branch would be guessed wrong.
            for place in 0..ranks.len() {
                let rank: u32 = ranks[place];
                words[place / 32].0 |= (rank >> bit & 1) << (place % 32);
                (ones[place - zeros], ranks[zeros]) = (rank, rank);
                zeros += (!rank >> bit & 1) as usize;
            }
            ranks[zeros..].copy_from_slice(&ones[..sequence.len() - zeros]);
            for word in 1..words.len() {
                words[word].1 = words[word - 1].1 + u32::count_ones(words[word - 1].0);
            }
            Row { words, zeros }
        };
        let rows = (0..usize::BITS - values.len().leading_zeros()).rev().map(row).collect();
        Self { values, rows, len: sequence.len() }
    }

    /// The value that would be at `k` if `range` were sorted, counting from 0; `None` past its end.
    #[track_caller]
    pub fn nth(&self, range: impl RangeBounds<usize>, mut k: usize) -> Option<&T> {
        let (mut range, mut rank) = (positions(range, self.len), 0);
        if k >= range.len() {
            return None;
        }
        for row in &self.rows {
            let halves = row.split(range);
            let bit = usize::from(k >= halves[0].len());
            (k, rank) = (k - bit * halves[0].len(), 2 * rank + bit);
            range = halves[bit].clone();
        }
        Some(&self.values[rank])
    }

    /// How many values in `range` are below `value`.
    #[track_caller]
    pub fn rank(&self, range: impl RangeBounds<usize>, value: &T) -> usize {
        self.count(range, ..value)
    }

    /// How many values in `range` lie within `values`.
    #[track_caller]
    pub fn count(&self, range: impl RangeBounds<usize>, values: impl RangeBounds<T>) -> usize {
        let range = positions(range, self.len);
        let first = match values.start_bound() {
            Bound::Included(least) => self.values.partition_point(|value| value < least),
            Bound::Excluded(below) => self.values.partition_point(|value| value <= below),
            Bound::Unbounded => 0,
        };
        let end = first + self.values[first..].partition_point(|value| values.contains(value));
        self.below(range.clone(), end) - self.below(range, first)
    }

    fn below(&self, mut range: Range<usize>, rank: usize) -> usize {
        let mut count = 0;
        // The rows past the rank's last 1 add nothing.
        for (row, bit) in
            self.rows.iter().zip((rank.trailing_zeros()..self.rows.len() as u32).rev())
        {
            let (halves, bit) = (row.split(range), rank >> bit & 1);
            count += bit * halves[0].len();
            range = halves[bit].clone();
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Bound;

    #[test]
    fn matches_sorting_the_range() {
        let mut random = crate::random::Random::new(1);
        for len in 0..100 {
            let spread = random.pick(&[1, 4, 60]);
            let values = random.vec(len, -spread..spread);
            let matrix = super::WaveletMatrix::new(&values);
            for _ in 0..20 {
                let start = random.range(0..=len);
                let range = start..random.range(start..=len);
                let mut sorted = values[range.clone()].to_vec();
                sorted.sort();
                let (k, [low, high]) =
                    (random.range(0..=range.len()), [(); 2].map(|_| random.range(-9..9)));
                assert_eq!(matrix.nth(range.clone(), k), sorted.get(k));
                assert_eq!(matrix.rank(range.clone(), &low), sorted.partition_point(|&x| x < low));
                let within = sorted.iter().filter(|&&x| low < x && x <= high).count();
                assert_eq!(matrix.count(range.clone(), low + 1..=high), within);
                assert_eq!(
                    matrix.count(range, (Bound::Excluded(low), Bound::Included(high))),
                    within
                );
            }
        }
    }
}
