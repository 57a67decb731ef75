//! Guesses where an input's tests end, from its text alone.
//!
//! Nearly every format is one or two blocks, whose length follows from their first line. A tree
//! with queries is `n` and n − 1 more lines, and then `q` and q more. So every such rule is tried,
//! and one is kept if it divides the input into just as many tests as its count says.

use std::cell::Cell;

use super::input::CountedInput;
use crate::base::sort;

/// Each guess costs a few runs to refute.
const MOST_GUESSES: usize = 12;
/// Rules that are wrong mostly fail at once. This bounds the blocks that the rest may visit.
const MOST_STEPS: usize = 2_000_000;
/// How many of a first line's words may be lengths.
const COUNTS: usize = 3;

/// A block has `fixed` lines, and `weights[i]` more for each unit of word i of its first line.
#[derive(Debug, Clone, Copy)]
struct BlockRule {
    fixed: usize,
    weights: [usize; COUNTS],
    /// How many words that line has, where the rule insists on it.
    width: Option<usize>,
}

impl BlockRule {
    /// The blocks that could start at `line`.
    fn all_at(input: &CountedInput, line: usize) -> Vec<BlockRule> {
        let width = Some(input.words(line).count());
        // Every way to give each of the three words a weight from 0 to 2.
        let weights = (0..27).map(|digits| [digits % 3, digits / 3 % 3, digits / 9]);
        let blocks = weights
            .flat_map(|weights| (0..=5).map(move |fixed| BlockRule { fixed, weights, width }));
        blocks.filter(|block| block.end(input, line).is_some()).collect()
    }

    /// The line after the block that starts at `line`.
    fn end(&self, input: &CountedInput, line: usize) -> Option<usize> {
        let mut length = self.fixed;
        let mut words = input.words(line);
        for weight in self.weights {
            let word = words.next();
            if weight > 0 {
                length += weight * word?.parse::<u32>().ok()? as usize;
            }
        }
        let has_width = self.width.is_none_or(|width| input.words(line).count() == width);
        let end = line + length;
        // An empty last line is often left out of a file.
        let is_within_input = end <= input.line_count() + 1;
        (length > 0 && is_within_input && has_width).then_some(end)
    }

    /// Simple rules are likelier, and a weight of 2 is rare.
    fn complexity(&self) -> usize {
        self.weights.iter().map(|weight| weight * weight).sum::<usize>()
    }
}

/// Each way to divide the input, as the line after each test. Those that are least likely to fit
/// by chance come first.
pub fn guesses(input: &CountedInput) -> Vec<Vec<usize>> {
    let (single, double) = counted_rules(input);
    // Tests of equal length need no word to count, and so may start with any line, such as a
    // sentence.
    let fixed = input.line_count() / input.count;
    let equal = |fixed, width| vec![BlockRule { fixed, weights: [0; COUNTS], width }];
    let width = Some(input.words(0).count());
    let others =
        [vec![equal(fixed, width)], double, vec![equal(fixed, None), equal(fixed + 1, None)]];

    let steps = Cell::new(0);
    let divided = |rule: Vec<BlockRule>| divide(input, &rule, &steps);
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
fn by_closing_line(input: &CountedInput) -> Option<Vec<usize>> {
    let line = |index| input.lines(index..index + 1);
    let closing = line(input.line_count() - 1);
    let ends = Vec::from_iter((1..=input.line_count()).filter(|&end| line(end - 1) == closing));
    (ends.len() == input.count).then_some(ends)
}

/// The rules of one block and those of two that count something, the simplest first.
fn counted_rules(input: &CountedInput) -> (Vec<Vec<BlockRule>>, Vec<Vec<BlockRule>>) {
    let (mut single, mut double) = (Vec::new(), Vec::new());
    let counts = |block: &BlockRule| block.weights != [0; COUNTS];
    for first in BlockRule::all_at(input, 0) {
        if counts(&first) {
            single.push(vec![first]);
        }
        let Some(next_line) = first.end(input, 0) else { continue };
        for second in BlockRule::all_at(input, next_line).into_iter().filter(counts) {
            double.push(vec![first, second]);
        }
    }
    for rules in [&mut single, &mut double] {
        sort::by_key(rules, |rule| rule.iter().map(BlockRule::complexity).sum::<usize>());
    }
    (single, double)
}

/// The line after each test, if the `rule` gives just as many tests as the count says.
fn divide(input: &CountedInput, rule: &[BlockRule], steps: &Cell<usize>) -> Option<Vec<usize>> {
    let (mut ends, mut line) = (Vec::new(), 0);
    for _ in 0..input.count {
        steps.set(steps.get() + rule.len());
        line = rule.iter().try_fold(line, |line, block| block.end(input, line))?;
        ends.push(line);
        // The few rules that count nothing are tried however many steps have been spent.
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
            let input = CountedInput::parse(&text).unwrap();
            let ends = &guesses(&input)[0];
            let parts = [0..ends[0], ends[0]..ends[1], ends[1]..ends[2]];
            assert_eq!(parts.map(|lines| input.lines(lines)), tests.map(|it| format!("{it}\n")));
        }
    }
}
