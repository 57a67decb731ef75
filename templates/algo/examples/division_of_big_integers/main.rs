//! Divide integers of up to two million digits, with the remainder. O(digits log digits).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let (a, b): (BigInt, BigInt) = io.read();
        let (quotient, rest) = a.div_rem(&b);
        writeln!(io, "{quotient} {rest}");
    }
}
