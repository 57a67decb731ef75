//! The k-th least value in a range. O(log n) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let values = WaveletMatrix::new(&io.ints::<u32>(n));
    for _ in 0..queries {
        let (start, end, k): (usize, usize, usize) = io.read();
        io.println_int(*values.nth(start..end, k).unwrap());
    }
}
