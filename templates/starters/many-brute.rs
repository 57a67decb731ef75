//! Slow and plainly right: `stress` compares main.rs with it.

use algo::prelude::*;

fn solve(io: &mut Io) {
    let n: usize = io.read();
    io.println(n);
}

fn main() {
    let mut io = Io::stdio();
    let cases: usize = io.read();
    for _ in 0..cases {
        solve(&mut io);
    }
}
