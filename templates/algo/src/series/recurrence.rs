//! Linear recurrences: `a[n] = c[0] * a[n - 1] + c[1] * a[n - 2] + …`.

use super::SeriesMod;
use crate::{ntt::Convolver, number::Number};

/// Term `n`, counting from 0, of the sequence that starts with `first` and follows `coefficients`.
/// O(d log d log n) for d coefficients, by Bostan and Mori. Panics unless d terms or more are
/// given.
#[track_caller]
pub fn nth_term<const P: u32>(
    first: &SeriesMod<P>,
    coefficients: &SeriesMod<P>,
    mut n: u64,
) -> u32 {
    let order = coefficients.len();
    assert!(first.len() >= order, "{order} coefficients need as many first terms");
    if n < first.len() as u64 {
        return first[n as usize];
    }
    let spare = first.len() - order;
    n -= spare as u64;
    // The sequence is the series above / below.
    let negated = coefficients.iter().map(|&value| P - value);
    let below = SeriesMod::<P>::new([1].into_iter().chain(negated));
    let mut above = (SeriesMod(first[spare..].to_vec()) * &below).resized(order + 1).0;
    above[order] = 0;
    let (mut below, len) = (below.0, (2 * order + 1).next_power_of_two().max(2));
    let convolver = Convolver::modulo(P, len);
    while n > 0 {
        // Times below(-x), the denominator has only even terms, so half of the numerator matters.
        let mut mirrored = convolver.spectrum(&below, len);
        mirrored
            .iter_mut()
            .flat_map(|values| values.chunks_mut(2))
            .for_each(|pair| pair.swap(0, 1));
        let product =
            SeriesMod::<P>::from_spectra(&convolver, convolver.spectrum(&above, len), &mirrored);
        above = every_other(&product[n as usize % 2..]);
        let [even, odd] =
            [0, 1].map(|start| mirrored.iter().map(|all| every_other(&all[start..])).collect());
        below = SeriesMod::<P>::from_spectra(&convolver, even, &odd);
        n /= 2;
    }
    above[0]
}

fn every_other(values: &[u32]) -> Vec<u32> {
    values.iter().step_by(2).copied().collect()
}

/// The fewest coefficients that `terms` follow, by Berlekamp and Massey. O(n²). Twice as many terms
/// as coefficients make it certain. `T` must divide exactly, as a fraction or a modular integer
/// does.
///
/// ```
/// use algo::{number::Fraction, series::find_recurrence};
///
/// let squares = [0, 1, 4, 9, 16, 25].map(Fraction::from);
/// assert_eq!(find_recurrence(&squares), [3, -3, 1].map(Fraction::from));
/// ```
#[track_caller]
pub fn find_recurrence<T: Number>(terms: &[T]) -> Vec<T> {
    // A rule r holds at a place where the sum of r[i] * terms[place - i] is zero.
    let mut rule = vec![T::one()];
    // The rule before the last time it grew, one over its error, and the place after that error.
    let (mut older, mut older_scale, mut older_end) = (rule.clone(), T::one(), 0);
    for end in 1..=terms.len() {
        let products = rule.iter().zip(terms[..end].iter().rev());
        let error = products.fold(T::zero(), |sum, (a, b)| sum + a.clone() * b.clone());
        if error == T::zero() {
            continue;
        }
        let (shift, factor) = (end - older_end, error.clone() * older_scale.clone());
        let outgrown = (shift + older.len() > rule.len()).then(|| rule.clone());
        rule.resize(rule.len().max(shift + older.len()), T::zero());
        for (value, old) in rule[shift..].iter_mut().zip(&older) {
            *value = value.clone() - factor.clone() * old.clone();
        }
        if let Some(outgrown) = outgrown {
            (older, older_scale, older_end) = (outgrown, error.reciprocal(), end);
        }
    }
    rule.into_iter().skip(1).map(|value| T::zero() - value).collect()
}
