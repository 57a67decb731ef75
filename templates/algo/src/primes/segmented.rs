//! Listing primes in little memory.
//!
//! ```
//! assert_eq!(algo::primes::primes_up_to(100_000).last(), Some(99_991));
//! ```

use super::Sieve;

/// The primes up to `limit` in increasing order, sieved a block at a time. O(limit log log limit)
/// time and O(√limit) memory, so it suits limits that are too large for a [`Sieve`].
pub fn primes_up_to(limit: usize) -> impl Iterator<Item = usize> {
    /// How many odd numbers fit in the quickest cache. Place i stands for 2i + 1.
    const BLOCK: usize = 1 << 15;
    let small = Sieve::new((limit as f64).sqrt() as usize + 1).primes.into_iter().skip(1);
    let mut next_multiples: Vec<_> = small.map(|prime| (prime, prime * prime / 2)).collect();
    let places = 1..limit.div_ceil(2);
    let odd = places.clone().step_by(BLOCK).flat_map(move |start| {
        let mut is_prime = vec![true; BLOCK.min(places.end - start)];
        for (prime, next) in &mut next_multiples {
            let mut place = *next - start;
            while place < is_prime.len() {
                is_prime[place] = false;
                place += *prime;
            }
            *next = start + place;
        }
        // Without a branch, which would be guessed wrong for most primes.
        let (mut primes, mut count) = (vec![0; is_prime.len()], 0);
        for (place, is_prime) in (start..).zip(is_prime) {
            primes[count] = 2 * place + 1;
            count += usize::from(is_prime);
        }
        primes.into_iter().take(count)
    });
    (limit >= 2).then_some(2).into_iter().chain(odd)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sieving_in_blocks_matches_sieving_at_once() {
        for limit in (0..130).chain([65_536, 65_537, 65_539, 200_000]) {
            assert_eq!(Vec::from_iter(primes_up_to(limit)), Sieve::new(limit).primes);
        }
    }
}
