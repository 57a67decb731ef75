//! The first n terms of 1 / f. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let f = Series::new(io.read::<Vec<u32>>());
    io.print_row(f.inverse(f.len()).iter());
}
