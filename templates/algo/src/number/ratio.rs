//! Fractions.

use super::{decimal::UNIT, power::GenericPower, BigInt, Decimal, Whole};
use crate::integer::Integer;
use crate::io::rounding::{round_up, with_point};
use crate::io::{DecimalDigits, Io, Readable};
use std::{cmp::Ordering, fmt, iter, ops, str::FromStr};

/// A fraction of two `i128`: quick and `Copy`. Overflow is a panic, never a wrong value.
pub type Fraction = Ratio<i128>;

/// A fraction of any size. An operation is O(digits²).
pub type BigFraction = Ratio<BigInt>;

/// A fraction in lowest terms. Each operation costs a gcd or two; division by zero is a panic.
///
/// It reads `3/4`, `0.75` or `3`. It prints as `3/4` or `3`, and with `{:.3}` as a decimal rounded
/// exactly, ties to even.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ratio<I>(I, I);

impl<I: Whole> Ratio<I> {
    /// `numerator / denominator`. Panics if the denominator is zero.
    #[track_caller]
    pub fn new(numerator: I, denominator: I) -> Self {
        assert!(denominator != 0.into(), "division by zero");
        let mut common = numerator.gcd(&denominator);
        if denominator < 0.into() {
            common = I::from(0).minus(&common);
        }
        let (above, below) = (numerator.div_rem(&common).0, denominator.div_rem(&common).0);
        Self(above, below)
    }

    /// The numerator, which has the sign.
    pub fn numerator(&self) -> I {
        self.0.clone()
    }

    /// The denominator, always positive.
    pub fn denominator(&self) -> I {
        self.1.clone()
    }

    /// The greatest integer that is not above the value. One division.
    pub fn floor(&self) -> I {
        self.split().0
    }

    /// The value to the power `exponent`. O(log exponent) products.
    pub fn power(self, exponent: u64) -> Self {
        GenericPower::power(self, exponent)
    }

    /// [`power`](Self::power) for an exponent of any type. A negative one takes the reciprocal.
    #[track_caller]
    pub fn pow(&self, exponent: impl Integer) -> Self {
        GenericPower::pow(self, exponent)
    }

    /// The value as a float, even if its parts are too large for one. O(digits²).
    pub fn to_f64(&self) -> f64 {
        let digits = |value: &I| value.to_string().len();
        let places = (digits(&self.1) + 20).saturating_sub(digits(&self.0));
        let size: f64 = self.decimals(places).parse().unwrap();
        size.copysign(if self.0 < 0.into() { -1.0 } else { 1.0 })
    }

    /// The floor, and the numerator of what is left over.
    fn split(&self) -> (I, I) {
        match self.0.div_rem(&self.1) {
            (whole, rest) if rest < 0.into() => (whole.minus(&1.into()), rest.plus(&self.1)),
            parts => parts,
        }
    }

    /// The digits of the size up to `places` decimals, and the numerator of what is left over.
    fn long_division(&self, places: usize) -> (Vec<u8>, I) {
        let (whole, mut rest) = self.0.magnitude().div_rem(&self.1);
        let mut digits = whole.to_string().into_bytes();
        for _ in 0..places {
            // Ten additions modulo the denominator, as `rest * 10` could overflow.
            let (step, gap, mut digit) = (rest.clone(), self.1.minus(&rest), b'0');
            for _ in 1..10 {
                let wraps = rest >= gap;
                digit += u8::from(wraps);
                rest = if wraps { rest.minus(&gap) } else { rest.plus(&step) };
            }
            digits.push(digit);
        }
        (digits, rest)
    }

    /// The size as a rounded decimal.
    fn decimals(&self, places: usize) -> String {
        let (mut digits, rest) = self.long_division(places);
        let odd = digits[digits.len() - 1] % 2;
        if rest.cmp(&self.1.minus(&rest)).then(odd.cmp(&0)).is_gt() {
            round_up(&mut digits);
        }
        with_point(&digits, places)
    }
}

impl<I: Whole> From<i64> for Ratio<I> {
    fn from(value: i64) -> Self {
        Self(value.into(), 1.into())
    }
}

impl From<Decimal> for Ratio<i128> {
    fn from(value: Decimal) -> Self {
        Self::new(value.0, UNIT)
    }
}

