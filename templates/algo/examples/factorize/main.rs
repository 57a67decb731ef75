//! The prime factors of numbers up to 1e18. Expected O(n^¼) each.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for n in io.read::<Vec<u64>>() {
        let powers = factorize(n).into_iter();
        let primes: Vec<_> =
            powers.flat_map(|(prime, times)| vec![prime; times as usize]).collect();
        io.print_row([primes.len() as u64].into_iter().chain(primes));
    }
}
