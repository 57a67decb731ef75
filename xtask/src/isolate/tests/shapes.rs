//! The ways in which inputs write one item after their count. An item may be a test, or a part of
//! the only test.

use proptest::prelude::*;
use proptest::test_runner::TestRng;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ItemShape {
    Number,
    Name,
    Edge,
    GridRow,
    Command,
    /// `k a₁ … aₖ` on one line.
    InlineList,
    /// A name, and a score on the next line.
    Record,
    /// Two lines of two small numbers.
    Rectangle,
    /// `1 x`, or else `2 k` and a line of k numbers.
    LongCommand,
    /// `k`, and a line of k other items' numbers.
    Neighbours,
    /// `k`, and k lines of another item's number and a weight.
    WeightedNeighbours,
    /// `n`, and a line of n numbers.
    Row,
    /// `k n`, and two lines of n numbers.
    TwoRows,
    /// `n`, and n letters.
    Text,
    Permutation,
    /// `n`, and a line for each of n numbers.
    Column,
    /// `n`, and n − 1 edges.
    Tree,
    /// `n m`, and m edges.
    Graph,
    /// `n m`, and n lines of m letters.
    Grid,
    /// A row, and then `q` and q lines.
    Queries,
}

use ItemShape::*;

/// One test of many items often looks like these.
pub const PLAIN: [ItemShape; 11] = [
    Number,
    Name,
    Edge,
    GridRow,
    Command,
    InlineList,
    Record,
    Rectangle,
    LongCommand,
    Neighbours,
    WeightedNeighbours,
];
/// Only a series of tests is expected to look like these.
pub const BLOCKS: [ItemShape; 9] =
    [Row, TwoRows, Text, Permutation, Column, Tree, Graph, Grid, Queries];

impl ItemShape {
    /// Item `number` of `count`.
    fn write(self, random: &mut TestRng, number: usize, count: usize) -> String {
        let (n, m) = (random.random_range(2..6), random.random_range(2..6));
        let mut others = Vec::from_iter((1..=count).filter(|&other| other != number));
        others.rotate_left(random.random_range(0..count - 1));
        others.truncate(n - 1);
        let name = ["fig", "plum", "pear", "lime", "apple"][random.random_range(0..5)];
        // Long commands alone would be a list of lists.
        let is_first_kind = random.random::<bool>() || number == 1;
        let mut table = |lines: usize, width: usize, most: usize, gap: &str| {
            let mut line = || {
                let words = (0..width).map(|_| random.random_range(1..=most).to_string());
                Vec::from_iter(words).join(gap) + "\n"
            };
            String::from_iter((0..lines).map(|_| line()))
        };
        let joined = |numbers: &[usize]| {
            Vec::from_iter(numbers.iter().map(usize::to_string)).join(" ") + "\n"
        };
        match self {
            Number => table(1, 1, 40, " "),
            Name => format!("{name}\n"),
            Edge => table(1, 2, count, " "),
            GridRow => table(1, count, 2, "").replace('1', ".").replace('2', "#"),
            Command => format!("{} {n}\n", if is_first_kind { "add" } else { "ask" }),
            InlineList => format!("{} {}", others.len(), joined(&others)),
            Record => format!("{name}\n{n}\n"),
            Rectangle => table(2, 2, 4, " "),
            LongCommand if is_first_kind => format!("1 {n}\n"),
            LongCommand => format!("2 {n}\n{}", table(1, n, 99, " ")),
            Neighbours => format!("{}\n{}", others.len(), joined(&others)),
            WeightedNeighbours => {
                let lines = others.iter().map(|other| format!("{other} {}", table(1, 1, 99, " ")));
                format!("{}\n{}", others.len(), String::from_iter(lines))
            }
            Row => format!("{n}\n{}", table(1, n, 99, " ")),
            TwoRows => format!("{m} {n}\n{}", table(2, n, 99, " ")),
            Text => format!("{}\n{name}\n", name.len()),
            Permutation => {
                let mut values = Vec::from_iter(1..=n);
                values.rotate_left(m % n);
                format!("{n}\n{}", joined(&values))
            }
            Column => format!("{n}\n{}", table(n, 1, 999, " ")),
            Tree => format!("{n}\n{}", table(n - 1, 2, n, " ")),
            Graph => format!("{} {m}\n{}", n + 4, table(m, 2, n + 4, " ")),
            Grid => format!("{n} {m}\n{}", table(n, m, 2, "").replace('1', ".").replace('2', "#")),
            Queries => format!("{n}\n{}{m}\n{}", table(1, n, 99, " "), table(m, 2, n, " ")),
        }
    }

    /// How many of these words the first item has. `None` if one that tells it is missing.
    fn length(self, words: &[&str]) -> Option<usize> {
        let number = |at: usize| words.get(at)?.parse::<usize>().ok();
        Some(match self {
            Number | Name | GridRow => 1,
            Edge | Command | Record | Text => 2,
            Rectangle => 4,
            LongCommand if number(0)? == 1 => 2,
            LongCommand => 2 + number(1)?,
            InlineList | Neighbours | Row | Permutation | Column => 1 + number(0)?,
            WeightedNeighbours => 1 + 2 * number(0)?,
            TwoRows | Graph => 2 + 2 * number(1)?,
            Tree => (2 * number(0)?).checked_sub(1)?,
            Grid => 2 + number(0)?,
            Queries => 2 + number(0)? + 2 * number(1 + number(0)?)?,
        })
    }

    /// A number for each item of a whole input, which stands for its contents.
    pub fn read(self, input: &str) -> Option<Vec<u64>> {
        let words = Vec::from_iter(input.split_whitespace());
        let (count, mut rest) = words.split_first()?;
        let mut values = Vec::new();
        for _ in 0..count.parse().ok()? {
            let item;
            (item, rest) = rest.split_at_checked(self.length(rest)?)?;
            values.push(xxhash_rust::xxh3::xxh3_64(item.join(" ").as_bytes()) % 10_000);
        }
        Some(values)
    }

    pub fn input(self, random: &mut TestRng, count: usize) -> String {
        format!(
            "{count}\n{}",
            String::from_iter((1..=count).map(|it| self.write(random, it, count)))
        )
    }
}
