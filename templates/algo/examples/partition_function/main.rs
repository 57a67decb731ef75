//! The number of partitions of each number up to n: the inverse of Euler's pentagonal series.
//! O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let len = io.read::<usize>() + 1;
    let mut pentagonal = vec![0; len];
    for k in -(len as i64)..=len as i64 {
        if let Some(term) = pentagonal.get_mut((k * (3 * k - 1) / 2) as usize) {
            *term = if k % 2 == 0 { 1 } else { -1 };
        }
    }
    io.print_row(Series::new(pentagonal).inverse(len).iter());
}
