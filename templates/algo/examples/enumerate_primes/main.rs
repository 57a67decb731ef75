//! Count the primes up to n ≤ 5e8, and print every a-th from the b-th. O(n log log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (limit, stride, first): (usize, usize, usize) = io.read();
    let (mut count, mut chosen) = (0, Vec::new());
    primes_up_to(limit).for_each(|prime| {
        if count == first + chosen.len() * stride {
            chosen.push(prime);
        }
        count += 1;
    });
    writeln!(io, "{count} {}", chosen.len());
    io.print_row(chosen);
}
