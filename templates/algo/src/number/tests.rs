use super::*;
use crate::random::Random;
use std::collections::HashSet;

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[test]
fn generic_constants_match_the_primitives() {
    for value in [0, 1, -1, 6, -1000, i64::MAX, i64::MIN] {
        assert_eq!(i128::from_int(value), value.into());
    }
    assert!(f64::zero().is_sign_positive());
    assert_eq!(f64::ratio(3, 10), 0.3);
}

#[test]
fn every_number_has_powers() {
    fn generic<T: Number>(base: T, exponent: u32) -> [T; 2] {
        [base.pow(exponent), base.power(exponent.into())]
    }
    assert!((0..40).all(|exponent| generic(3i64, exponent) == [3i64.pow(exponent); 2]));
    assert_eq!((1.5f32.power(2), BigInt::from(10).pow(18)), (2.25, 10i64.pow(18).into()));
    assert_eq!((2.0.pow(-2), Fraction::new(2, 3).pow(2usize)), (0.25, Fraction::new(4, 9)));
}

#[test]
#[should_panic(expected = "cannot hold 1/x")]
fn an_integer_ratio_is_refused() {
    i64::ratio(7, 6);
}

#[test]
fn fractions_match_cross_multiplication() {
    let mut random = Random::new(3);
    for _ in 0..3000 {
        let (a, c): (i128, i128) = (random.range(-30..=30).into(), random.range(-30..=30).into());
        let (b, d): (i128, i128) = (random.range(1..=30).into(), random.range(1..=30).into());
        let (x, y) = (Fraction::new(a, b), Fraction::new(-c, -d));
        assert_eq!(x.numerator() * b, a * x.denominator());
        assert_eq!(x + y, Fraction::new(a * d + c * b, b * d));
        assert_eq!(x - y, Fraction::new(a * d - c * b, b * d));
        assert_eq!(x * y, Fraction::new(a * c, b * d));
        assert!(c == 0 || x / y == Fraction::new(a * d, b * c));
        assert_eq!(x.cmp(&y), (a * d).cmp(&(c * b)));
        assert_eq!(x.floor(), a.div_euclid(b));
        assert_eq!(x.to_f64(), a as f64 / b as f64);
        assert_eq!(x.to_string().parse(), Ok(x));
    }
}

#[test]
fn exact_numbers_round_as_floats_do() {
    // A float holds these exactly, so it rounds them correctly, ties included.
    for units in -700..700 {
        let float = units as f64 / 64.0;
        assert_eq!((Decimal::from(units) / 64).to_string(), float.to_string());
        for places in [0, 1, 2, 5, 20] {
            let expected = crate::io::fixed(float, places);
            assert_eq!(format!("{:.places$}", Fraction::ratio(units, 64)), expected);
            assert_eq!(format!("{:.places$}", Decimal::from(units) / 64), expected);
        }
    }
}

#[test]
fn extreme_fractions_compare_print_and_convert() {
    let near_one = |gap| Fraction::new(i128::MAX - gap, i128::MAX);
    assert!(near_one(2) < near_one(1));
    assert_eq!(format!("{:.3}", near_one(1)), "1.000");
    let huge = BigFraction::ratio(-10, 7).power(501);
    assert!((huge.to_f64() / (-10.0f64 / 7.0).powi(501) - 1.0).abs() < 1e-12);
}

#[test]
#[should_panic(expected = "use BigFraction")]
fn fraction_overflow_is_loud() {
    Fraction::ratio(1, 6).power(60);
}

#[test]
fn decimals_match_fractions() {
    let mut random = Random::new(4);
    let mut draw = || format!("{}.{:04}", random.range(-999_999..999_999), random.range(0..10_000));
    for _ in 0..1000 {
        let (a, b) = (draw(), draw());
        let (x, y): (Fraction, Fraction) = (a.parse().unwrap(), b.parse().unwrap());
        let (a, b) = (decimal(&a), decimal(&b));
        assert_eq!(Fraction::from(a * b - a / 8 + -b * 3), x * y - x / 8.into() - y * 3.into());
        assert_eq!((a.to_number(), a.to_number()), (x, x.to_f64()));
        assert_eq!((a.cmp(&b), a.floor()), (x.cmp(&y), x.floor()));
    }
}

#[test]
#[should_panic(expected = "inexact")]
fn a_decimal_never_rounds() {
    let _ = Decimal::ONE / 3;
}

#[test]
fn only_numbers_parse() {
    for text in ["", ".", "-", "-.", ".-5", "1.2.3", "1e3", "1/0", "1.5/2", "--1", "1 ", "²"] {
        assert!(text.parse::<Decimal>().is_err(), "{text:?}");
        assert!(text.parse::<Fraction>().is_err(), "{text:?}");
        assert!(text.parse::<BigFraction>().is_err(), "{text:?}");
    }
    assert!("0.0000000000000000001".parse::<Decimal>().is_err());
    assert_eq!(decimal("-.5"), decimal("-0.50000000000000000000"));
    assert_eq!(decimal("+5."), Decimal::from(5));
}

#[test]
fn ordered_floats_sort_and_hash() {
    let mut values = [2.5, f64::NEG_INFINITY, 0.0, -1.0, -0.0].map(Ordered);
    values.sort();
    assert_eq!(values.map(|value| value.0), [f64::NEG_INFINITY, -1.0, 0.0, 0.0, 2.5]);
    assert_eq!(HashSet::from(values).len(), 4);
}
