//! The sum of a range. O(1) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let sums = PrefixSums::new(io.ints::<u64>(n));
    for _ in 0..queries {
        let (start, end): (usize, usize) = io.read();
        io.println_int(sums.sum(start..end));
    }
}
