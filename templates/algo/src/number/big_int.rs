//! Integers of any size.

use super::limbs::{self, BASE, DIGITS};
use super::Whole;
use crate::io::{Io, Readable};
use std::{cmp::Ordering, fmt, iter, ops, str::FromStr};

/// An integer of any size, with `+ - * / %` on two values or two references.
///
/// Adding, reading and printing are O(digits); multiplying and dividing are O(digits²), which
/// suits up to about 100,000 digits. Division rounds towards zero, as for `i64`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BigInt {
    negative: bool,
    limbs: Vec<u64>,
}

fn signed(negative: bool, limbs: Vec<u64>) -> BigInt {
    let negative = negative && !limbs.is_empty();
    BigInt { negative, limbs }
}

/// The sum of `a` and a number given by its sign and size.
fn sum(a: &BigInt, negative: bool, size: &[u64]) -> BigInt {
    if a.negative == negative {
        signed(negative, limbs::sum(&a.limbs, size))
    } else if limbs::compare(&a.limbs, size).is_ge() {
        signed(a.negative, limbs::difference(&a.limbs, size))
    } else {
        signed(negative, limbs::difference(size, &a.limbs))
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
        let (quotient, rest) = limbs::divide(&self.limbs, &divisor.limbs);
        let quotient = signed(self.negative != divisor.negative, quotient);
        (quotient, signed(self.negative, rest))
    }
}

macro_rules! operators {
    ($($Op:ident $op:ident $Assign:ident $assign:ident $method:ident $(.$field:tt)?,)*) => {$(
        impl ops::$Op for &BigInt {
            type Output = BigInt;
            fn $op(self, other: Self) -> BigInt {
                self.$method(other)$(.$field)?
            }
        }

        impl ops::$Op for BigInt {
            type Output = BigInt;
            fn $op(self, other: Self) -> BigInt {
                ops::$Op::$op(&self, &other)
            }
        }

        impl ops::$Assign for BigInt {
            fn $assign(&mut self, other: Self) {
                *self = ops::$Op::$op(&*self, &other);
            }
        }
    )*};
}
operators!(
    Add add AddAssign add_assign plus,
    Sub sub SubAssign sub_assign minus,
    Mul mul MulAssign mul_assign times,
    Div div DivAssign div_assign div_rem.0,
    Rem rem RemAssign rem_assign div_rem.1,
);

impl ops::Neg for BigInt {
    type Output = Self;
    fn neg(self) -> Self {
        signed(!self.negative, self.limbs)
    }
}

impl iter::Sum for BigInt {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(0.into(), |sum, value| sum + value)
    }
}

impl iter::Product for BigInt {
    fn product<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(1.into(), |product, value| product * value)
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

impl From<i64> for BigInt {
    fn from(value: i64) -> Self {
        let size = value.unsigned_abs();
        let size = vec![size % BASE, size / BASE % BASE, size / BASE / BASE];
        signed(value < 0, limbs::trimmed(size))
    }
}

impl FromStr for BigInt {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text).as_bytes();
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err("not an integer");
        }
        let append = |limb, digit: &u8| limb * 10 + u64::from(digit - b'0');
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
        let mut limbs = self.limbs.iter().rev();
        let mut text = limbs.next().unwrap_or(&0).to_string();
        text.extend(limbs.map(|limb| format!("{limb:0DIGITS$}")));
        f.pad_integral(!self.negative, "", &text)
    }
}

impl fmt::Debug for BigInt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
