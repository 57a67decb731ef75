//! Count the inversions in ranges. Mo's algorithm moves a window, and a Fenwick tree of the values
//! in it tells how many each step makes or breaks. O(n √q log n).

use ac_library::FenwickTree;
use algo::prelude::*;
use std::ops::Range;

fn inversions(ranks: &[usize], ranges: &[Range<usize>]) -> Vec<i64> {
    let (mut inside, mut len) = (FenwickTree::new(ranks.len(), 0i32), 0);
    let (mut count, mut answers) = (0, vec![0; ranges.len()]);
    mo(ranges, |step| {
        let (at, others, sign) = match step {
            MoStep::AddLeft(at) => (at, inside.accum(ranks[at]), 1),
            MoStep::RemoveLeft(at) => (at, inside.accum(ranks[at]), -1),
            MoStep::AddRight(at) => (at, len - inside.accum(ranks[at] + 1), 1),
            MoStep::RemoveRight(at) => (at, len - inside.accum(ranks[at] + 1), -1),
            MoStep::Answer(query) => return answers[query] = count,
        };
        inside.add(ranks[at], sign);
        len += sign;
        count += i64::from(sign * others);
    });
    answers
}

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let ranks = ranks(&io.ints::<u32>(n));
    let ranges: Vec<_> = (0..queries).map(|_| io.int()..io.int()).collect();
    io.print_lines(inversions(&ranks, &ranges));
}
