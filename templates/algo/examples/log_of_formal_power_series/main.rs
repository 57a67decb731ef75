//! The first n terms of log f. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let f = Series::new(io.read::<Vec<u32>>());
    io.print_row(f.log(f.len()).iter());
}
