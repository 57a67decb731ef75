//! The least value in a range. O(1) a query, after O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let least = SparseTable::new(io.ints(n), u32::min);
    for _ in 0..queries {
        let (start, end): (usize, usize) = io.read();
        io.println_int(least.query(start..end).unwrap());
    }
}
