//! The shortest recurrence that n terms follow. O(n²).

use ac_library::ModInt998244353 as Mint;
use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let coefficients = find_recurrence(&io.read::<Vec<Mint>>());
    io.println(coefficients.len());
    io.print_row(coefficients);
}
