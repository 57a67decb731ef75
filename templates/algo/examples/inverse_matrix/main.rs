//! The inverse, if there is one. O(n³).

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let n = io.read();
    match Matrix::<Mint>::new(io.grid(n, n)).inverse() {
        Some(inverse) => inverse.rows().iter().for_each(|row| io.print_row(row)),
        None => io.println(-1),
    }
}
