//! Counts the sequences of servings forwards, where the solution recurses on what is left.

use algo::random::Random;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

#[rustfmt::skip]
#[allow(dead_code)]
#[path = "../../../solutions/soup/main.rs"]
mod solution;
use solution::Solution;

/// In units of 25 mL. Past this, Hoeffding's bound is within the tolerance.
const COUNTED: usize = 450;

/// `[turns][b]`: the ways to serve b units of B in so many turns. The rest of 4 × turns is A.
fn ways() -> Vec<Vec<BigInt>> {
    let mut ways = vec![vec![BigInt::from(1)]];
    for turns in 0..COUNTED / 2 {
        let before = &ways[turns];
        let sum = |b: usize| before[b.saturating_sub(3)..before.len().min(b + 1)].iter().sum();
        ways.push((0..before.len() + 3).map(sum).collect());
    }
    ways
}

fn exact(ways: &[Vec<BigInt>], units: usize) -> f64 {
    let mut half_points = BigInt::from(0);
    for (turns, row) in ways.iter().enumerate() {
        half_points *= 4;
        // Only where A is within one serving of its end can the next turn score.
        for a in units.saturating_sub(4)..units {
            let Some(b) = (4 * turns).checked_sub(a).filter(|&b| b < units.min(row.len())) else {
                continue;
            };
            let empties_a = (0..4).filter(|more_b| a + 4 - more_b >= units);
            let score: u32 = empties_a.map(|more_b| if b + more_b < units { 2 } else { 1 }).sum();
            half_points += &row[b] * score;
        }
    }
    BigRational::new_raw(half_points, BigInt::from(4).pow(ways.len() as u32) * 2).to_f64().unwrap()
}

#[test]
fn every_number_of_units_up_to_the_bound() {
    let ways = ways();
    assert_eq!(Solution::soup_servings(0), 0.5);
    for units in 1..=COUNTED {
        let expected = exact(&ways, units);
        for n in [25 * units as i32 - 24, 25 * units as i32] {
            // Printing five decimals may use up the other half of the tolerance.
            let allowed = if n < 5000 { 1e-12 } else { 5e-6 };
            assert!((Solution::soup_servings(n) - expected).abs() < allowed, "n = {n}");
        }
    }
}

#[test]
fn past_the_bound_a_is_nearly_sure_to_be_first() {
    let mut random = Random::new(1);
    let first = 25 * COUNTED as i32;
    for n in random.vec(1000, first..=1_000_000_000).into_iter().chain([first, 1_000_000_000]) {
        // These turns serve two soups' worth, so A is first unless B gave a whole soup, at 0 to 3 a
        // turn.
        let units = (f64::from(n) / 25.0).ceil();
        let turns = (units / 2.0).ceil();
        let doubt = (-2.0 * (units - 1.5 * turns).powi(2) / (9.0 * turns)).exp();
        assert!((Solution::soup_servings(n) - 1.0).abs() + doubt < 1e-5, "n = {n}");
    }
}
