//! Finite distributions.

use crate::number::Number;
use std::{collections::BTreeMap, ops::Add};

/// Outcomes `X` with chances `T`. Equal outcomes are merged, and those with no chance are dropped.
///
/// Making a distribution from n pairs is O(n log n). Outcomes are kept in order, so float results
/// are the same on every run.
#[derive(Clone, Debug, PartialEq)]
pub struct Dist<X, T = f64>(BTreeMap<X, T>);

impl<X: Ord, T: Number> Dist<X, T> {
    /// From pairs of an outcome and its chance. The chances are taken as they are.
    pub fn new(chances: impl IntoIterator<Item = (X, T)>) -> Self {
        let mut merged = BTreeMap::new();
        for (outcome, chance) in chances {
            if chance != T::zero() {
                let total = merged.entry(outcome).or_insert_with(T::zero);
                *total = total.clone() + chance;
            }
        }
        Self(merged)
    }

    /// From pairs of an outcome and its weight, scaled to sum to 1. Panics if they sum to 0, or
    /// if one is infinite or NaN.
    #[track_caller]
    pub fn weighted(weights: impl IntoIterator<Item = (X, T)>) -> Self {
        let mut weights = Vec::from_iter(weights);
        let sum = |weights: &[(X, T)]| weights.iter().fold(T::zero(), |a, (_, b)| a + b.clone());
        let is_finite = |value: &T| value.clone() * T::zero() == T::zero();
        let mut total = sum(&weights);
        let overflows = !is_finite(&total);
        if overflows {
            // Floats are divided by 2⁶⁴, which keeps their digits.
            let unit = (0..64).fold(T::one(), |unit, _| unit.clone() + unit);
            weights.iter_mut().for_each(|(_, weight)| *weight = weight.clone() / unit.clone());
            total = sum(&weights);
            assert!(is_finite(&total), "a weight is infinite or NaN");
        }
        let scale = total.clone().reciprocal();
        // A modular integer is slow to divide, but the reciprocal of a tiny float overflows.
        let divides = overflows || !is_finite(&scale);
        let mut dist = Self::new(weights);
        for chance in dist.0.values_mut() {
            let weight = chance.clone();
            *chance = if divides { weight / total.clone() } else { weight * scale.clone() };
        }
        dist
    }

    /// Each of `outcomes` equally likely; one listed twice is twice as likely. Panics on none.
    #[track_caller]
    pub fn uniform(outcomes: impl IntoIterator<Item = X>) -> Self {
        Self::weighted(outcomes.into_iter().map(|outcome| (outcome, T::one())))
    }

    /// Always `outcome`.
    pub fn certain(outcome: X) -> Self {
        Self::new([(outcome, T::one())])
    }

    /// `hit` with the given chance, otherwise `miss`.
    pub fn either(chance: T, hit: X, miss: X) -> Self {
        Self::new([(hit, chance.clone()), (miss, T::one() - chance)])
    }

    /// The outcomes in increasing order, with their chances. O(n).
    pub fn iter(&self) -> impl Iterator<Item = (&X, T)> {
        self.0.iter().map(|(outcome, chance)| (outcome, chance.clone()))
    }

    /// The distribution of `f(outcome)`. O(n log n).
    pub fn map<Y: Ord>(&self, mut f: impl FnMut(&X) -> Y) -> Dist<Y, T> {
        Dist::new(self.iter().map(|(outcome, chance)| (f(outcome), chance)))
    }

    /// The distribution after one random step from each outcome. O(m log m) for m moves in all.
    pub fn step<Y: Ord>(&self, mut next: impl FnMut(&X) -> Dist<Y, T>) -> Dist<Y, T> {
        Dist::new(self.iter().flat_map(|(from, reached)| {
            let moves = next(from).0.into_iter();
            moves.map(move |(to, chance)| (to, reached.clone() * chance))
        }))
    }

    /// The distribution of `f(x, y)` for independent `x` and `y`. O(nm log nm).
    pub fn combine<Y: Ord, Z: Ord>(
        &self,
        other: &Dist<Y, T>,
        mut f: impl FnMut(&X, &Y) -> Z,
    ) -> Dist<Z, T> {
        self.step(|x| other.map(|y| f(x, y)))
    }

    /// The distribution of the sum of `count` independent draws. O(log count) calls of `combine`.
    pub fn sum_of(&self, count: u64) -> Self
    where
        X: Clone + Default + Add<Output = X>,
    {
        if count == 0 {
            return Self::certain(X::default());
        }
        let add = |a: &X, b: &X| a.clone() + b.clone();
        let half = self.sum_of(count / 2);
        let mut sum = half.combine(&half, add);
        if count % 2 == 1 {
            sum = sum.combine(self, add);
        }
        sum
    }

    /// The distribution once `event` is known to hold. O(n log n). Panics if it has no chance.
    #[track_caller]
    pub fn given(&self, mut event: impl FnMut(&X) -> bool) -> Self
    where
        X: Clone,
    {
        Self::weighted(self.0.clone().into_iter().filter(|(outcome, _)| event(outcome)))
    }

    /// The chance that `event` holds. O(n).
    pub fn chance(&self, mut event: impl FnMut(&X) -> bool) -> T {
        self.expectation(|outcome| if event(outcome) { T::one() } else { T::zero() })
    }

    /// The expected `value` of the outcome. O(n).
    pub fn expectation(&self, mut value: impl FnMut(&X) -> T) -> T {
        self.iter().fold(T::zero(), |total, (outcome, chance)| total + chance * value(outcome))
    }

    /// The variance of `value`, which is called twice for each outcome. O(n).
    pub fn variance(&self, mut value: impl FnMut(&X) -> T) -> T {
        let mean = self.expectation(&mut value);
        self.expectation(|outcome| (value(outcome) - mean.clone()).power(2))
    }
}
