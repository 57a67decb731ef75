//! The quotient and the remainder of two polynomials. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, m) = io.read();
    let [f, g] = [n, m].map(|len| Series::new(io.ints::<u32>(len)));
    let (quotient, rest) = f.div_rem(&g);
    writeln!(io, "{} {}", quotient.len(), rest.len());
    io.print_row(quotient.iter());
    io.print_row(rest.iter());
}
