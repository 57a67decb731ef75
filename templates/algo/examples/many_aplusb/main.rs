//! Print the sum of each of a million pairs. All the time goes on input and output.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.int::<usize>() {
        let (a, b): (i64, i64) = (io.int(), io.int());
        io.println_int(a + b);
    }
}
