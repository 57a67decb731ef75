//! Slow and plainly right: `stress` compares main.rs with it.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let n: usize = io.read();
    io.println(n);
}
