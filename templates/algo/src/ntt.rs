//! Convolution by the number-theoretic transform, for big integers and power series.

use crate::primes::{is_prime, power_mod};

/// Primes with roots of unity of order 2²³. Their product is over twice any sum of 2²³ products of
/// two numbers below 2³⁰, so the three residues give such a sum exactly.
const PRIMES: [u32; 3] = [998_244_353, 897_581_057, 880_803_841];

/// A polynomial's values at the roots of unity, modulo each prime in use. The values at `x` and
/// `-x` are at `2i` and `2i + 1`, and the value at `x²` in a spectrum half as long is at `i`.
pub type Spectrum = Vec<Vec<u32>>;

/// Multiplies polynomials whose coefficients are below 2³⁰, modulo `xⁿ - 1` for a power of two n.
pub struct Convolver(Vec<Field>);

impl Convolver {
    /// For lengths up to `len`, with the coefficients of a product exact.
    pub fn exact(len: usize) -> Self {
        assert!(len <= 1 << 23, "a product is limited to 2^23 terms");
        Self(PRIMES.iter().map(|&prime| Field::new(prime, len)).collect())
    }

    /// For lengths up to `len` and coefficients below `modulus`. It is three times as quick for an
    /// odd prime that is one more than a multiple of `len`.
    pub fn modulo(modulus: u32, len: usize) -> Self {
        if modulus > 2 && (modulus as usize - 1) % len == 0 && is_prime(modulus.into()) {
            Self(vec![Field::new(modulus, len)])
        } else {
            Self::exact(len)
        }
    }

    /// The spectrum of at most `len` coefficients. O(len log len).
    pub fn spectrum(&self, coefficients: &[u32], len: usize) -> Spectrum {
        self.0.iter().map(|field| field.forward(coefficients, len)).collect()
    }

    /// The product's coefficients. Where they are worked out exactly, each goes through `finish`,
    /// lowest first. O(len log len).
    pub fn product(
        &self,
        a: Spectrum,
        b: &Spectrum,
        mut finish: impl FnMut(i128) -> u32,
    ) -> Vec<u32> {
        let parts = self.0.iter().zip(a).zip(b).map(|((field, a), b)| field.product(a, b));
        let mut parts: Spectrum = parts.collect();
        if let [first, second, third] = &mut parts[..] {
            for ((first, &second), &third) in first.iter_mut().zip(&*second).zip(&*third) {
                *first = finish(from_residues([*first, second, third].map(u64::from)));
            }
        }
        parts.swap_remove(0)
    }
}

/// The integer nearest zero with these residues modulo `PRIMES`, by Garner's method.
#[inline]
fn from_residues([a, b, c]: [u64; 3]) -> i128 {
    const P_INVERSE_MOD_Q: u64 = 523_588_941;
    const PQ_INVERSE_MOD_R: u64 = 220_201_354;
    let [p, q, r] = PRIMES.map(u64::from);
    let low = a + p * ((b + 2 * q - a) * P_INVERSE_MOD_Q % q);
    let high = (c + r - low % r) * PQ_INVERSE_MOD_R % r;
    let high = if high > r / 2 { high as i64 - r as i64 } else { high as i64 };
    i128::from(low) + i128::from(high) * i128::from((p * q) as i64)
}

/// Arithmetic modulo an odd prime below 2³⁰. Values are only kept below four times the prime.
struct Field {
    prime: u32,
    /// `-1 / prime` modulo 2³².
    negated_inverse: u32,
    /// The roots of unity in bit-reversed order, each times 2³².
    roots: Vec<u32>,
}

impl Field {
    fn new(prime: u32, len: usize) -> Self {
        let p = u64::from(prime);
        let negated_inverse = prime.wrapping_pow(u32::MAX).wrapping_neg();
        let mut field = Self { prime, negated_inverse, roots: vec![((1 << 32) % p) as u32] };
        let non_square = (2..p).find(|&base| power_mod(base, p / 2, p) != 1).unwrap();
        let top_root = power_mod(non_square, (p - 1) / len as u64, p);
        while field.roots.len() < len / 2 {
            let known = field.roots.len();
            let step = (power_mod(top_root, (len / 4 / known) as u64, p) << 32) % p;
            let next = |&root| below(field.times(root, step as u32), prime);
            let more: Vec<_> = field.roots.iter().map(next).collect();
            field.roots.extend(more);
        }
        field
    }

