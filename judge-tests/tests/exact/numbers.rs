//! `algo`'s exact numbers against num's.

use algo::number::{BigFraction, BigInt, Number};
use algo::probability::{Chain, Dist};
use algo::random::Random;
use num_rational::BigRational;

#[test]
fn big_integers_agree() {
    let mut random = Random::new(1);
    let mut draw = || {
        let (len, digits) = (random.range(0..150), random.pick(&["0", "9", "09", "0123456789"]));
        let text = format!("{}{}", random.pick(&[1, -1, 9, -9]), random.string(len, digits));
        (text.parse::<BigInt>().unwrap(), text.parse::<num_bigint::BigInt>().unwrap())
    };
    for _ in 0..1000 {
        let ((a, x), (b, y)) = (draw(), draw());
        assert_eq!(
            [&a + &b, &a - &b, &a * &b, &a / &b, &a % &b].map(|value| value.to_string()),
            [&x + &y, &x - &y, &x * &y, &x / &y, &x % &y].map(|value| value.to_string())
        );
    }
}

#[test]
fn one_solution_runs_in_either_kind_of_fraction() {
    fn throws_to_land_on_40<T: Number>() -> T {
        let throw = |at: i32| Dist::uniform((1..=6).map(|face| 40 - (40 - at - face).abs()));
        Chain::new(0, |&at| (at < 40).then(|| throw(at))).expected_steps().unwrap()
    }
    let ours = throws_to_land_on_40::<BigFraction>();
    assert_eq!(ours.to_string(), throws_to_land_on_40::<BigRational>().to_string());
    assert!((ours.to_f64() - throws_to_land_on_40::<f64>()).abs() < 1e-12);
}
