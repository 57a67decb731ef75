//! Print the sum of two integers.

use algo::io::Io;

fn main() {
    let mut io = Io::stdio();
    let (a, b): (i64, i64) = io.read();
    io.println(a + b);
}
