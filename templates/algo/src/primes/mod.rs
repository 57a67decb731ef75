//! Primes, factors and divisors.
//!
//! ```
//! use algo::primes::{factorize, is_prime, Sieve};
//!
//! assert_eq!(Sieve::new(12).primes, [2, 3, 5, 7, 11]);
//! assert!(is_prime((1 << 61) - 1));
//! assert_eq!(factorize(360), [(2, 3), (3, 2), (5, 1)]);
//! ```

mod count;
mod segmented;

pub use count::prime_count;
pub use segmented::primes_up_to;

use crate::integer::gcd;

/// The least prime factor of every number up to a limit, in four bytes each.
#[derive(Clone, Debug)]
pub struct Sieve {
    /// The primes up to the limit, in increasing order.
    pub primes: Vec<usize>,
    least_factor: Vec<u32>,
}

impl Sieve {
    /// Sieves `0..=limit`, for a limit below 2³². O(limit).
    pub fn new(limit: usize) -> Self {
        let (mut primes, mut least_factor) = (Vec::new(), vec![0; limit + 1]);
        for n in 2..=limit {
            if least_factor[n] == 0 {
                least_factor[n] = n as u32;
                primes.push(n);
            }
            let most = (limit / n).min(least_factor[n] as usize);
            for &prime in primes.iter().take_while(|&&prime| prime <= most) {
                least_factor[prime * n] = prime as u32;
            }
        }
        Self { primes, least_factor }
    }

    /// Whether `n` is prime. O(1). Panics past the limit.
    pub fn is_prime(&self, n: usize) -> bool {
        n > 1 && self.least_factor[n] as usize == n
    }

    /// The primes of `n` in increasing order, with their exponents. O(log n). Panics past the limit
    /// and on 0.
    #[track_caller]
    pub fn factorize(&self, mut n: usize) -> Vec<(usize, u32)> {
        assert!(n > 0, "0 has no factorization");
        let mut primes = Vec::new();
        while n > 1 {
            primes.push(self.least_factor[n] as usize);
            n /= self.least_factor[n] as usize;
        }
        with_exponents(primes)
    }
}

/// Whether `n` is prime, by Miller–Rabin with bases that are enough for 64 bits. O(log n).
pub fn is_prime(n: u64) -> bool {
    const SMALL: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    // Found by Jim Sinclair.
    const BASES: [u64; 7] = [2, 325, 9375, 28178, 450775, 9780504, 1795265022];
    if n < 2 || SMALL.iter().any(|prime| n % prime == 0) {
        return SMALL.contains(&n);
    }
    let twos = (n - 1).trailing_zeros();
    BASES.iter().filter(|&base| base % n != 0).all(|&base| {
        let first = power_mod(base, (n - 1) >> twos, n);
        let squares = std::iter::successors(Some(first), |&x| Some(multiply_add(x, x, 0, n)));
        first == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}

/// The primes of `n` in increasing order, with their exponents. Expected O(n^¼). Panics on 0.
#[track_caller]
pub fn factorize(n: u64) -> Vec<(u64, u32)> {
    assert!(n > 0, "0 has no factorization");
    let (mut primes, mut pending) = (Vec::new(), vec![n]);
    while let Some(part) = pending.pop() {
        if is_prime(part) {
            primes.push(part);
        } else if part > 1 {
            let divisor = proper_divisor(part);
            pending.extend([divisor, part / divisor]);
        }
    }
    primes.sort();
    with_exponents(primes)
}

/// The d divisors of `n` in increasing order. Expected O(n^¼ + d log d). Panics on 0.
#[track_caller]
pub fn divisors(n: u64) -> Vec<u64> {
    let mut divisors = vec![1];
    for (prime, exponent) in factorize(n) {
        for earlier in 0..divisors.len() * exponent as usize {
            divisors.push(divisors[earlier] * prime);
        }
    }
    divisors.sort();
    divisors
}

/// Euler's φ: how many of `1..=n` are coprime to `n`. Expected O(n^¼). Panics on 0.
#[track_caller]
pub fn totient(n: u64) -> u64 {
    factorize(n).iter().fold(n, |count, (prime, _)| count - count / prime)
}

/// `base` to the power `exponent`, for any 64-bit modulus but 0. O(log exponent).
pub fn power_mod(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut result = 1 % modulus;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = multiply_add(result, base, 0, modulus);
        }
        base = multiply_add(base, base, 0, modulus);
        exponent /= 2;
    }
    result
}

