//! Add integers of up to two million digits. O(digits).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let (a, b): (BigInt, BigInt) = io.read();
        io.println(a + b);
    }
}
