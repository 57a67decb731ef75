//! Guesses where an input's tests end, from its text alone.
//!
//! Nearly every format is one or two blocks, whose length follows from their first line. A tree
//! with queries is `n` and n − 1 more lines, and then `q` and q more. So every such rule is tried,
//! and one is kept if it divides the input into just as many tests as its count says.

use std::cell::Cell;

use super::input::Input;
use crate::sort;

/// Each guess costs a few runs to refute.
const MOST_GUESSES: usize = 12;
/// Rules that are wrong mostly fail at once. This bounds the blocks that the rest may visit.
const MOST_STEPS: usize = 2_000_000;
/// How many of a first line's words may be lengths.
const COUNTS: usize = 3;

/// A block has `fixed` lines, and `weights[i]` more for each unit of word i of its first line.
#[derive(Debug, Clone, Copy)]
struct Block {
    fixed: usize,
    weights: [usize; COUNTS],
    /// How many words that line has, where the rule insists on it.
    width: Option<usize>,
}

impl Block {
    /// The blocks that could start at `line`.
    fn all_at(input: &Input, line: usize) -> Vec<Block> {
        let width = Some(input.words(line).count());
        let weights = (0..27).map(|digits| [digits % 3, digits / 3 % 3, digits / 9]);
        let blocks =
            weights.flat_map(|weights| (0..=5).map(move |fixed| Block { fixed, weights, width }));
        blocks.filter(|block| block.end(input, line).is_some()).collect()
    }

    /// The line after the block that starts at `line`.
    fn end(&self, input: &Input, line: usize) -> Option<usize> {
        let mut length = self.fixed;
        let mut words = input.words(line);
        for weight in self.weights {
            let word = words.next();
            if weight > 0 {
                length += weight * word?.parse::<u32>().ok()? as usize;
            }
        }
        let has_width = self.width.is_none_or(|width| input.words(line).count() == width);
        // An empty last line is often left out of a file.
        Some(line + length).filter(|&end| length > 0 && end <= input.line_count() + 1 && has_width)
    }

    /// Simple rules are likelier, and a weight of 2 is rare.
    fn complexity(&self) -> usize {
        self.weights.iter().map(|weight| weight * weight).sum::<usize>()
    }
}

/// Each way to divide the input, as the line after each test. Those that are least likely to fit
/// by chance come first.
pub fn guesses(input: &Input) -> Vec<Vec<usize>> {
    let (single, double) = counted_rules(input);
    // Tests of equal length need no word to count, and so may start with any line, such as a
    // sentence.
    let fixed = input.line_count() / input.count;
    let equal = |fixed, width| vec![Block { fixed, weights: [0; COUNTS], width }];
    let width = Some(input.words(0).count());
    let others =
        [vec![equal(fixed, width)], double, vec![equal(fixed, None), equal(fixed + 1, None)]];

    let steps = Cell::new(0);
    let divided = |rule: Vec<Block>| divide(input, &rule, &steps);
    let all = single.into_iter().filter_map(divided).chain(by_closing_line(input));
    let mut guesses = Vec::new();
    for ends in all.chain(others.into_iter().flatten().filter_map(divided)) {
        if !guesses.contains(&ends) && guesses.len() < MOST_GUESSES {
            guesses.push(ends);
        }
    }
    guesses
}

/// Tests that each end in the same line, such as `0 0`, which stands nowhere else.
fn by_closing_line(input: &Input) -> Option<Vec<usize>> {
    let line = |index| input.lines(index..index + 1);
    let closing = line(input.line_count() - 1);
    let ends = Vec::from_iter((1..=input.line_count()).filter(|&end| line(end - 1) == closing));
    (ends.len() == input.count).then_some(ends)
}

/// The rules of one block and those of two that count something, the simplest first.
fn counted_rules(input: &Input) -> (Vec<Vec<Block>>, Vec<Vec<Block>>) {
    let (mut single, mut double) = (Vec::new(), Vec::new());
    let counts = |block: &Block| block.weights != [0; COUNTS];
    for first in Block::all_at(input, 0) {
        single.extend(counts(&first).then(|| vec![first]));
        let seconds = first.end(input, 0).map(|line| Block::all_at(input, line));
        double
            .extend(seconds.into_iter().flatten().filter(counts).map(|second| vec![first, second]));
    }
    for rules in [&mut single, &mut double] {
        sort::by_key(rules, |rule| rule.iter().map(Block::complexity).sum::<usize>());
    }
    (single, double)
}

fn divide(input: &Input, rule: &[Block], steps: &Cell<usize>) -> Option<Vec<usize>> {
    let (mut ends, mut line) = (Vec::new(), 0);
    for _ in 0..input.count {
        steps.set(steps.get() + rule.len());
        line = rule.iter().try_fold(line, |line, block| block.end(input, line))?;
        ends.push(line);
        // A rule that counts nothing is always worth its steps.
        if steps.get() > MOST_STEPS && rule.iter().any(|block| block.complexity() > 0) {
            return None;
        }
    }
    input.ends_at(line).then_some(ends)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_formats_are_the_first_guess() {
        for tests in [
            ["1 2", "3 4", "5 6"],
            ["one two", "three", "four five six"],
            ["5\n0", "6\n7\n8\n0", "0"],
            ["2\n1 2", "3\n1 2 3", "0\n"],
            ["3\n1 2\n2 3", "1", "2\n1 2"],
            ["4 1\n1 2", "4 3\n1 2\n2 3\n3 4", "4 0"],
            ["\n2 2\n..\n.#", "\n1 3\n...", "\n3 1\n.\n#\n."],
            ["2\n7 8\n3\n1 1\n1 2\n2 2", "3\n7 8 9\n1\n1 3", "4\n6 7 8 9\n1\n1 1"],
        ] {
            let text = format!("3\n{}\n", tests.join("\n"));
            let input = Input::parse(&text).unwrap();
            let ends = &guesses(&input)[0];
            let parts = [0..ends[0], ends[0]..ends[1], ends[1]..ends[2]];
            assert_eq!(parts.map(|lines| input.lines(lines)), tests.map(|it| format!("{it}\n")));
        }
    }
}
