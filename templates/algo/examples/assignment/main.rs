//! The cheapest way to give each row its own column. O(n³).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let n = io.read();
    let (total, columns) = assignment(&io.grid::<i64>(n, n));
    io.println(total);
    io.print_row(columns);
}
