//! The first n terms of f to a power of up to 1e18. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, exponent) = io.read();
    let f = Series::new(io.ints::<u32>(n));
    io.print_row(f.pow(exponent, n).iter());
}
