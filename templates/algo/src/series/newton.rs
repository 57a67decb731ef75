//! Functions of a series, by Newton's method: each step doubles the terms that are right.

use super::SeriesMod;
use crate::ntt::{Convolver, Spectrum};
use crate::{modular::sqrt_mod, primes::power_mod};

/// Each gives the first `len` terms, in O(len log len). All but `inverse` panic if `len` is over
/// `P`.
impl<const P: u32> SeriesMod<P> {
    /// `1 / self`. Panics if the constant term is 0.
    #[track_caller]
    pub fn inverse(&self, len: usize) -> Self {
        Self::require_prime();
        assert!(self.coefficient(0) != 0, "a series whose constant term is 0 has no inverse");
        let convolver = Convolver::modulo(P, len.next_power_of_two());
        let mut inverse = vec![Self::raised(self.0[0], u64::from(P) - 2)];
        while inverse.len() < len {
            self.double_inverse(&mut inverse, &convolver);
        }
        Self(inverse).resized(len)
    }

    /// g becomes g - g(fg - 1). What wraps around in these products falls on terms that are known.
    fn double_inverse(&self, inverse: &mut Vec<u32>, convolver: &Convolver) {
        let (known, len) = (inverse.len(), 2 * inverse.len());
        let spectrum = convolver.spectrum(inverse, len);
        let times_inverse = |terms: &[u32]| {
            Self::from_spectra(convolver, convolver.spectrum(terms, len), &spectrum)
        };
        let mut error = times_inverse(&self.0[..len.min(self.0.len())]);
        error[..known].fill(0);
        inverse.extend(times_inverse(&error)[known..].iter().map(|value| (P - value) % P));
    }

    /// The natural logarithm. Panics unless the constant term is 1.
    #[track_caller]
    pub fn log(&self, len: usize) -> Self {
        assert!(self.coefficient(0) == 1, "a logarithm needs a constant term of 1");
        let slope = self.resized(len).derivative() * self.inverse(len);
        slope.resized(len.saturating_sub(1)).integral().resized(len)
    }

    /// e to the power `self`. Panics unless the constant term is 0.
    #[track_caller]
    pub fn exp(&self, len: usize) -> Self {
        assert!(self.coefficient(0) == 0, "an exponential needs a constant term of 0");
        let convolver = Convolver::modulo(P, len.next_power_of_two());
        let (slope, reciprocals) = (self.resized(len).derivative(), Self::reciprocals(len));
        let (mut exp, mut inverse) = (Self(vec![1]), vec![1]);
        while exp.0.len() < len {
            let known = exp.0.len();
            if inverse.len() < known {
                exp.double_inverse(&mut inverse, &convolver);
            }
            let spectrum = |terms: &[u32]| convolver.spectrum(terms, 2 * known);
            let times = |a: &[u32], b: &Spectrum| Self::from_spectra(&convolver, spectrum(a), b);
            // g becomes g + g(f - log g), where (f - log g)' = (gf' - g') / g. That numerator
            // starts where g' ends, so it is the later terms of gf'.
            let old = spectrum(&exp.0);
            let numerator = times(&slope.resized(2 * known - 1).0, &old);
            let mut gap = times(&numerator[known - 1..2 * known - 1], &spectrum(&inverse));
            gap.truncate(known.min(len - known));
            for (term, &reciprocal) in gap.iter_mut().zip(&reciprocals[known..]) {
                *term = Self::times(*term, reciprocal);
            }
            exp.0.extend(&times(&gap, &old)[..gap.len()]);
        }
        exp.resized(len)
    }

    /// `self` to the power `exponent`, whatever its constant term.
    #[track_caller]
    pub fn pow(&self, exponent: u64, len: usize) -> Self {
        match self.lowest_term() {
            Some((degree, value)) => {
                let shift = exponent.saturating_mul(degree as u64).min(len as u64) as usize;
                self.power_from(degree, exponent, (shift, Self::raised(value, exponent)), len)
            }
            None => Self(vec![u32::from(exponent == 0)]).resized(len),
        }
    }

    /// A square root; `None` if there is none. Panics if `P` is 2.
    #[track_caller]
    pub fn sqrt(&self, len: usize) -> Option<Self> {
        Self::require_prime();
        assert!(P > 2, "a square root needs an odd modulus");
        let Some((degree, value)) = self.lowest_term() else { return Some(self.resized(len)) };
        let root = sqrt_mod(value.into(), P.into()).filter(|_| degree % 2 == 0)?;
        let half = u64::from(P / 2 + 1);
        Some(self.power_from(degree, half, ((degree / 2).min(len), root as u32), len))
    }

    /// The degree and the coefficient of the first term that is not 0.
    fn lowest_term(&self) -> Option<(usize, u32)> {
        self.0.iter().copied().enumerate().find(|term| term.1 != 0)
    }

    /// Divides by the term at `degree`, takes the power, and multiplies by the term `lowest`.
    #[track_caller]
    fn power_from(&self, degree: usize, exponent: u64, lowest: (usize, u32), len: usize) -> Self {
        let (shift, value) = lowest;
        let reciprocal = Self::raised(self.0[degree], u64::from(P) - 2);
        let unit = Self(self.0[degree..].to_vec()).scaled(reciprocal);
        let power = unit.log(len - shift).scaled(exponent).exp(len - shift).scaled(value);
        Self([vec![0; shift], power.0].concat())
    }

    fn raised(base: u32, exponent: u64) -> u32 {
        power_mod(base.into(), exponent, P.into()) as u32
    }
}

impl<const P: u32> SeriesMod<P> {
    /// The quotient and the remainder as polynomials, both [`trimmed`](Self::trimmed). O(n log n).
    /// Panics if `divisor` is zero.
    #[track_caller]
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let divisor = divisor.trimmed();
        assert!(!divisor.0.is_empty(), "division by zero");
        // Reversed, the quotient is the start of a quotient of series.
        let len = (self.0.len() + 1).saturating_sub(divisor.0.len());
        let reversed = |series: &Self| Self(series.0.iter().rev().copied().take(len).collect());
        let mut quotient = Self(Vec::new());
        if len > 0 {
            quotient = reversed(&(reversed(self) * reversed(&divisor).inverse(len)).resized(len));
        }
        let low = divisor.0.len() - 1;
        let rest = self - quotient.resized(len.min(low)) * divisor;
        (quotient.trimmed(), rest.resized(low).trimmed())
    }
}
