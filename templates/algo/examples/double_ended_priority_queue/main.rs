//! Add a value, or take out the least or the greatest. O(log n) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let mut values = MultiSet::from_iter(io.ints::<i32>(n));
    for _ in 0..queries {
        match io.int::<u8>() {
            0 => values.insert(io.int()),
            1 => io.println_int(values.pop_first().unwrap()),
            _ => io.println_int(values.pop_last().unwrap()),
        }
    }
}
