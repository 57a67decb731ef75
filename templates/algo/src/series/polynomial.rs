//! The series type, and its arithmetic as a polynomial.

use crate::integer::Integer;
use crate::ntt::{Convolver, Spectrum};
use crate::primes::is_prime;
use std::{borrow::Borrow, ops};

/// A series modulo 998244353.
pub type Series = SeriesMod<998_244_353>;

/// The coefficients of a polynomial or the first of a series, lowest first, modulo a `P` below 2³⁰.
/// Whatever divides panics unless `P` is prime. It is also a `&[u32]`. Zeros at the end are kept,
/// and count in a comparison.
///
/// `+` and `-` are O(n) and `*` is O(n log n), on values or references, up to 2²³ terms. A modulus
/// that does not suit the transform, such as 1e9 + 7, takes three times as long as 998244353.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SeriesMod<const P: u32>(pub(super) Vec<u32>);

/// What a coefficient may be given as: an integer, or ac-library-rs's integer of the same modulus.
pub trait Residue {
    /// The value in `0..modulus`.
    #[track_caller]
    fn residue(self, modulus: u32) -> u32;
}

impl<T: Integer> Residue for T {
    #[inline]
    fn residue(self, modulus: u32) -> u32 {
        match self.to_i128() {
            value @ 0.. => (value as u64 % u64::from(modulus)) as u32,
            value => (value as i64).rem_euclid(modulus.into()) as u32,
        }
    }
}

/// Up to this many terms in the shorter factor, long multiplication is quicker than a transform.
const LONG_MULTIPLICATION: usize = 32;

impl<const P: u32> SeriesMod<P> {
    /// O(n).
    #[track_caller]
    pub fn new(coefficients: impl IntoIterator<Item = impl Residue>) -> Self {
        assert!(P < 1 << 30, "the modulus must be below 2^30");
        Self(coefficients.into_iter().map(|value| value.residue(P)).collect())
    }

    /// The coefficient of `x` to the power `degree`, which is 0 past the end. O(1).
    pub fn coefficient(&self, degree: usize) -> u32 {
        self.0.get(degree).copied().unwrap_or(0)
    }

    /// The coefficients in another type, such as a modular integer. O(n).
    pub fn values<T: From<u32>>(&self) -> Vec<T> {
        self.0.iter().map(|&value| T::from(value)).collect()
    }

    /// The first `len` terms, with zeros added if there are fewer. O(len).
    pub fn resized(&self, len: usize) -> Self {
        Self((0..len).map(|degree| self.coefficient(degree)).collect())
    }

    /// The polynomial without zeros at its end. O(n).
    pub fn trimmed(&self) -> Self {
        self.resized(self.0.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1))
    }

    /// Each coefficient times `factor`. O(n).
    #[track_caller]
    pub fn scaled(&self, factor: impl Residue) -> Self {
        let factor = factor.residue(P);
        Self(self.0.iter().map(|&value| Self::times(value, factor)).collect())
    }

    /// The polynomial's value at `x`. O(n).
    #[track_caller]
    pub fn evaluate(&self, x: impl Residue) -> u32 {
        let x = x.residue(P);
        self.0.iter().rfold(0, |total, &value| (Self::times(total, x) + value) % P)
    }

    /// O(n).
    pub fn derivative(&self) -> Self {
        Self(self.0.iter().zip(0..).skip(1).map(|(&value, n)| Self::times(value, n)).collect())
    }

    /// The integral whose constant term is 0. O(n). Panics if there are `P` terms or more.
    #[track_caller]
    pub fn integral(&self) -> Self {
        let terms = [0].iter().chain(&self.0).zip(Self::reciprocals(self.0.len() + 1));
        Self(terms.map(|(&value, reciprocal)| Self::times(value, reciprocal)).collect())
    }

    /// `1 / n` at each place n below `len`, but 0 at place 0.
    #[track_caller]
    pub(super) fn reciprocals(len: usize) -> Vec<u32> {
        Self::require_prime();
        assert!(len <= P as usize, "{len} terms would need a division by the modulus");
        let mut reciprocals = vec![0, 1];
        for n in 2..len as u32 {
            reciprocals.push(Self::times(P - P / n, reciprocals[(P % n) as usize]));
        }
        reciprocals
    }

    #[track_caller]
    pub(super) fn require_prime() {
        assert!(is_prime(P.into()), "this divides, and the modulus {P} is not prime");
    }

    pub(super) fn times(a: u32, b: u32) -> u32 {
        (u64::from(a) * u64::from(b) % u64::from(P)) as u32
    }

    pub(super) fn from_spectra(convolver: &Convolver, a: Spectrum, b: &Spectrum) -> Vec<u32> {
        convolver.product(a, b, |sum| sum.rem_euclid(P.into()) as u32)
    }

    fn sum(&self, other: &Self) -> Self {
        let degrees = 0..self.0.len().max(other.0.len());
        Self(degrees.map(|at| (self.coefficient(at) + other.coefficient(at)) % P).collect())
    }

    fn difference(&self, other: &Self) -> Self {
        let degrees = 0..self.0.len().max(other.0.len());
        Self(degrees.map(|at| (self.coefficient(at) + P - other.coefficient(at)) % P).collect())
    }

    fn product(&self, other: &Self) -> Self {
        let (long, short) =
            if self.0.len() < other.0.len() { (other, self) } else { (self, other) };
        if short.0.is_empty() {
            return Self(Vec::new());
        }
        let count = long.0.len() + short.0.len() - 1;
        if short.0.len() <= LONG_MULTIPLICATION {
            let mut terms = vec![0; count];
            for (degree, &factor) in short.0.iter().enumerate() {
                for (term, &value) in terms[degree..].iter_mut().zip(&long.0) {
                    *term = ((u64::from(*term) + u64::from(factor) * u64::from(value))
                        % u64::from(P)) as u32;
                }
            }
            return Self(terms);
        }
        let len = count.next_power_of_two();
        let convolver = Convolver::modulo(P, len);
        let [a, b] = [long, short].map(|factor| convolver.spectrum(&factor.0, len));
        Self(Self::from_spectra(&convolver, a, &b)).resized(count)
    }
}

impl<const P: u32> ops::Deref for SeriesMod<P> {
    type Target = [u32];
    fn deref(&self) -> &[u32] {
        &self.0
    }
}

impl<const P: u32, T: Residue> FromIterator<T> for SeriesMod<P> {
    fn from_iter<I: IntoIterator<Item = T>>(coefficients: I) -> Self {
        Self::new(coefficients)
    }
}

macro_rules! operators {
    ($($Op:ident $op:ident $Assign:ident $assign:ident $method:ident,)*) => {$(
        impl<const P: u32, T: Borrow<SeriesMod<P>>> ops::$Op<T> for &SeriesMod<P> {
            type Output = SeriesMod<P>;
            fn $op(self, other: T) -> SeriesMod<P> {
                self.$method(other.borrow())
            }
        }

        impl<const P: u32, T: Borrow<Self>> ops::$Op<T> for SeriesMod<P> {
            type Output = Self;
            fn $op(self, other: T) -> Self {
                self.$method(other.borrow())
            }
        }

        impl<const P: u32, T: Borrow<Self>> ops::$Assign<T> for SeriesMod<P> {
            fn $assign(&mut self, other: T) {
                *self = self.$method(other.borrow());
            }
        }
    )*};
}
operators!(
    Add add AddAssign add_assign sum,
    Sub sub SubAssign sub_assign difference,
    Mul mul MulAssign mul_assign product,
);