    /// Montgomery's product: `a * b / 2³²`, below twice the prime if `a * b` is below
    /// `2³² * prime`.
    #[inline(always)]
    fn times(&self, a: u32, b: u32) -> u32 {
        let product = u64::from(a) * u64::from(b);
        let multiple = (product as u32).wrapping_mul(self.negated_inverse);
        ((product + u64::from(multiple) * u64::from(self.prime)) >> 32) as u32
    }

    fn forward(&self, coefficients: &[u32], len: usize) -> Vec<u32> {
        let (mut values, twice) = (coefficients.to_vec(), 2 * self.prime);
        values.resize(len, 0);
        for level in (0..len.ilog2()).rev() {
            self.butterflies(&mut values, 1 << level, |x, y, root| {
                let (x, y) = (below(x, twice), self.times(y, root));
                (x + y, x + twice - y)
            });
        }
        values
    }

    fn product(&self, mut values: Vec<u32>, other: &[u32]) -> Vec<u32> {
        let (p, twice) = (u64::from(self.prime), 2 * self.prime);
        for (x, &y) in values.iter_mut().zip(other) {
            *x = self.times(below(*x, twice), below(y, twice));
        }
        for level in 0..values.len().ilog2() {
            self.butterflies(&mut values, 1 << level, |x, y, root| {
                (below(x + y, twice), self.times(x + twice - y, root))
            });
        }
        // With the roots in place of their inverses, the coefficients come out mirrored.
        values[1..].reverse();
        // Divides by the length, and makes up for the 2³² that each of two products loses.
        let scale = (p - (p - 1) / values.len() as u64) * power_mod(2, 64, p) % p;
        values.iter_mut().for_each(|x| *x = below(self.times(*x, scale as u32), self.prime));
        values
    }

    /// Applies `butterfly` across each block of `2 * half` values, with that block's root.
    #[inline(always)]
    fn butterflies(
        &self,
        values: &mut [u32],
        half: usize,
        butterfly: impl Fn(u32, u32, u32) -> (u32, u32),
    ) {
        let mut level = |half: usize| {
            for (block, &root) in values.chunks_exact_mut(2 * half).zip(&self.roots) {
                let (left, right) = block.split_at_mut(half);
                for (x, y) in left.iter_mut().zip(right) {
                    (*x, *y) = butterfly(*x, *y, root);
                }
            }
        };
        // With a constant, short blocks are unrolled.
        match half {
            1 => level(1),
            2 => level(2),
            4 => level(4),
            _ => level(half),
        }
    }
}

/// `value % bound`, for a value below twice the bound. Without a branch it can be vectorised.
#[inline(always)]
fn below(value: u32, bound: u32) -> u32 {
    let less = value.wrapping_sub(bound);
    less.wrapping_add((less as i32 >> 31) as u32 & bound)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{grid::cells, random::Random};

    #[test]
    fn cyclic_products_match_the_definition() {
        let mut random = Random::new(1);
        for len in (0..8).map(|bits| 1 << bits) {
            for (convolver, modulus, least) in [
                (Convolver::modulo(PRIMES[0], 128), PRIMES[0], 0),
                (Convolver::modulo(257, 128), 257, 0),
                (Convolver::modulo(129, 128), 129, 0),
                (Convolver::modulo(1_000_000_007, len), 1_000_000_007, 0),
                (Convolver::exact(len), 1 << 30, (1 << 30) - 2),
            ] {
                let [a, b] = [(); 2].map(|_| random.vec(len, least..modulus));
                let mut sums = vec![0; len];
                for (i, j) in cells((len, len)) {
                    sums[(i + j) % len] += i128::from(a[i]) * i128::from(b[j]);
                }
                let reduce = |sum: i128| (sum % i128::from(modulus)) as u32;
                let [a, b] = [a, b].map(|values| convolver.spectrum(&values, len));
                assert_eq!(
                    convolver.product(a, &b, reduce),
                    Vec::from_iter(sums.into_iter().map(reduce))
                );
            }
        }
    }

    #[test]
    fn residues_give_back_the_extreme_sums() {
        for sum in [0, 1, -1, 1 << 83, -1 << 83] {
            assert_eq!(from_residues(PRIMES.map(|p| i128::rem_euclid(sum, p.into()) as u64)), sum);
        }
    }
}
