//! Sums the multinomial formula in big integers, for every possible input.

use algo::io::fixed;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

#[rustfmt::skip]
#[allow(dead_code)]
#[path = "../../../solutions/rank/main.rs"]
mod solution;

/// Each tier's chance, times 100²⁰.
fn exact(percents: [u32; 3]) -> [BigUint; 5] {
    let factorial = |n: usize| (1..=n as u64).product::<u64>();
    let [win, lose, draw] =
        percents.map(|base| Vec::from_iter((0..=20).map(|n| BigUint::from(base).pow(n))));
    let mut tiers: [BigUint; 5] = Default::default();
    for wins in 0..=20 {
        for losses in 0..=20 - wins {
            let draws = 20 - wins - losses;
            let orders = factorial(20) / factorial(wins) / factorial(losses) / factorial(draws);
            tiers[(20 + wins - losses) / 10] += &win[wins] * &lose[losses] * &draw[draws] * orders;
        }
    }
    tiers
}

/// Eight decimals, ties to even.
fn rounded(chance: BigUint) -> String {
    let step = 10u128.pow(32);
    let (digits, rest) = ((&chance / step).to_u128().unwrap(), (chance % step).to_u128().unwrap());
    let digits = digits + u128::from(2 * rest + digits % 2 > step);
    format!("{}.{:08}", digits / 100_000_000, digits % 100_000_000)
}

#[test]
fn every_input_prints_the_exact_text() {
    for win in 0..=100 {
        for lose in 0..=100 - win {
            let percents = [win, lose, 100 - win - lose];
            let [win, lose, draw] = percents.map(|percent| f64::from(percent) / 100.0);
            let printed = solution::tier_chances(win, lose, draw).map(|chance| fixed(chance, 8));
            assert_eq!(printed, exact(percents).map(rounded), "{win} {lose} {draw}");
        }
    }
}
