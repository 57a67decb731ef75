//! The operators of [`BigInt`], on values, references and machine integers.

use super::{BigInt, Whole};
use crate::integer::AnyInteger;
use std::{borrow::Cow, cmp::Ordering, iter, ops};

/// What may stand to the right of a [`BigInt`]: another, a machine integer, or a reference to
/// either.
pub trait Operand {
    /// The value, converted only if it has to be.
    fn to_big(&self) -> Cow<'_, BigInt>;
}

impl Operand for BigInt {
    fn to_big(&self) -> Cow<'_, BigInt> {
        Cow::Borrowed(self)
    }
}

impl<T: Operand> Operand for &T {
    fn to_big(&self) -> Cow<'_, BigInt> {
        T::to_big(self)
    }
}

macro_rules! operands {
    ($($T:ty)*) => {$(
        impl Operand for $T {
            fn to_big(&self) -> Cow<'_, BigInt> {
                Cow::Owned(BigInt::from(*self))
            }
        }
    )*};
}
operands!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! operators {
    ($($Op:ident $op:ident $Assign:ident $assign:ident $function:ident,)*) => {$(
        impl<T: Operand> ops::$Op<T> for &BigInt {
            type Output = BigInt;
            fn $op(self, other: T) -> BigInt {
                $function(self, &other.to_big())
            }
        }

        impl<T: Operand> ops::$Op<T> for BigInt {
            type Output = BigInt;
            fn $op(self, other: T) -> BigInt {
                $function(&self, &other.to_big())
            }
        }

        impl<T: Operand> ops::$Assign<T> for BigInt {
            fn $assign(&mut self, other: T) {
                *self = $function(self, &other.to_big());
            }
        }
    )*};
}
operators!(
    Add add AddAssign add_assign sum,
    Sub sub SubAssign sub_assign difference,
    Mul mul MulAssign mul_assign product,
    Div div DivAssign div_assign quotient,
    Rem rem RemAssign rem_assign remainder,
    Shl shl ShlAssign shl_assign shifted_left,
    Shr shr ShrAssign shr_assign shifted_right,
    BitAnd bitand BitAndAssign bitand_assign and,
    BitOr bitor BitOrAssign bitor_assign or,
    BitXor bitxor BitXorAssign bitxor_assign xor,
);

// Only for arithmetic, since each is 24 impls that the bundler reads for every solution.
macro_rules! on_the_left {
    ($Op:ident $op:ident $function:ident) => {
        on_the_left!($Op $op $function: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    };
    ($Op:ident $op:ident $function:ident: $($T:ty)*) => {$(
        impl ops::$Op<&BigInt> for $T {
            type Output = BigInt;
            fn $op(self, other: &BigInt) -> BigInt {
                $function(&BigInt::from(self), other)
            }
        }

        impl ops::$Op<BigInt> for $T {
            type Output = BigInt;
            fn $op(self, other: BigInt) -> BigInt {
                $function(&BigInt::from(self), &other)
            }
        }
    )*};
}
on_the_left!(Add add sum);
on_the_left!(Sub sub difference);
on_the_left!(Mul mul product);
on_the_left!(Div div quotient);
on_the_left!(Rem rem remainder);

fn sum(a: &BigInt, b: &BigInt) -> BigInt {
    a.plus(b)
}

fn difference(a: &BigInt, b: &BigInt) -> BigInt {
    a.minus(b)
}

fn product(a: &BigInt, b: &BigInt) -> BigInt {
    a.times(b)
}

fn quotient(a: &BigInt, b: &BigInt) -> BigInt {
    a.div_rem(b).0
}

fn remainder(a: &BigInt, b: &BigInt) -> BigInt {
    a.div_rem(b).1
}

fn power_of_two(bits: &BigInt) -> BigInt {
    BigInt::from(2u8).power(bits.to_int().expect("the shift is negative or too large"))
}

fn shifted_left(a: &BigInt, bits: &BigInt) -> BigInt {
    a.times(&power_of_two(bits))
}

fn shifted_right(a: &BigInt, bits: &BigInt) -> BigInt {
    floor_division(a, &power_of_two(bits)).0
}

/// For a positive divisor, with a remainder that is never negative.
fn floor_division(a: &BigInt, divisor: &BigInt) -> (BigInt, BigInt) {
    let (quotient, rest) = a.div_rem(divisor);
    if rest < 0u8 {
        return (quotient - 1u8, rest + divisor);
    }
    (quotient, rest)
}

fn and(a: &BigInt, b: &BigInt) -> BigInt {
    let (word, mut a, mut b) = (BigInt::from(1u32 << 29), a.clone(), b.clone());
    // Takes off low words until one side is all zeros or all ones, as 0 and -1 are.
    let mut words = Vec::new();
    let high = loop {
        if a == 0u8 || b == -1i8 {
            break a;
        } else if b == 0u8 || a == -1i8 {
            break b;
        }
        let (left, right) = (floor_division(&a, &word), floor_division(&b, &word));
        words.push(left.1.to_int::<u32>().unwrap() & right.1.to_int::<u32>().unwrap());
        (a, b) = (left.0, right.0);
    };
    words.into_iter().rfold(high, |high, low| high * &word + low)
}

fn or(a: &BigInt, b: &BigInt) -> BigInt {
    a + b - and(a, b)
}

fn xor(a: &BigInt, b: &BigInt) -> BigInt {
    a + b - and(a, b) * 2u8
}

macro_rules! subtracted_from {
    ($($Op:ident $op:ident $T:ty, $start:expr;)*) => {$(
        impl ops::$Op for $T {
            type Output = BigInt;
            fn $op(self) -> BigInt {
                BigInt::from($start) - self
            }
        }
    )*};
}
subtracted_from!(Neg neg BigInt, 0; Neg neg &BigInt, 0; Not not BigInt, -1; Not not &BigInt, -1;);

impl<T: AnyInteger> PartialEq<T> for BigInt {
    fn eq(&self, other: &T) -> bool {
        self.cmp(&BigInt::from(*other)).is_eq()
    }
}

impl<T: AnyInteger> PartialOrd<T> for BigInt {
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        Some(self.cmp(&BigInt::from(*other)))
    }
}

impl<T: Operand> iter::Sum<T> for BigInt {
    fn sum<I: Iterator<Item = T>>(values: I) -> Self {
        values.fold(Self::default(), |sum, value| sum + value)
    }
}

/// Multiplies neighbours, then their products, and so on, so that a factorial is O(n log² n).
impl<T: Operand> iter::Product<T> for BigInt {
    fn product<I: Iterator<Item = T>>(values: I) -> Self {
        let mut partial = Vec::new();
        for (count, value) in (1u64..).zip(values) {
            let equals = partial.drain(partial.len() - count.trailing_zeros() as usize..);
            let merged = equals.rfold(value.to_big().into_owned(), |a, b: Self| a.times(&b));
            partial.push(merged);
        }
        partial.iter().rfold(Self::from(1u8), |a, b| a.times(b))
    }
}
