//! Fixed-point decimals.

use crate::io::{DecimalDigits, Io, Readable};
use std::{fmt, iter::Sum, ops, str::FromStr};

const PLACES: usize = 18;
pub(super) const UNIT: i128 = 10i128.pow(PLACES as u32);

/// An exact decimal with up to 18 places and a size up to 1e20, for input such as `0.1666`.
///
/// It adds, subtracts and multiplies, and multiplies or divides by an `i64`, all in O(1). It never
/// rounds: a result that does not fit is a panic. `{:.3}` prints it rounded, ties to even.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(pub(super) i128);

impl Decimal {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(UNIT);

    /// The value as a float, to about 16 digits.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / UNIT as f64
    }

    /// The value in any number type that divides, such as a modular integer. O(digits).
    /// Panics past 18 digits in all.
    #[track_caller]
    pub fn to_number<T: super::Number>(self) -> T {
        let (mut units, mut scale) = (self.0, UNIT as i64);
        while scale > 1 && units % 10 == 0 {
            (units, scale) = (units / 10, scale / 10);
        }
        T::ratio(units.try_into().expect("the Decimal has more than 18 digits"), scale)
    }

    /// The greatest integer that is not above the value.
    pub fn floor(self) -> i128 {
        self.0.div_euclid(UNIT)
    }

    /// The value without its sign.
    pub fn abs(self) -> Self {
        fitted(self.0.checked_abs())
    }
}

fn fitted(units: Option<i128>) -> Decimal {
    Decimal(units.expect("Decimal overflow: use BigFraction"))
}

fn divided(units: i128, by: i128) -> Decimal {
    assert!(units % by == 0, "inexact Decimal: use Fraction");
    Decimal(units / by)
}

impl From<i64> for Decimal {
    fn from(value: i64) -> Self {
        Self(UNIT * value as i128)
    }
}

impl ops::Add for Decimal {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        fitted(self.0.checked_add(other.0))
    }
}

impl ops::Sub for Decimal {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        fitted(self.0.checked_sub(other.0))
    }
}

impl ops::Neg for Decimal {
    type Output = Self;
    fn neg(self) -> Self {
        Self(0) - self
    }
}

impl ops::AddAssign for Decimal {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Decimal {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl ops::Mul for Decimal {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        // In parts, since the product of the units overflows long before the result does.
        let (whole, part) = (self.0 / UNIT, self.0 % UNIT);
        fitted(whole.checked_mul(other.0))
            + Self(part * (other.0 / UNIT))
            + divided(part * (other.0 % UNIT), UNIT)
    }
}

impl ops::Mul<i64> for Decimal {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        fitted(self.0.checked_mul(factor.into()))
    }
}

impl ops::Div<i64> for Decimal {
    type Output = Self;
    fn div(self, divisor: i64) -> Self {
        divided(self.0, divisor.into())
    }
}

impl Sum for Decimal {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self(0), |sum, value| sum + value)
    }
}

impl FromStr for Decimal {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (whole, part) = text.split_once('.').unwrap_or((text, ""));
        let part = part.trim_end_matches('0');
        let plain = part.len() <= PLACES && !part.contains(['+', '-']);
        match format!("{whole}{part:0<PLACES$}").parse() {
            Ok(units) if plain && text.contains(char::is_numeric) => Ok(Self(units)),
            _ => Err("not a decimal of at most 18 places"),
        }
    }
}

impl Readable for Decimal {
    fn read(io: &mut Io) -> Self {
        io.parse()
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let places = f.precision().unwrap_or(PLACES);
        let step = 10u128.pow(PLACES.saturating_sub(places) as u32);
        let size = self.0.unsigned_abs();
        // Half a step rounds up only after an odd digit.
        let size = (size + (step - 1 + size / step % 2) / 2) / step * step;
        let part = format!("{:0PLACES$}", size % UNIT as u128);
        let part = part.trim_end_matches('0');
        let width = f.precision().unwrap_or(0);
        let text = format!("{}.{part:0<width$}", size / UNIT as u128);
        f.pad_integral(self.0 >= 0 || size == 0, "", text.trim_end_matches('.'))
    }
}

impl DecimalDigits for Decimal {
    fn decimal_digits(&self, _: usize) -> String {
        self.to_string()
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
