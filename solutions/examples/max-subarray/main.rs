//! n, then n integers: print the greatest sum of a non-empty run of them.
//! `cargo xtask stress max-subarray` compares this with `brute.rs` on inputs from `gen.rs`.
//!
//! The best run that ends at a value is the value alone, or extends the best run before it. O(n).

use algo::io::Io;

fn max_subarray(values: &[i64]) -> i64 {
    let (mut best, mut ending_here) = (i64::MIN, 0);
    for &value in values {
        ending_here = value.max(ending_here + value);
        best = best.max(ending_here);
    }
    best
}

fn main() {
    let mut io = Io::stdio();
    let len = io.read();
    let values = io.vec(len);
    io.println(max_subarray(&values));
}