impl<I: Whole> Default for Ratio<I> {
    fn default() -> Self {
        0.into()
    }
}

impl<I: Whole> ops::Add for Ratio<I> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        // Cancelling first keeps the products, and the final gcd, small.
        let common = self.1.gcd(&other.1);
        let (left, right) = (self.1.div_rem(&common).0, other.1.div_rem(&common).0);
        let sum = Self::new(self.0.times(&right).plus(&other.0.times(&left)), common);
        let denominator = sum.1.times(&left).times(&right);
        Self(sum.0, denominator)
    }
}

impl<I: Whole> ops::Neg for Ratio<I> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(I::from(0).minus(&self.0), self.1)
    }
}

impl<I: Whole> ops::Sub for Ratio<I> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<I: Whole> ops::Mul for Ratio<I> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let (left, right) = (Self::new(self.0, other.1), Self::new(other.0, self.1));
        Self(left.0.times(&right.0), left.1.times(&right.1))
    }
}

impl<I: Whole> ops::Div for Ratio<I> {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        // The product reduces, mends the sign, and refuses a zero denominator.
        ops::Mul::mul(self, Self(other.1, other.0))
    }
}

macro_rules! assignments {
    ($($Assign:ident $assign:ident $op:tt)*) => {$(
        impl<I: Whole> ops::$Assign for Ratio<I> {
            fn $assign(&mut self, other: Self) {
                *self = self.clone() $op other;
            }
        }
    )*};
}
assignments!(AddAssign add_assign + SubAssign sub_assign - MulAssign mul_assign * DivAssign div_assign /);

impl<I: Whole> iter::Sum for Ratio<I> {
    fn sum<V: Iterator<Item = Self>>(values: V) -> Self {
        values.fold(0.into(), |sum, value| sum + value)
    }
}

impl<I: Whole> iter::Product for Ratio<I> {
    fn product<V: Iterator<Item = Self>>(values: V) -> Self {
        values.fold(1.into(), |product, value| product * value)
    }
}

impl<I: Whole> Ord for Ratio<I> {
    /// By continued fractions, which cannot overflow as cross products can.
    fn cmp(&self, other: &Self) -> Ordering {
        let (mut a, mut b) = (self.clone(), other.clone());
        loop {
            let (left, right) = (a.split(), b.split());
            if left.0 != right.0 || left.1 == 0.into() || right.1 == 0.into() {
                return left.cmp(&right);
            }
            (a, b) = (Self(b.1, right.1), Self(a.1, left.1));
        }
    }
}

impl<I: Whole> PartialOrd for Ratio<I> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<I: Whole> FromStr for Ratio<I> {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (above, below) = match text.split_once('.') {
            Some((whole, part)) if !part.contains(['+', '-']) => {
                (format!("{whole}{part}").parse(), format!("1{}", "0".repeat(part.len())).parse())
            }
            _ => {
                let (above, below) = text.split_once('/').unwrap_or((text, "1"));
                (above.parse::<I>(), below.parse::<I>())
            }
        };
        match (above, below) {
            (Ok(above), Ok(below)) if below != 0.into() => Ok(Self::new(above, below)),
            _ => Err("not a fraction"),
        }
    }
}

impl<I: Whole> Readable for Ratio<I> {
    fn read(io: &mut Io) -> Self {
        io.parse()
    }
}

impl<I: Whole> fmt::Display for Ratio<I> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = match f.precision() {
            Some(places) => self.decimals(places),
            None if self.1 == 1.into() => self.0.magnitude().to_string(),
            None => format!("{}/{}", self.0.magnitude(), self.1),
        };
        let shows_zero = size.trim_matches(['0', '.']).is_empty();
        f.pad_integral(self.0 > 0.into() || shows_zero, "", &size)
    }
}

impl<I: Whole> DecimalDigits for Ratio<I> {
    fn decimal_digits(&self, places: usize) -> String {
        let sign = if self.0 < 0.into() { "-" } else { "" };
        let (digits, _) = self.long_division(places);
        format!("{sign}{}", with_point(&digits, places))
    }
}

impl<I: Whole> fmt::Debug for Ratio<I> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
