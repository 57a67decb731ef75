//! A count T ≤ 1e6, then T lines of two integers up to 1e18: print each sum.
//!
//! All the time goes on input and output, which is what `int` and `println_int` are for.

use algo::io::Io;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.int::<usize>() {
        let (a, b): (i64, i64) = (io.int(), io.int());
        io.println_int(a + b);
    }
}
