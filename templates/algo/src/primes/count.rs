//! Counting primes without listing them.
//!
//! ```
//! assert_eq!(algo::primes::prime_count(1_000_000), 78_498);
//! ```

/// How many primes are at most `limit`. O(limit^¾ / log limit) time and O(√limit) memory: under a
/// tenth of a second for 1e11. Panics past 2⁵².
#[track_caller]
pub fn prime_count(limit: u64) -> u64 {
    assert!(limit <= 1 << 52, "{limit} is too large to count primes up to");
    if limit < 2 {
        return 0;
    }
    // Exact within that limit, and quicker than dividing integers.
    let over = |divisor: usize| (limit as i64 as f64 / divisor as i64 as f64) as i64 as usize;
    let root = (limit as f64).sqrt() as usize;
    // This runs a sieve, but only counts the numbers from 2 that it has left: up to k in
    // `small[k]`, and up to `limit / k` in `large[k]`. Only the `factors` k that it has left are
    // ever needed.
    let mut small: Vec<u32> = (0..=root as u32).map(|k| k.saturating_sub(1)).collect();
    let mut large: Vec<u64> = (0..=root as u64).map(|k| limit / k.max(1) - 1).collect();
    let mut factors = Vec::from_iter(1..=root);
    for prime in 2..=root {
        let before = small[prime - 1];
        if small[prime] == before {
            continue;
        }
        let last = over(prime * prime);
        factors.retain(|&k| k <= last && k % prime != 0);
        for &k in &factors {
            let multiple = k * prime;
            let count =
                if multiple <= root { large[multiple] } else { small[over(multiple)].into() };
            large[k] -= count - u64::from(before);
        }
        for cofactor in (prime..=root / prime).rev() {
            let struck = small[cofactor] - before;
            small[cofactor * prime..].iter_mut().take(prime).for_each(|count| *count -= struck);
        }
    }
    large[1]
}

#[cfg(test)]
mod tests {
    #[test]
    fn matches_a_sieve() {
        let primes = crate::primes::Sieve::new(300_000).primes;
        for limit in (0..1000).chain(crate::random::Random::new(1).vec(200, 0..300_000)) {
            let expected = primes.partition_point(|&prime| prime <= limit);
            assert_eq!(super::prime_count(limit as u64), expected as u64, "{limit}");
        }
    }
}