/// Another name for [`power_mod`]. It is not in the prelude, where it would clash with
/// ac-library-rs's function of this name.
pub fn pow_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    power_mod(base, exponent, modulus)
}

#[inline]
pub(crate) fn multiply_add(a: u64, b: u64, c: u64, modulus: u64) -> u64 {
    let total = a as u128 * b as u128 + c as u128;
    // A division of 64 bits is quicker.
    u64::try_from(total).map_or_else(|_| (total % modulus as u128) as u64, |total| total % modulus)
}

/// Pollard's rho, for a composite `n`.
fn proper_divisor(n: u64) -> u64 {
    let small = (2..100).find(|divisor| n % divisor == 0);
    small.or_else(|| (1..).find_map(|shift| rho(n, shift))).unwrap()
}

/// One try, with Brent's cycle finding. The differences are multiplied up to save on gcds.
fn rho(n: u64, shift: u64) -> Option<u64> {
    let (mut saved, mut x, mut product) = (0, 0, 1);
    for step in 1u64.. {
        x = multiply_add(x, x, shift, n);
        let next = multiply_add(product, x.abs_diff(saved), 0, n);
        if next == 0 || step % 128 == 0 {
            // If all of n has just been caught, the product before may still hold a part of it.
            let divisor = gcd(product, n);
            if divisor > 1 || next == 0 {
                return (divisor > 1).then_some(divisor);
            }
        }
        product = next;
        if step.is_power_of_two() {
            saved = x;
        }
    }
    None
}

fn with_exponents<T: PartialEq>(sorted: Vec<T>) -> Vec<(T, u32)> {
    let mut powers = Vec::new();
    for prime in sorted {
        match powers.last_mut() {
            Some((last, exponent)) if *last == prime => *exponent += 1,
            _ => powers.push((prime, 1)),
        }
    }
    powers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn small_numbers_match_trial_division() {
        let sieve = Sieve::new(1000);
        assert!(!is_prime(0) && !sieve.is_prime(0) && Sieve::new(0).primes.is_empty());
        for n in 1..=1000 {
            let expected: Vec<u64> = (1..=n).filter(|d| n % d == 0).collect();
            assert_eq!(divisors(n), expected);
            assert_eq!([is_prime(n), sieve.is_prime(n as usize)], [expected.len() == 2; 2]);
            assert_eq!(totient(n), (1..=n).filter(|&k| gcd(k, n) == 1).count() as u64);
            let sieved = sieve.factorize(n as usize).into_iter().map(|(p, e)| (p as u64, e));
            assert_eq!(factorize(n), Vec::from_iter(sieved));
        }
    }

    #[test]
    fn products_of_known_primes_come_apart() {
        let (primes, mut random) = (Sieve::new(60_000).primes, Random::new(1));
        for _ in 0..2000 {
            let (count, among) = (random.range(2..=4), random.pick(&[30, 60, primes.len()]));
            let mut factors: Vec<_> =
                (0..count).map(|_| random.pick(&primes[..among]) as u64).collect();
            factors.sort();
            assert_eq!(factorize(factors.iter().product()), with_exponents(factors));
        }
    }

    #[test]
    fn hard_cases() {
        let largest_32_bit = 4_294_967_291;
        assert_eq!(factorize(largest_32_bit * largest_32_bit), [(largest_32_bit, 2)]);
        assert_eq!(factorize(u64::MAX).len(), 7);
        assert!(is_prime(u64::MAX - 58));
        // The factors of the bases.
        assert!([73, 193, 407_521, 299_210_837].into_iter().all(is_prime) && !is_prime(73 * 193));
        // A strong pseudoprime to every base up to 31.
        assert!(!is_prime(149_491 * 747_451 * 34_233_211));
        for prime in Sieve::new(3000).primes.into_iter().map(|prime| prime as u64) {
            assert!((2..=5).all(|power| factorize(prime.pow(power)) == [(prime, power)]));
        }
    }
}
