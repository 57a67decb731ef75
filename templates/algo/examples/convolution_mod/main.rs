//! The product of two polynomials. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, m) = io.read();
    let [a, b] = [n, m].map(|len| Series::new(io.ints::<u32>(len)));
    io.print_row((a * b).iter());
}
