//! Mo's algorithm: answering ranges offline, by moving the ends of one window from each to the
//! next.
//!
//! ```
//! use algo::mo::{mo, MoStep};
//!
//! let (colors, ranges) = ([1, 0, 1, 2], [0..3, 2..4, 0..4]);
//! let (mut copies, mut different, mut answers) = ([0; 3], 0, [0; 3]);
//! mo(&ranges, |step| match step {
//!     MoStep::AddLeft(at) | MoStep::AddRight(at) => {
//!         different += usize::from(copies[colors[at]] == 0);
//!         copies[colors[at]] += 1;
//!     }
//!     MoStep::RemoveLeft(at) | MoStep::RemoveRight(at) => {
//!         copies[colors[at]] -= 1;
//!         different -= usize::from(copies[colors[at]] == 0);
//!     }
//!     MoStep::Answer(query) => answers[query] = different,
//! });
//! assert_eq!(answers, [2, 2, 3]);
//! ```

use std::ops::Range;

/// What happens next to the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoStep {
    /// This position joins at the left.
    AddLeft(usize),
    /// This position joins at the right.
    AddRight(usize),
    /// This position, the leftmost, leaves.
    RemoveLeft(usize),
    /// This position, the rightmost, leaves.
    RemoveRight(usize),
    /// The window is now the range with this number.
    Answer(usize),
}

/// The numbers of q ranges within `0..n`, in an order in which their ends move O(n √q) in all.
/// O(q log q).
pub fn mo_order(ranges: &[Range<usize>]) -> Vec<usize> {
    let n = ranges.iter().map(|range| range.end).max().unwrap_or(0);
    // The width that moves least for ranges drawn at random.
    let width = (n as f64 * (1.5 / ranges.len() as f64).sqrt()).max(1.0) as usize;
    let mut order = Vec::from_iter(0..ranges.len());
    order.sort_by_cached_key(|&query| {
        let (block, end) = (ranges[query].start / width, ranges[query].end);
        (block, if block % 2 == 0 { end } else { n - end })
    });
    order
}

/// Takes a window, empty at first, through `ranges` in [`mo_order`]. O(n √q) steps. Panics if a
/// range runs backwards.
#[track_caller]
pub fn mo(ranges: &[Range<usize>], mut step: impl FnMut(MoStep)) {
    let mut window = 0..0;
    for query in mo_order(ranges) {
        let Range { start, end } = ranges[query];
        assert!(start <= end, "the range {start}..{end} runs backwards");
        (start..window.start).rev().for_each(|at| step(MoStep::AddLeft(at)));
        (window.end..end).for_each(|at| step(MoStep::AddRight(at)));
        (window.start..start).for_each(|at| step(MoStep::RemoveLeft(at)));
        (end..window.end).rev().for_each(|at| step(MoStep::RemoveRight(at)));
        window = start..end;
        step(MoStep::Answer(query));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::VecDeque;

    #[test]
    fn the_window_is_each_range_once_and_moves_little() {
        let mut random = crate::random::Random::new(1);
        for (n, count) in [(0, 0), (0, 3), (5, 40), (40, 5), (400, 900)] {
            let range = |_| {
                let [a, b] = [(); 2].map(|_| random.range(0..=n));
                a.min(b)..a.max(b)
            };
            let ranges: Vec<_> = (0..count).map(range).collect();
            let (mut window, mut answers, mut steps) = (VecDeque::new(), vec![0; count], 0);
            mo(&ranges, |step| {
                steps += 1;
                match step {
                    MoStep::AddLeft(at) => window.push_front(at),
                    MoStep::AddRight(at) => window.push_back(at),
                    MoStep::RemoveLeft(at) => assert_eq!(window.pop_front(), Some(at)),
                    MoStep::RemoveRight(at) => assert_eq!(window.pop_back(), Some(at)),
                    MoStep::Answer(query) => {
                        answers[query] +=
                            usize::from(window.iter().copied().eq(ranges[query].clone()));
                    }
                }
            });
            assert_eq!(answers, vec![1; count]);
            assert!(steps <= count + 2 * n * (count as f64).sqrt() as usize);
        }
    }
}
