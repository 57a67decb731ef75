//! The product of two matrices. O(n³).

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (height, inner, width) = io.read();
    let product = Matrix::<Mint>::new(io.grid(height, inner)) * Matrix::new(io.grid(inner, width));
    product.rows().iter().for_each(|row| io.print_row(row));
}
