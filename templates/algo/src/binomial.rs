//! Binomial coefficients. Choosing more than there are gives 0.
//!
//! ```
//! use algo::binomial::{binomial, pascal, Factorials};
//!
//! assert_eq!(binomial(52, 5), 2_598_960);
//! assert_eq!(pascal::<f64>(4)[4], [1.0, 4.0, 6.0, 4.0, 1.0]);
//! let table = Factorials::<algo::number::Fraction>::new(10); // usually a modular integer
//! assert_eq!(table.choose(10, 3), 120.into());
//! ```

use crate::number::Number;

/// The ways to choose `k` of `n`. O(min(k, n − k)). Panics if that does not fit in `u64`.
#[track_caller]
pub fn binomial(n: u64, k: u64) -> u64 {
    let mut ways = u64::from(k <= n);
    for taken in 0..k.min(n.saturating_sub(k)) {
        let next = ways as u128 * (n - taken) as u128 / (taken + 1) as u128;
        ways = next.try_into().expect("the binomial does not fit in u64");
    }
    ways
}

/// Pascal's triangle as a square: `[n][k]` for both up to `max`. O(max²). It only adds, so it suits
/// integers, any modulus, and `f64` up to 1029.
pub fn pascal<T: Number>(max: usize) -> Vec<Vec<T>> {
    let mut rows = vec![vec![T::zero(); max + 1]; max + 1];
    for n in 0..=max {
        rows[n][0] = T::one();
        for k in 1..=n {
            rows[n][k] = rows[n - 1][k - 1].clone() + rows[n - 1][k].clone();
        }
    }
    rows
}

/// Factorials and their inverses, for O(1) counting. Each method panics if `n` is past the table.
#[derive(Clone, Debug)]
pub struct Factorials<T> {
    products: Vec<T>,
    inverses: Vec<T>,
}

impl<T: Number> Factorials<T> {
    /// The table for `0..=max`. O(max) and one division. Panics unless `max!` has an inverse: a
    /// prime modulus must be above `max`, and `f64` ends at 170.
    #[track_caller]
    pub fn new(max: usize) -> Self {
        let (mut products, mut n) = (vec![T::one()], T::zero());
        for below in 0..max {
            n = n + T::one();
            products.push(products[below].clone() * n.clone());
        }
        let mut inverses = vec![products[max].clone().reciprocal(); max + 1];
        for below in (0..max).rev() {
            inverses[below] = inverses[below + 1].clone() * n.clone();
            n = n - T::one();
        }
        Self { products, inverses }
    }

    /// `n!`.
    pub fn factorial(&self, n: usize) -> T {
        self.products[n].clone()
    }

    /// `1 / n!`.
    pub fn inverse_factorial(&self, n: usize) -> T {
        self.inverses[n].clone()
    }

    /// The ways to pick `k` of `n` in order.
    pub fn arrange(&self, n: usize, k: usize) -> T {
        n.checked_sub(k)
            .map_or_else(T::zero, |rest| self.factorial(n) * self.inverse_factorial(rest))
    }

    /// The ways to pick `k` of `n` in no order.
    pub fn choose(&self, n: usize, k: usize) -> T {
        self.arrange(n, k) * self.inverse_factorial(k.min(n))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::Fraction;

    #[test]
    fn all_match_counting_subsets() {
        let (triangle, table) = (pascal::<u64>(12), Factorials::<Fraction>::new(10));
        for (n, k) in crate::grid::cells((11, 13)) {
            let count = (0..1u32 << n).filter(|set| set.count_ones() as usize == k).count() as i64;
            assert_eq!([binomial(n as u64, k as u64), triangle[n][k]], [count as u64; 2]);
            assert_eq!(table.choose(n, k), count.into());
            assert_eq!(table.arrange(n, k), (count * (1..=k as i64).product::<i64>()).into());
        }
    }

    #[test]
    fn the_largest_that_fit_are_exact() {
        assert!((0..=67).all(|k| binomial(67, k) == pascal::<u64>(67)[67][k as usize]));
        assert_eq!(binomial(u64::MAX, u64::MAX - 1), u64::MAX);
    }

    #[test]
    #[should_panic(expected = "cannot hold")]
    fn float_factorials_do_not_overflow_in_silence() {
        Factorials::<f64>::new(171);
    }
}
