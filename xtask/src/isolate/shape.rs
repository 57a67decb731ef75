//! Whether an input's own text shows that its parts are tests.
//!
//! One test of n items has a line for each, or a fixed few: words, rows of a grid, edges, commands.
//! So those show nothing. A part that spans lines and states its own size, as `n` above n numbers
//! does, is how a test is written. The exception is a graph's lists of neighbours.

use super::words;
use crate::base::sort;

/// How many of a first line's words may be sizes.
const SIZES: usize = 4;
/// What a word `n` may announce: n things, the n − 1 edges of a tree, or n pairs.
const RELATIONS: [fn(usize) -> usize; 3] = [|n| n, |n| n.saturating_sub(1), |n| 2 * n];

/// `parts` are some or all of the `count` parts of an input.
pub fn shows_tests(parts: &[&str], count: usize) -> bool {
    let blocks = Vec::from_iter(parts.iter().filter_map(|part| PartText::of(part)));
    blocks.len() > 1
        && (state_their_sizes(&blocks) || are_long_and_uneven(&blocks))
        && !may_be_neighbours(&blocks, count)
}

/// What a size counts: the lines of a body, or the words or the letters of one of them.
#[derive(Clone, Copy)]
enum Unit {
    Lines,
    Words,
    Letters,
}

/// A part, less its blank lines.
struct PartText<'t> {
    head: &'t str,
    body: Vec<&'t str>,
}

impl<'t> PartText<'t> {
    fn of(part: &'t str) -> Option<Self> {
        let mut lines = words::lines(part);
        Some(PartText { head: lines.next()?, body: lines.collect() })
    }

    fn number(&self, word: usize) -> Option<usize> {
        self.head.split_ascii_whitespace().nth(word)?.parse::<u32>().ok().map(|it| it as usize)
    }

    fn has(&self, size: usize, unit: Unit) -> bool {
        let mut lines = self.body.iter();
        match unit {
            Unit::Lines => lines.len() == size,
            _ if size == 0 => true,
            Unit::Words => lines.any(|line| words::word_count(line) == size),
            Unit::Letters => lines.any(|line| line.len() == size && words::word_count(line) == 1),
        }
    }

    /// The first number of each entry, if the head ends in the count of the entries.
    fn list(&self) -> Option<Vec<usize>> {
        let length: usize = self.head.split_ascii_whitespace().next_back()?.parse().ok()?;
        let words = Vec::from_iter(self.body.iter().flat_map(|line| line.split_ascii_whitespace()));
        if !words.len().is_multiple_of(length) {
            return None;
        }
        let entries = words.chunks((words.len() / length.max(1)).max(1));
        entries.map(|entry| entry[0].parse().ok()).collect()
    }
}

/// The same word of each head gives the size of its body. A size that is always 1 or 2 may be a
/// small number that fits by chance.
fn state_their_sizes(blocks: &[PartText]) -> bool {
    let fits = |word: usize, relation: fn(usize) -> usize, unit: Unit| {
        let stated =
            |block: &PartText| block.number(word).filter(|&n| block.has(relation(n), unit));
        let Some(numbers) = Option::<Vec<usize>>::from_iter(blocks.iter().map(stated)) else {
            return false;
        };
        let varies = numbers.iter().any(|&n| n != numbers[0]);
        let largest = numbers.iter().map(|&n| n.min(relation(n))).max().unwrap_or(0);
        largest > 2 || (largest == 2 && varies)
    };
    [Unit::Lines, Unit::Words, Unit::Letters].into_iter().any(|unit| {
        (0..SIZES).any(|word| RELATIONS.into_iter().any(|relation| fits(word, relation, unit)))
    })
}

/// Parts of unequal length must say where they end in some way, such as with a closing `0`. Short
/// ones may be commands of several kinds.
fn are_long_and_uneven(blocks: &[PartText]) -> bool {
    let lengths = || blocks.iter().map(|block| block.body.len());
    lengths().min() < lengths().max() && lengths().sum::<usize>() >= 2 * blocks.len()
}

/// Each part is a list of different numbers that could name other parts, and they are not just
/// permutations.
fn may_be_neighbours(blocks: &[PartText], count: usize) -> bool {
    let (mut largest, mut are_permutations) = (0, true);
    for block in blocks {
        let Some(mut list) = block.list() else { return false };
        sort::by_key(&mut list, |&number| number);
        if list.windows(2).any(|pair| pair[0] == pair[1]) {
            return false;
        }
        let last = list.last().copied().unwrap_or(0);
        largest = largest.max(last);
        are_permutations &= last <= list.len();
    }
    (count / 2..=count).contains(&largest) && !are_permutations
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_parts_that_state_their_own_size_are_tests() {
        for parts in [
            ["3\n7 8 9", "1\n5", "2\n4 4"],
            ["3\n1 2 3", "2\n2 1", "1\n1"],
            ["9 3\nabc", "9 3\nbca", "8 3\ncab"],
            ["3\n1 2\n2 3", "1", "2\n1 2"],
            ["\n2 2\n..\n.#", "\n1 3\n...", "\n3 1\n.\n#\n."],
            ["5\n0", "6\n7\n8\n0", "4\n9\n0"],
        ] {
            assert!(shows_tests(&parts, 3), "{parts:?}");
        }
        for parts in [
            ["fig", "plum", "pear"],
            ["2 7 8", "1 5", "3 4 5 6"],
            ["fig\n3", "plum\n4", "pear\n4"],
            ["2 1\n3 4", "2 5\n6 7", "2 2\n8 9"],
            ["2 1\n3 4", "1 5\n6 7", "2 2\n8 9"],
            ["1 5", "2 3\n7 8 9", "1 4"],
            ["2\n2 3", "1\n3", "0\n"],
            ["2\n1 50\n2 70", "1\n2 50", "1\n0 9"],
        ] {
            assert!(!shows_tests(&parts, 3), "{parts:?}");
        }
    }
}
