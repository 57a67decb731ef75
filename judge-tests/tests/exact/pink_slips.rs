//! Follows all three chances draw by draw in integers, summing the chance of getting that far.

use algo::number::Decimal;
use algo::random::Random;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use std::collections::BTreeMap;

#[rustfmt::skip]
#[allow(dead_code)]
#[path = "../../../solutions/pink-slips/main.rs"]
mod solution;

/// Inputs count in 1e-4, and are multiplied by 4: an item may hold a half when it is halved.
const CERTAIN: i64 = 40_000;

fn after_drawing(mut chances: [i64; 3], item: usize, volatility: i64) -> [i64; 3] {
    let taken = chances[item].min(volatility);
    let others = Vec::from_iter((0..3).filter(|&other| other != item && chances[other] > 0));
    assert_eq!(taken % others.len() as i64, 0, "the shares are not whole");
    chances[item] -= taken;
    others.iter().for_each(|&other| chances[other] += taken / others.len() as i64);
    chances
}

fn exact([cash, marker, volatility]: [i64; 3]) -> f64 {
    let start = [4 * cash, 4 * marker, CERTAIN - 4 * (cash + marker)];
    let mut playing = BTreeMap::from([(start, BigInt::from(1))]);
    let (mut draws, mut scale) = (BigInt::from(0), BigInt::from(1));
    while !playing.is_empty() {
        for (chances, weight) in std::mem::take(&mut playing) {
            for item in (0..2).filter(|&item| chances[item] > 0) {
                let next = after_drawing(chances, item, 4 * volatility);
                *playing.entry(next).or_default() += &weight * chances[item];
            }
            draws += weight;
        }
        draws *= CERTAIN;
        scale *= CERTAIN;
    }
    BigRational::new_raw(draws, scale).to_f64().unwrap()
}

fn check(input: [i64; 3]) {
    let [cash, marker, volatility] = input.map(|units| Decimal::from(units) / 10_000);
    let found = solution::expected_draws(cash, marker, volatility);
    assert!((found - exact(input)).abs() < 1e-12, "{cash} {marker} {volatility}");
}

#[test]
fn every_multiple_of_a_twentieth_where_ties_abound() {
    for cash in 1..19 {
        for marker in 1..20 - cash {
            (2..=18).for_each(|volatility| check([cash, marker, volatility].map(|x| x * 500)));
        }
    }
}

#[test]
fn a_seeded_sample_and_the_corners() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let cash = random.range(1..9999);
        check([cash, random.range(1..10_000 - cash), random.range(1000..=9000)]);
    }
    for (cash, marker) in [(1, 1), (1, 9998), (9998, 1), (4999, 5000)] {
        check([cash, marker, 1000]);
        check([cash, marker, 9000]);
    }
}
