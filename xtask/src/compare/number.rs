//! Reads decimal numbers, and measures how far apart two are.

use crate::base::settings::Settings;

/// How far a number may be from the answer. Meeting either bound is enough.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

/// An error, beside the bound that it came closest to meeting.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Deviation {
    pub error: f64,
    pub tolerance: f64,
    pub within: bool,
}

impl Tolerance {
    pub fn of(settings: &Settings) -> Option<Self> {
        let absolute = settings.abs_tolerance.or(settings.tolerance);
        let relative = settings.rel_tolerance.or(settings.tolerance);
        absolute.or(relative).map(|_| Tolerance { absolute, relative })
    }

    /// The usual rule: |a − b| ≤ ε · max(1, |b|).
    pub fn either(epsilon: f64) -> Self {
        Tolerance { absolute: Some(epsilon), relative: Some(epsilon) }
    }

    #[inline]
    pub fn deviation(self, got: f64, expected: f64) -> Deviation {
        self.estimate(got, expected).0
    }

    /// The deviation, and whether it is too far from the bound for rounding to have decided it.
    #[inline]
    fn estimate(self, got: f64, expected: f64) -> (Deviation, bool) {
        let (distance, size) = ((got - expected).abs(), expected.abs());
        let (tolerance, scale) = match (self.absolute, self.relative) {
            (Some(absolute), Some(relative)) if relative * size > absolute => (relative, size),
            (None, Some(relative)) => (relative, size),
            (absolute, _) => (absolute.unwrap_or(0.0), 1.0),
        };
        let allowed = tolerance * scale;
        // In binary, 1.1 − 1 is a hair more than 0.1.
        let blur = 2.0 * f64::EPSILON * (size + distance);
        let error = if distance == 0.0 { 0.0 } else { distance / scale };
        let within = distance <= allowed + blur.min(allowed * 1e-3);
        (Deviation { error, tolerance, within }, (distance - allowed).abs() > 4.0 * blur)
    }
}

impl Deviation {
    /// The one that uses more of its tolerance.
    #[inline]
    pub fn worse(self, other: Self) -> Self {
        let further = other.error * self.tolerance > self.error * other.tolerance;
        let only_other_fails = self.within && !other.within;
        if only_other_fails || further { other } else { self }
    }
}

/// A finite decimal number. `inf`, `nan` and hexadecimal are words.
#[derive(Debug, Clone, Copy)]
pub(super) struct Number {
    pub value: f64,
    /// How many digits it has, if it is written as an integer.
    integer_digits: Option<usize>,
}

/// Any integer of this many digits is exact as a float.
const EXACT_DIGITS: usize = 15;

const POWERS_OF_TEN: [f64; 20] = {
    let mut powers = [1.0; 20];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10.0;
        exponent += 1;
    }
    powers
};

impl Number {
    /// Reads a number such as `-12.5` from the start of `bytes` in one pass, and gives its length.
    ///
    /// It calls no generic function of std's, such as `get`. In the build for `cargo xtask` those
    /// are shared with the unoptimised dependencies, and comparing would take three times as long.
    #[inline]
    pub fn plain_prefix(bytes: &[u8]) -> Option<(Self, usize)> {
        let sign = usize::from(matches!(bytes, [b'-', ..]));
        let mut mantissa = 0;
        let whole = append_digits(&mut mantissa, bytes, sign);
        let point = sign + whole < bytes.len() && bytes[sign + whole] == b'.';
        let start = sign + whole + usize::from(point);
        let fraction = append_digits(&mut mantissa, bytes, start);
        if whole + fraction == 0 || whole + fraction >= POWERS_OF_TEN.len() {
            return None;
        }
        let size = mantissa as f64 / POWERS_OF_TEN[fraction];
        let value = if sign == 1 { -size } else { size };
        Some((Number { value, integer_digits: (!point).then_some(whole) }, start + fraction))
    }

    pub fn parse(token: &[u8]) -> Option<Self> {
        if let Some((number, length)) = Self::plain_prefix(token)
            && length == token.len()
        {
            return Some(number);
        }
        let text = str::from_utf8(token).ok()?;
        let value = text.parse().ok().filter(|value: &f64| value.is_finite())?;
        let digits = text.trim_start_matches(['-', '+']);
        let is_integer = digits.bytes().all(|byte| byte.is_ascii_digit());
        Some(Number { value, integer_digits: is_integer.then_some(digits.len()) })
    }

    pub fn is_integer(self) -> bool {
        self.integer_digits.is_some()
    }

    pub fn is_long_integer(self) -> bool {
        self.integer_digits.is_some_and(|digits| digits > EXACT_DIGITS)
    }

    /// How far this is from `expected`, unless floats are too coarse to tell. Long integers have no
    /// distance: they are equal or wrong.
    #[inline]
    pub fn deviation(self, expected: Self, tolerance: Tolerance) -> Option<Deviation> {
        let (deviation, is_clear) = tolerance.estimate(self.value, expected.value);
        match (self.integer_digits, expected.integer_digits) {
            (Some(a), Some(b)) => (a.max(b) <= EXACT_DIGITS).then_some(deviation),
            _ => is_clear.then_some(deviation),
        }
    }
}

/// Appends the digits from `start` on to `mantissa`, and counts them.
#[inline]
fn append_digits(mantissa: &mut u64, bytes: &[u8], start: usize) -> usize {
    let mut end = start;
    while end < bytes.len()
        && let digit @ b'0'..=b'9' = bytes[end]
    {
        *mantissa = mantissa.wrapping_mul(10).wrapping_add((digit - b'0') as u64);
        end += 1;
    }
    end - start
}
