//! Square roots and logarithms modulo a number that is known only at run time.
//!
//! ```
//! use algo::modular::{log_mod, sqrt_mod};
//!
//! assert_eq!((sqrt_mod(2, 7), sqrt_mod(3, 7)), (Some(3), None));
//! assert_eq!((log_mod(2, 8, 24), log_mod(2, 3, 24)), (Some(3), None));
//! ```

use crate::{hash::FastMap, integer::gcd, primes::power_mod};

fn times(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// The least `x` whose square is `value` modulo `prime`; `None` if there is none. O(log² prime), by
/// Tonelli and Shanks. With a modulus that is not prime it may miss a root, or panic.
#[track_caller]
pub fn sqrt_mod(value: u64, prime: u64) -> Option<u64> {
    let value = value % prime;
    if value < 2 {
        return Some(value);
    }
    let twos = (prime - 1).trailing_zeros();
    let odd = (prime - 1) >> twos;
    let square = |x| times(x, x, prime);
    // The k for which x has order 2^k, if that is below `limit`.
    let order = |x, limit| {
        std::iter::successors(Some(x), |&x| Some(square(x))).take(limit).position(|x| x == 1)
    };
    // Throughout, root² = value × error, and the order of the error falls.
    let almost = power_mod(value, odd / 2, prime);
    let mut root = times(almost, value, prime);
    let (mut error, mut limit) = (times(almost, root, prime), twos as usize);
    order(error, limit)?;
    if error != 1 {
        // The least non-square of a 64-bit prime is far below this bound.
        let mut powers = (2..1 << 12).map(|base| power_mod(base, odd, prime));
        let mut step =
            powers.find(|&x| order(x, limit).is_none()).expect("the modulus is not prime");
        while error != 1 {
            let smaller = order(error, limit)?;
            let factor = (smaller + 1..limit).fold(step, |x, _| square(x));
            (step, limit) = (square(factor), smaller);
            (root, error) = (times(root, factor, prime), times(error, step, prime));
        }
    }
    Some(root.min(prime - root))
}

/// The least `k` for which `base` to the power `k` is `target` modulo `modulus`, where 0⁰ is 1; `None`
/// if there is none. The modulus need not be prime. O(√modulus) time and memory, by baby and giant
/// steps.
pub fn log_mod(base: u64, target: u64, modulus: u64) -> Option<u64> {
    // After 64 steps the powers have every factor that they will ever share with the modulus.
    const LEAD: u64 = 64;
    let (target, mut power) = (target % modulus, 1 % modulus);
    for k in 0..LEAD {
        if power == target {
            return Some(k);
        }
        power = times(power, base, modulus);
    }
    let shared = gcd(power, modulus);
    if target % shared != 0 {
        return None;
    }
    // From here on they cycle, and multiplying by the base can be undone.
    let stride = ((modulus / shared) as f64).sqrt() as u64 + 1;
    let mut behind = FastMap::with_capacity_and_hasher(stride as usize, Default::default());
    let mut later = target;
    for steps in 1..=stride {
        later = times(later, base, modulus);
        behind.insert(later, steps);
    }
    let leap = power_mod(base, stride, modulus);
    (1..=stride).find_map(|leaps| {
        power = times(power, leap, modulus);
        Some(LEAD + leaps * stride - behind.get(&power)?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{primes::Sieve, random::Random};

    #[test]
    fn roots_match_a_scan() {
        for prime in Sieve::new(260).primes.into_iter().map(|prime| prime as u64) {
            for value in 0..=prime {
                assert_eq!(
                    sqrt_mod(value, prime),
                    (0..prime).find(|x| x * x % prime == value % prime)
                );
            }
        }
        let mut random = Random::new(1);
        for prime in [998_244_353, 0xffff_ffff_0000_0001, u64::MAX - 58].repeat(20) {
            let root = random.range(0..=prime / 2);
            assert_eq!(sqrt_mod(times(root, root, prime), prime), Some(root));
        }
    }

    #[test]
    fn logarithms_match_a_scan() {
        let mut random = Random::new(2);
        for _ in 0..2000 {
            let modulus = random.range(1..400) * random.pick(&[1, 1, 4]);
            let [base, any] = [(); 2].map(|_| random.range(0..modulus));
            let target = random.pick(&[any, power_mod(base, any, modulus)]);
            let powers = std::iter::successors(Some(1 % modulus), |x| Some(x * base % modulus));
            let expected = (0..=modulus).zip(powers).find(|step| step.1 == target);
            assert_eq!(log_mod(base, target, modulus), expected.map(|step| step.0));
        }
    }
}
