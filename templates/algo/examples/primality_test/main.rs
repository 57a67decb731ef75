//! Whether numbers up to 1e18 are prime. O(log n) each.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for n in io.read::<Vec<u64>>() {
        io.yes_no(is_prime(n));
    }
}
