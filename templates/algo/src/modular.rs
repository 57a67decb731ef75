//! Square roots and logarithms modulo a number that is known only at run time.
//!
//! ```
//! use algo::modular::{log_mod, sqrt_mod};
//!
//! assert_eq!((sqrt_mod(2, 7), sqrt_mod(3, 7)), (Some(3), None));
//! assert_eq!((log_mod(2, 8, 24), log_mod(2, 3, 24)), (Some(3), None));
//! ```

use crate::primes::{multiply_add, power_mod};
use crate::{hash::FastMap, integer::gcd};

fn times(a: u64, b: u64, modulus: u64) -> u64 {
    multiply_add(a, b, 0, modulus)
}

/// The least `x` whose square is `value` modulo `prime`; `None` if there is none. Expected
/// O(log prime), by Cipolla's method. With a modulus that is not prime it may miss a root, or
/// panic.
#[track_caller]
pub fn sqrt_mod(value: u64, prime: u64) -> Option<u64> {
    let value = value % prime;
    if value < 2 {
        return Some(value);
    }
    let is_non_square = |x| power_mod(x, prime / 2, prime) == prime - 1;
    if is_non_square(value) {
        return None;
    }
    // Give d = t² - value a square root w. Then (t + w) to the power (prime + 1) / 2 is the root.
    // About half of all t will do.
    let mut tries = (1..1 << 12).map(|t| (t, multiply_add(t, t, prime - value, prime)));
    let (t, d) = tries.find(|&(_, d)| is_non_square(d)).expect("the modulus is not prime");
    let (exponent, mut a, mut b) = (prime / 2 + 1, t, 1);
    for bit in (0..exponent.ilog2()).rev() {
        // The power so far is a + bw.
        let (bd, ab) = (times(b, d, prime), times(a, b, prime));
        (a, b) = (multiply_add(b, bd, times(a, a, prime), prime), times(ab, 2, prime));
        if exponent >> bit & 1 == 1 {
            (a, b) = (multiply_add(a, t, times(b, d, prime), prime), multiply_add(b, t, a, prime));
        }
    }
    assert!(times(a, a, prime) == value, "the modulus is not prime");
    Some(a.min(prime - a))
}

/// The least `k` for which `base` to the power `k` is `target` modulo `modulus`, where 0⁰ is 1;
/// `None` if there is none. The modulus need not be prime. O(√modulus) time and memory, by baby and
/// giant steps.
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
