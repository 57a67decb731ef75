//! Integers of any size.

use super::limbs::{self, BASE, DIGITS};
use super::{division::divide, power::GenericPower, Whole};
use crate::integer::{AnyInteger, Integer};
use crate::io::{DecimalDigits, Io, Readable};
use std::{cmp::Ordering, fmt, str::FromStr};

/// An integer of any size. Every operator takes values, references and machine integers, and gives
/// what it would for an `i64`. A machine integer may be on either side of `+ - * / %`, and goes on
/// the right of the rest.
///
/// For n digits, adding, reading, printing, and multiplying or dividing by a machine integer are
/// O(n). Other products and quotients are O(n log n), up to 75 million digits. `&`, `|` and `^` are
/// O(n²), since the digits are decimal.
///
/// ```
/// use algo::number::BigInt;
///
/// let googol = BigInt::from(10u8).pow(100);
/// let mut n = (&googol + 1) * &googol / 7u64;
/// n %= 1000;
/// assert!(n == 142 && googol.isqrt().to_string().len() == 51);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BigInt {
    negative: bool,
    limbs: Vec<u32>,
}

fn signed(negative: bool, limbs: Vec<u32>) -> BigInt {
    let negative = negative && !limbs.is_empty();
    BigInt { negative, limbs }
}

/// The sum of `a` and a number given by its sign and size.
fn sum(a: &BigInt, negative: bool, size: &[u32]) -> BigInt {
    if a.negative == negative {
        signed(negative, limbs::sum(&a.limbs, size))
    } else if limbs::compare(&a.limbs, size).is_ge() {
        signed(a.negative, limbs::difference(&a.limbs, size))
    } else {
        signed(negative, limbs::difference(size, &a.limbs))
    }
}

impl BigInt {
    /// The value without its sign.
    pub fn abs(&self) -> Self {
        signed(false, self.limbs.clone())
    }

    /// The quotient rounded towards zero, and the remainder, for the cost of one of them.
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let (quotient, rest) = divide(&self.limbs, &divisor.limbs);
        (signed(self.negative != divisor.negative, quotient), signed(self.negative, rest))
    }

    /// The greatest common divisor, never negative. O(n²).
    pub fn gcd(&self, other: &Self) -> Self {
        Whole::gcd(self, other)
    }

    /// The value to the power `exponent`. O(log exponent) products.
    pub fn power(self, exponent: u64) -> Self {
        GenericPower::power(self, exponent)
    }

    /// [`power`](Self::power) for an exponent of any type. Only 1 and -1 take a negative one.
    #[track_caller]
    pub fn pow(&self, exponent: impl Integer) -> Self {
        GenericPower::pow(self, exponent)
    }

    /// The square root, rounded down. O(n log n). Panics if the value is negative.
    #[track_caller]
    pub fn isqrt(&self) -> Self {
        assert!(!self.negative, "a negative number has no square root");
        // Newton's method comes down from above. The root of the upper half gives a close start.
        let quarter = self.limbs.len() / 4;
        let mut root = Self::from(1u64 << 45);
        if quarter > 0 {
            let upper = signed(false, self.limbs[2 * quarter..].to_vec()).isqrt() + 1u8;
            root.limbs = [vec![0; quarter], upper.limbs].concat();
        }
        while &root * &root > *self {
            root = (self / &root + root) / 2u8;
        }
        root
    }

    /// The value as a machine integer; `None` if it does not fit.
    pub fn to_int<T: TryFrom<i128> + TryFrom<u128>>(&self) -> Option<T> {
        let append =
            |size: u128, &limb: &u32| size.checked_mul(BASE.into())?.checked_add(limb.into());
        let size = self.limbs.iter().rev().try_fold(0, append)?;
        if self.negative {
            T::try_from(0i128.checked_sub_unsigned(size)?).ok()
        } else {
            T::try_from(size).ok()
        }
    }
}

impl Whole for BigInt {
    fn plus(&self, other: &Self) -> Self {
        sum(self, other.negative, &other.limbs)
    }

    fn minus(&self, other: &Self) -> Self {
        sum(self, !other.negative, &other.limbs)
    }

    fn times(&self, other: &Self) -> Self {
        let size = limbs::product(&self.limbs, &other.limbs);
        signed(self.negative != other.negative, size)
    }

    fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        BigInt::div_rem(self, divisor)
    }
}

impl Ord for BigInt {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.negative, other.negative) {
            (false, false) => limbs::compare(&self.limbs, &other.limbs),
            (true, true) => limbs::compare(&other.limbs, &self.limbs),
            _ => other.negative.cmp(&self.negative),
        }
    }
}

impl PartialOrd for BigInt {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: AnyInteger> From<T> for BigInt {
    fn from(value: T) -> Self {
        let ((negative, mut size), mut limbs) = (value.sign_and_size(), Vec::new());
        while size > 0 {
            limbs.push((size % BASE as u128) as u32);
            size /= BASE as u128;
        }
        signed(negative, limbs)
    }
}

impl FromStr for BigInt {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text).as_bytes();
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err("not an integer");
        }
        let append = |limb, digit: &u8| limb * 10 + u32::from(digit - b'0');
        let size = digits.rchunks(DIGITS).map(|chunk| chunk.iter().fold(0, append));
        Ok(signed(text.starts_with('-'), limbs::trimmed(size.collect())))
    }
}

impl Readable for BigInt {
    fn read(io: &mut Io) -> Self {
        io.parse()
    }
}

impl fmt::Display for BigInt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = vec![b'0'; DIGITS * self.limbs.len() + 1];
        for (digits, mut limb) in text.rchunks_exact_mut(DIGITS).zip(self.limbs.iter().copied()) {
            for digit in digits.iter_mut().rev() {
                (*digit, limb) = (b'0' + (limb % 10) as u8, limb / 10);
            }
        }
        let start = text.iter().position(|&digit| digit != b'0').unwrap_or(0);
        f.pad_integral(!self.negative, "", std::str::from_utf8(&text[start..]).unwrap())
    }
}

impl DecimalDigits for BigInt {
    fn decimal_digits(&self, _: usize) -> String {
        self.to_string()
    }
}

impl fmt::Debug for BigInt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
