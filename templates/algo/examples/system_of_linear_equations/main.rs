//! Every solution of Ax = b: one of them, and a basis of their differences. Both are in the
//! kernel of A with -b beside it, where a solution is a vector that ends in 1. O(n³).

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (height, width) = io.read();
    let mut rows: Vec<Vec<Mint>> = io.grid(height, width);
    rows.iter_mut().for_each(|row| row.push(-io.read::<Mint>()));
    let mut basis = Matrix::new(rows).kernel();
    let Some(solution) = basis.pop().filter(|last| last[width] == Mint::new(1)) else {
        return io.println(-1);
    };
    io.println(basis.len());
    [solution].iter().chain(&basis).for_each(|vector| io.print_row(&vector[..width]));
}
