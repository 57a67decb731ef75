//! `n target`, then n integers: print two different 1-based positions whose values add up to the
//! target, or -1. Any such pair is right, so `check.rs` judges the answer.
//!
//! Remember where each value was seen, and look up its complement. O(n).

use algo::hash::FastMap;
use algo::io::Io;

fn two_sum(values: &[i64], target: i64) -> Option<[usize; 2]> {
    let mut seen = FastMap::default();
    for (position, &value) in (1..).zip(values) {
        if let Some(&earlier) = seen.get(&(target - value)) {
            return Some([earlier, position]);
        }
        seen.insert(value, position);
    }
    None
}

fn main() {
    let mut io = Io::stdio();
    let (len, target) = io.read();
    match two_sum(&io.vec(len), target) {
        Some(positions) => io.print_row(positions),
        None => io.println(-1),
    }
}
