//! For each set, the sum of a[i] b[j] over its splits into i and j. O(n² 2ⁿ).

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let bits: u32 = io.read();
    let [a, b] = [(); 2].map(|_| io.vec::<Mint>(1 << bits));
    io.print_row(subset_convolution(&a, &b));
}
