//! Numbers as text with a fixed count of decimals.

use std::fmt::Display;

/// A number with `places` decimals, ties to even as in C's `printf`. What rounds to zero has no
/// minus sign. Panics on text, and on a value that prints as no decimal.
#[track_caller]
pub fn fixed(value: impl Display, places: usize) -> String {
    let text = format!("{value:.places$}");
    let size = text.strip_prefix('-').unwrap_or(&text);
    let (whole, decimals) = size.split_once('.').unwrap_or((size, ""));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_decimal = !whole.is_empty() && is_digits(whole) && is_digits(decimals);
    if is_decimal && decimals.len() == places {
        return without_minus_zero(text);
    }
    // A precision cuts text short. Integers ignore it, and so do a float's infinities and NaN.
    let is_text = format!("{value:.0}").is_empty();
    match size {
        "inf" | "NaN" if !is_text => text,
        _ if is_decimal && whole == size && !is_text => format!("{text}.{:0<places$}", ""),
        _ => panic!("`fixed` takes a number, not {:?}", value.to_string()),
    }
}

fn without_minus_zero(text: String) -> String {
    match text.strip_prefix('-') {
        Some(digits) if digits.trim_matches(['0', '.']).is_empty() => digits.into(),
        _ => text,
    }
}

/// Like [`fixed`], but a half rounds up, and for a negative number down: away from zero.
///
/// A float counts as the decimal that `{}` prints, so 2.675 is a half, although the nearest float
/// is a little less. One division of integers keeps a half. Longer work may leave it just below, so
/// do that in a [`Fraction`](crate::number::Fraction), which is rounded exactly.
///
/// ```
/// use algo::io::{fixed, fixed_half_up};
///
/// assert_eq!([fixed(2.5, 0), fixed_half_up(2.5, 0), fixed_half_up(-2.5, 0)], ["2", "3", "-3"]);
/// assert_eq!([fixed(2.675, 2), fixed_half_up(2.675, 2)], ["2.67", "2.68"]);
/// ```
pub fn fixed_half_up(value: impl DecimalDigits, places: usize) -> String {
    let text = value.decimal_digits(places + 1);
    let (sign, size) = text.split_at(usize::from(text.starts_with('-')));
    if matches!(size, "inf" | "NaN") {
        return text;
    }
    let (whole, decimals) = size.split_once('.').unwrap_or((size, ""));
    let mut digits = [whole, decimals].concat().into_bytes();
    digits.resize(whole.len() + places + 1, b'0');
    if digits.pop() >= Some(b'5') {
        round_up(&mut digits);
    }
    without_minus_zero(format!("{sign}{}", with_point(&digits, places)))
}

/// Adds one to the last of `digits`.
pub(crate) fn round_up(digits: &mut Vec<u8>) {
    for digit in digits.iter_mut().rev() {
        if *digit < b'9' {
            *digit += 1;
            return;
        }
        *digit = b'0';
    }
    digits.insert(0, b'1');
}

/// `digits` with a point before the last `places` of them, if there are any.
pub(crate) fn with_point(digits: &[u8], places: usize) -> String {
    let mut text = String::from_utf8_lossy(digits).into_owned();
    if places > 0 {
        text.insert(digits.len() - places, '.');
    }
    text
}

/// What [`fixed_half_up`] takes: a float, an integer of any size, a decimal or a fraction.
pub trait DecimalDigits {
    /// The value in decimal, not rounded. It may be cut off after `places` decimals.
    fn decimal_digits(&self, places: usize) -> String;
}

impl<T: DecimalDigits> DecimalDigits for &T {
    fn decimal_digits(&self, places: usize) -> String {
        T::decimal_digits(self, places)
    }
}

