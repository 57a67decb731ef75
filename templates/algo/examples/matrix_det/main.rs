//! The determinant. O(n³).

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let n = io.read();
    let matrix = Matrix::<Mint>::new(io.grid(n, n));
    io.println(matrix.determinant());
}
