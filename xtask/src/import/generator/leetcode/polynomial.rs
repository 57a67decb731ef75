//! Sums of products of a case's numbers, such as `n * n - n`, and what values they can take.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Add, Mul, Sub};

use super::inputs::Place;

/// The least and the greatest value of each number.
pub type Intervals = BTreeMap<Place, (i128, i128)>;

/// How many boxes a proof may look at.
const PROOF_STEPS: usize = 300;

/// Each product's sorted factors, with its coefficient, which is never 0. Arithmetic saturates, far
/// beyond the numbers that a generator may hold.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Polynomial(BTreeMap<Vec<Place>, i128>);

impl From<i128> for Polynomial {
    fn from(value: i128) -> Self {
        Self::from_terms([(Vec::new(), value)])
    }
}

impl From<&Place> for Polynomial {
    fn from(place: &Place) -> Self {
        Self::from_terms([(vec![place.clone()], 1)])
    }
}

impl Polynomial {
    fn from_terms(terms: impl IntoIterator<Item = (Vec<Place>, i128)>) -> Self {
        let mut sum = BTreeMap::new();
        for (mut factors, coefficient) in terms {
            factors.sort();
            let total: &mut i128 = sum.entry(factors).or_default();
            *total = total.saturating_add(coefficient).max(-i128::MAX);
        }
        sum.retain(|_, coefficient| *coefficient != 0);
        Polynomial(sum)
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (&[Place], i128)> {
        self.0.iter().map(|(factors, &coefficient)| (&factors[..], coefficient))
    }

    pub fn places(&self) -> BTreeSet<&Place> {
        self.0.keys().flatten().collect()
    }

    pub fn has(&self, place: &Place) -> bool {
        self.0.keys().any(|factors| factors.contains(place))
    }

    /// Whether `place` is in a term with this sign, which is 1 or -1.
    pub fn has_with_sign(&self, place: &Place, sign: i128) -> bool {
        self.terms().any(|(factors, it)| factors.contains(place) && it.signum() == sign)
    }

    pub fn constant(&self) -> Option<i128> {
        self.0.keys().all(Vec::is_empty).then(|| self.0.values().sum())
    }

    /// Whether it is as small as those of real statements, so that work on it stays cheap and exact.
    pub fn is_modest(&self) -> bool {
        self.0.len() <= 12
            && self.terms().all(|(factors, it)| factors.len() <= 3 && it.abs() <= 1 << 64)
    }

    /// `a` and `b` such that this is `a * place + b`, unless `place` is squared.
    pub fn linear_in(&self, place: &Place) -> Option<(Self, Self)> {
        let (mut with, mut without) = (Vec::new(), Vec::new());
        for (factors, coefficient) in self.terms() {
            let others = Vec::from_iter(factors.iter().filter(|&it| it != place).cloned());
            match factors.len() - others.len() {
                0 => without.push((others, coefficient)),
                1 => with.push((others, coefficient)),
                _ => return None,
            }
        }
        Some((Self::from_terms(with), Self::from_terms(without)))
    }

    /// With `value` wherever `place` stands.
    pub fn with(&self, place: &Place, value: &Self) -> Self {
        if !self.has(place) {
            return self.clone();
        }
        let factor = |it: &Place| if it == place { value.clone() } else { it.into() };
        let product = |(factors, coefficient): (&[Place], i128)| {
            factors.iter().map(factor).fold(Self::from(coefficient), Mul::mul)
        };
        self.terms().map(product).fold(Self::default(), Add::add)
    }

    /// Bounds on its value, which may be loose.
    pub fn interval(&self, intervals: &Intervals) -> (i128, i128) {
        let terms = self.terms().map(|term| term_interval(term, intervals));
        terms.fold((0, 0), |sum, term| (sum.0.saturating_add(term.0), sum.1.saturating_add(term.1)))
    }

    /// Whether it can be worked out in `i64`, in any order.
    pub fn fits_i64(&self, intervals: &Intervals) -> bool {
        let terms = self.terms().map(|term| term_interval(term, intervals));
        let sizes = terms.map(|(low, high)| low.unsigned_abs().max(high.unsigned_abs()));
        sizes.fold(0, u128::saturating_add) <= i64::MAX as u128
    }

    /// `true` only if it is never negative. The widest interval is halved until that shows.
    pub fn is_never_negative(&self, intervals: &Intervals) -> bool {
        let own = self.places().into_iter().map(|place| (place.clone(), intervals[place]));
        let mut open = vec![Intervals::from_iter(own)];
        for _ in 0..PROOF_STEPS {
            let Some(part) = open.pop() else { return true };
            let (least, most) = self.interval(&part);
            if least >= 0 {
                continue;
            }
            let is_exact = self.terms().all(|(factors, _)| factors.len() <= 1);
            let widest = part.iter().max_by_key(|(_, (low, high))| high - low);
            let Some((place, &(low, high))) = widest.filter(|_| most >= 0 && !is_exact) else {
                return false;
            };
            let middle = (low + high).div_euclid(2);
            for half in [(middle + 1, high), (low, middle)] {
                let mut part = part.clone();
                part.insert(place.clone(), half);
                open.push(part);
            }
        }
        false
    }
}

fn term_interval((factors, coefficient): (&[Place], i128), intervals: &Intervals) -> (i128, i128) {
    factors.iter().fold((coefficient, coefficient), |(a, b), place| {
        let (c, d) = intervals[place];
        let mut corners = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| x.saturating_mul(y));
        corners.sort_unstable();
        (corners[0], corners[3])
    })
}

impl<T: Into<Polynomial>> Add<T> for Polynomial {
    type Output = Self;

    fn add(self, other: T) -> Self {
        Self::from_terms(self.0.into_iter().chain(other.into().0))
    }
}

impl<T: Into<Polynomial>> Sub<T> for Polynomial {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(other.into().mul(-1))
    }
}

impl<T: Into<Polynomial>> Mul<T> for Polynomial {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        let other = other.into();
        let pairs = self.terms().flat_map(|own| other.terms().map(move |other| (own, other)));
        Self::from_terms(pairs.map(|((a, x), (b, y))| ([a, b].concat(), x.saturating_mul(y))))
    }
}