macro_rules! printed_in_full {
    ($($T:ty)*) => {$(
        impl DecimalDigits for $T {
            fn decimal_digits(&self, _: usize) -> String {
                self.to_string()
            }
        }
    )*};
}
printed_in_full!(f32 f64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::{BigFraction, BigInt, Decimal, Fraction, Number};
    use crate::random::Random;
    use std::panic::catch_unwind;

    #[test]
    fn zero_has_no_minus_sign() {
        for (value, places, expected) in [
            (-0.0, 3, "0.000"),
            (-0.0004, 3, "0.000"),
            (-0.4, 0, "0"),
            (-0.0006, 3, "-0.001"),
            (-100.0, 1, "-100.0"),
        ] {
            assert_eq!([fixed(value, places), fixed_half_up(value, places)], [expected; 2]);
        }
    }

    #[test]
    fn integers_get_their_decimals() {
        assert_eq!([fixed(5, 3), fixed_half_up(5, 3)], ["5.000"; 2]);
        assert_eq!([fixed(-120i64, 1), fixed_half_up(-120i64, 1)], ["-120.0"; 2]);
        assert_eq!([fixed(0u8, 0), fixed_half_up(0u8, 0)], ["0"; 2]);
        let five = BigInt::from(5);
        assert_eq!([fixed(&five, 2), fixed_half_up(&five, 2)], ["5.00"; 2]);
    }

    #[test]
    fn what_is_not_finite_prints_as_it_is() {
        for value in [f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
            for places in [0, 3] {
                assert_eq!(fixed(value, places), value.to_string());
                assert_eq!(fixed_half_up(value, places), value.to_string());
            }
        }
    }

    #[test]
    #[should_panic(expected = "takes a number, not \"3.14159\"")]
    fn text_is_not_cut_short() {
        fixed("3.14159", 2);
    }

    #[test]
    fn only_numbers_are_taken() {
        for text in ["123", "-5", "1.25", "", "-", "inf", "NaN"] {
            for places in 0..6 {
                assert!(catch_unwind(|| fixed(text, places)).is_err(), "{text} {places}");
            }
        }
        assert!(catch_unwind(|| fixed('7', 1)).is_err());
        // These ignore a precision, as another crate's fraction may.
        assert!(catch_unwind(|| fixed(format_args!("{}/{}", 1, 3), 0)).is_err());
        assert!(catch_unwind(|| fixed(format_args!("{:e}", 1.5e7), 3)).is_err());
    }

    #[test]
    fn a_float_is_rounded_as_it_is_written() {
        for (value, places, expected) in [
            (0.5, 0, "1"),
            (2.5, 0, "3"),
            (-2.5, 0, "-3"),
            (0.125, 2, "0.13"),
            (2.675, 2, "2.68"),
            (1.005, 2, "1.01"),
            (-99.995, 2, "-100.00"),
            (0.499_999_999_999_999_94, 0, "0"),
            (5e-8, 7, "0.0000001"),
            (1e21, 1, "1000000000000000000000.0"),
        ] {
            assert_eq!(fixed_half_up(value, places), expected);
        }
        assert_eq!(fixed_half_up(1.005f32, 2), "1.01");
    }

    #[test]
    fn halves_round_as_in_integer_arithmetic() {
        let mut random = Random::new(1);
        for _ in 0..3000 {
            let (above, places) = (random.range(-3000i64..3000), random.range(0..5));
            let (below, unit) = (random.pick(&[1, 2, 3, 7, 8, 40, 200, 2000]), 10i64.pow(places));
            let units = (2 * above.abs() * unit + below) / (2 * below) * above.signum();
            let places = places as usize;
            let expected = fixed(Decimal::from(units) / unit, places);
            assert_eq!(fixed_half_up(Fraction::ratio(above, below), places), expected);
            assert_eq!(fixed_half_up(BigFraction::ratio(above, below), places), expected);
            assert_eq!(fixed_half_up(above as f64 / below as f64, places), expected);
            if 2000 % below == 0 {
                assert_eq!(fixed_half_up(Decimal::from(above) / below, places), expected);
            }
        }
    }

    #[test]
    fn a_fraction_just_under_a_half_rounds_down() {
        assert_eq!(fixed_half_up(Fraction::new(i128::MAX / 2, i128::MAX), 0), "0");
    }
}
