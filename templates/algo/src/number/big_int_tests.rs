use super::*;
use crate::{primes::power_mod, random::Random};

fn big(value: i128) -> BigInt {
    value.to_string().parse().unwrap()
}

/// Runs of zeros and nines carry and borrow the furthest.
fn long(random: &mut Random, most_digits: usize) -> BigInt {
    let len = random.range(0..most_digits);
    let digits = random.pick(&["0", "9", "09", "0123456789"]);
    format!("{}{}", random.pick(&[1, 9]), random.string(len, digits)).parse().unwrap()
}

#[test]
fn arithmetic_matches_i128() {
    let mut random = Random::new(1);
    let mut draw = || i128::from(random.range::<i64>(..) >> random.range(0..64));
    for _ in 0..3000 {
        let (a, b, c) = (draw(), draw(), draw());
        assert_eq!(BigInt::from(a as i64), big(a));
        assert_eq!((big(a) * big(b) + big(c)).to_string(), (a * b + c).to_string());
        assert_eq!(big(a) - big(b), big(a - b));
        assert_eq!(big(a).cmp(&big(b)), a.cmp(&b));
        let (wide, divisor) = (a * b + c, c * (draw() >> 20));
        if divisor != 0 {
            assert_eq!(big(wide) / big(divisor), big(wide / divisor));
            assert_eq!(big(wide) % big(divisor), big(wide % divisor));
        }
    }
}

#[test]
fn every_operator_takes_every_kind_of_operand() {
    macro_rules! check {
        ($a:ident, $b:ident: $($op:tt $assign:tt)*) => {$({
            let (x, y, mut z) = (big($a), big($b), big($a));
            z $assign &y;
            let results = [
                x.clone() $op y.clone(), &x $op &y, x.clone() $op &y, &x $op y.clone(),
                &x $op $b, x.clone() $op &$b, z,
            ];
            assert!(results.iter().all(|result| *result == $a $op $b), "{} {} {}", $a, stringify!($op), $b);
        })*};
    }
    let mut random = Random::new(2);
    for _ in 0..150 {
        let [a, b] = [(); 2].map(|_| i128::from(random.range::<i64>(..) >> random.range(0..64)));
        let (divisor, bits) = (b | 1, i128::from(random.range(0..60)));
        check!(a, b: + += - -= * *= & &= | |= ^ ^=);
        check!(a, divisor: / /= % %=);
        check!(a, bits: << <<= >> >>=);
        assert_eq!([-big(a), -&big(a), !big(a), !&big(a), big(a).abs()], [-a, -a, !a, !a, a.abs()]);
        let y = big(divisor);
        let on_the_left = [a + &y, a - &y, a * &y, a / &y, a % y.clone()];
        assert_eq!(on_the_left, [a + divisor, a - divisor, a * divisor, a / divisor, a % divisor]);
        assert_eq!(big(a).partial_cmp(&b), a.partial_cmp(&b));
    }
}

#[test]
fn every_integer_type_converts_both_ways() {
    macro_rules! check {
        ($($T:ty)*) => {$(
            for value in [<$T>::MIN, 0, <$T>::MAX] {
                assert_eq!(BigInt::from(value).to_string(), value.to_string());
                assert_eq!((1 as $T + BigInt::from(value) - 1 as $T).to_int(), Some(value));
            }
            assert_eq!((BigInt::from(<$T>::MAX) + 1u8).to_int::<$T>(), None);
            assert_eq!((BigInt::from(<$T>::MIN) - 1u8).to_int::<$T>(), None);
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}

#[test]
fn long_products_hold_modulo_a_prime() {
    const PRIME: u64 = (1 << 61) - 1;
    let residue = |value: &BigInt| {
        let append = |sum, digit| (sum * 10 + u128::from(digit - b'0')) % u128::from(PRIME);
        value.to_string().bytes().fold(0, append)
    };
    let mut random = Random::new(3);
    for most_digits in [400; 100].into_iter().chain([6000; 20]) {
        let (a, b) = (long(&mut random, most_digits), long(&mut random, most_digits));
        assert_eq!(residue(&(&a * &b)), residue(&a) * residue(&b) % u128::from(PRIME));
    }
    assert_eq!(residue(&BigInt::from(7).pow(20_000)), power_mod(7, 20_000, PRIME).into());
}

#[test]
fn long_division_undoes_multiplication() {
    let mut random = Random::new(2);
    for _ in 0..2000 {
        let (dividend, divisor) = (long(&mut random, 70), long(&mut random, 70));
        let (quotient, rest) = dividend.div_rem(&divisor);
        assert!(rest >= 0 && rest < divisor);
        assert_eq!(quotient * divisor + rest, dividend);
    }
}

#[test]
fn division_and_roots_undo_multiplication() {
    let mut random = Random::new(4);
    for most_digits in [70; 1000].into_iter().chain([1200; 150]).chain([6000; 6]) {
        let (quotient, divisor) = (long(&mut random, most_digits), long(&mut random, most_digits));
        let rest = random.pick(&[BigInt::from(0), &divisor - 1, &divisor / 3]);
        let root = (&divisor * &divisor - 1u8).isqrt();
        assert_eq!([root + 1, (&divisor * &divisor).isqrt()], [divisor.clone(), divisor.clone()]);
        assert_eq!((&quotient * &divisor + &rest).div_rem(&divisor), (quotient, rest));
    }
}

#[test]
fn sums_and_products_of_many_match_i128() {
    for n in 0..34i128 {
        assert_eq!((1..=n).product::<BigInt>(), (1..=n).product::<i128>());
        assert_eq!(Vec::from_iter((1..=n).map(big)).iter().sum::<BigInt>(), n * (n + 1) / 2);
    }
}
