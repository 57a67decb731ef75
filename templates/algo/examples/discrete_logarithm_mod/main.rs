//! The least k with x to the power k equal to y, for any modulus m. O(√m) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let (base, target, modulus) = io.read();
        io.println(log_mod(base, target, modulus).map_or(-1, |exponent| exponent as i64));
    }
}
