//! A matrix to a power k ≤ 1e18. O(n³ log k).

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, exponent) = io.read();
    let power = Matrix::<Mint>::new(io.grid(n, n)).mod_pow(exponent);
    power.rows().iter().for_each(|row| io.print_row(row));
}
