//! Subtracts decimal numbers digit by digit, where a float has too little range or precision.

use super::number::{Deviation, Tolerance};

/// How many significant digits are kept. The least tolerance is near 1e-308, so this is exact
/// enough for any relative one, and for an absolute one on numbers up to 1e1700.
const KEPT: usize = 2048;

/// The number `0.digits` × 10^`point`, read in pieces of any length.
#[derive(Debug, Clone, Default)]
pub struct Decimal {
    is_negative: bool,
    /// From 0 to 9, and the first is not 0.
    digits: Vec<u8>,
    point: i64,
    /// A digit other than 0 was not kept.
    is_cut: bool,
    part: NumberPart,
    has_digit: bool,
    exponent: String,
}

/// The part of the number that is being read.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum NumberPart {
    #[default]
    Sign,
    Whole,
    Fraction,
    Exponent,
    /// It is no number.
    Word,
}

impl Decimal {
    pub fn parse(token: &[u8]) -> Option<Self> {
        let mut decimal = Decimal::default();
        decimal.push(token);
        decimal.finish()
    }

    pub fn push(&mut self, piece: &[u8]) {
        for &byte in piece {
            match (self.part, byte) {
                (NumberPart::Sign, b'+' | b'-') => {
                    self.is_negative = byte == b'-';
                    self.part = NumberPart::Whole;
                }
                (NumberPart::Sign | NumberPart::Whole, b'.') => self.part = NumberPart::Fraction,
                (NumberPart::Sign | NumberPart::Whole | NumberPart::Fraction, b'0'..=b'9') => {
                    self.push_digit(byte - b'0')
                }
                (NumberPart::Whole | NumberPart::Fraction, b'e' | b'E') => {
                    self.part = NumberPart::Exponent
                }
                (NumberPart::Exponent, _) if self.exponent.len() < 32 => {
                    self.exponent.push(byte.into())
                }
                _ => {
                    self.part = NumberPart::Word;
                    return;
                }
            }
        }
    }

    fn push_digit(&mut self, digit: u8) {
        self.has_digit = true;
        if self.part == NumberPart::Sign {
            self.part = NumberPart::Whole;
        }
        if digit == 0 && self.digits.is_empty() {
            self.point -= i64::from(self.part == NumberPart::Fraction);
            return;
        }
        self.point += i64::from(self.part == NumberPart::Whole);
        if self.digits.len() < KEPT {
            self.digits.push(digit);
        } else {
            self.is_cut |= digit != 0;
        }
    }

    pub fn finish(mut self) -> Option<Self> {
        if self.part == NumberPart::Exponent {
            self.point += i64::from(self.exponent.parse::<i32>().ok()?);
            // To a checker, `1e999` is infinity.
            if self.magnitude(0).is_infinite() {
                return None;
            }
        }
        (self.has_digit && self.part != NumberPart::Word).then_some(self)
    }

    /// Whether it is written as an integer.
    pub fn is_integer(&self) -> bool {
        self.part == NumberPart::Whole
    }

    pub fn deviation(&self, expected: &Self, tolerance: Tolerance) -> Deviation {
        let distance = self.distance(expected);
        let absolute = distance.magnitude(0);
        let relative = match distance.digits.is_empty() {
            true => 0.0,
            false => distance.magnitude(expected.point) / expected.magnitude(expected.point),
        };
        let measure = |error: f64, tolerance: f64| Deviation {
            error,
            tolerance,
            within: error <= tolerance * (1.0 + 4.0 * f64::EPSILON),
        };
        let by_ratio = tolerance.relative.map(|bound| measure(relative, bound));
        let by_distance = measure(absolute, tolerance.absolute.unwrap_or(0.0));
        let allows_more = |ratio: &Deviation| {
            tolerance.absolute.is_none_or(|bound| ratio.tolerance * expected.magnitude(0) > bound)
        };
        by_ratio.filter(allows_more).unwrap_or(by_distance)
    }

    /// Its absolute value, divided by 10^`shift`. Only zero gives 0.
    fn magnitude(&self, shift: i64) -> f64 {
        if self.digits.is_empty() {
            return 0.0;
        }
        let digits: String =
            self.digits.iter().take(40).map(|&digit| char::from(b'0' + digit)).collect();
        let value: f64 =
            format!("0.{digits}e{}", self.point - shift).parse().expect("this is a number");
        value.max(f64::from_bits(1))
    }

    fn distance(&self, other: &Self) -> Self {
        if self.digits.is_empty() || other.digits.is_empty() {
            return if self.digits.is_empty() { other } else { self }.clone();
        }
        // Both are written below one another, with a place in front for a carry.
        let point = self.point.max(other.point) + 1;
        let aligned = |number: &Self| {
            let zeros = (point - number.point).min(KEPT as i64) as usize;
            [vec![0; zeros], number.digits.clone()].concat()
        };
        let (mut larger, mut smaller) = (aligned(self), aligned(other));
        let width = larger.len().max(smaller.len());
        larger.resize(width, 0);
        smaller.resize(width, 0);
        if larger < smaller {
            std::mem::swap(&mut larger, &mut smaller);
        }
        let sign = if self.is_negative == other.is_negative { -1 } else { 1 };
        let mut carry = 0;
        for (digit, &below) in larger.iter_mut().zip(&smaller).rev() {
            let sum = *digit as i8 + sign * below as i8 + carry;
            (*digit, carry) = (sum.rem_euclid(10) as u8, sum.div_euclid(10));
        }
        // They may differ in the digits that were not kept, so the distance is rounded up.
        if self.is_cut || other.is_cut {
            larger.push(9);
        }
        let zeros = larger.iter().take_while(|&&digit| digit == 0).count();
        Decimal {
            digits: larger.split_off(zeros),
            point: point - zeros as i64,
            ..Decimal::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_distance_is_that_of_integers(a: i64, step in -1000_i128..1000, far: bool, b: i64, scale in 0_usize..45) {
            let a = i128::from(a) * 1_000_000_007;
            let b = if far { i128::from(b) } else { a + step };
            let digits = format!("{:046}", a.abs());
            let (whole, fraction) = digits.split_at(digits.len() - scale);
            let plain = format!("{}{whole}.{fraction}", if a < 0 { "-" } else { "" });
            let read = |text: String| Decimal::parse(text.as_bytes()).unwrap();
            let distance = read(plain).distance(&read(format!("{b}e-{scale}")));
            let wanted: f64 = format!("{}e-{scale}", (a - b).abs()).parse().unwrap();
            prop_assert_eq!(distance.magnitude(0), wanted);
        }
    }

    #[test]
    fn words_are_no_numbers() {
        for word in ["", "-", ".", "e5", "1e", "1.2.3", "--1", "1-", "0x10", "inf", "nan", "1e5.0"]
        {
            assert!(Decimal::parse(word.as_bytes()).is_none(), "{word}");
        }
    }
}
