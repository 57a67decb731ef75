//! For each k, the sum of a[i] b[j] where i ^ j is k. O(n 2ⁿ).

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let bits: u32 = io.read();
    let [a, b] = [(); 2].map(|_| io.vec::<Mint>(1 << bits));
    io.print_row(xor_convolution(&a, &b));
}
