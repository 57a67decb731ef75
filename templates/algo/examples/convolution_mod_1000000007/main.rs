//! The product of two polynomials, modulo a prime that does not suit the transform. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, m) = io.read();
    let [a, b] = [n, m].map(|len| SeriesMod::<1_000_000_007>::new(io.ints::<u32>(len)));
    io.print_row((a * b).iter());
}
