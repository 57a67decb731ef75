//! The number of primes up to n ≤ 1e11. O(n^¾ / log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let limit = io.read();
    io.println(prime_count(limit));
}
