//! The rank. O(n³).

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (height, width) = io.read();
    let matrix = Matrix::<Mint>::new(io.grid(height, width));
    io.println(matrix.rank());
}
