//! How often a value is in a range. O(log n) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let values = WaveletMatrix::new(&io.ints::<u32>(n));
    for _ in 0..queries {
        let (start, end, value): (usize, usize, u32) = (io.int(), io.int(), io.int());
        io.println_int(values.count(start..end, value..=value));
    }
}
