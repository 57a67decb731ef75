//! Works on the last two faces in big integers, where the solution works on three in floats.

use algo::random::Random;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

#[rustfmt::skip]
#[allow(dead_code)]
#[path = "../../../solutions/dice/main.rs"]
mod solution;

fn prize(faces: [usize; 3]) -> usize {
    let pay = |face| match faces.iter().filter(|&&other| other == face).count() {
        3 => 10_000 + 1000 * face,
        2 => 1000 + 100 * face,
        _ => 100 * face,
    };
    faces.map(pay).into_iter().max().unwrap()
}

/// The answer for each number of throws up to 1000, at that index.
fn exact() -> Vec<f64> {
    let mut answers = vec![f64::NAN; 3];
    // The worth of throwing on after two faces, times 6 for each throw that is left.
    let (mut worth, mut scale) = (vec![BigInt::from(0); 36], BigInt::from(1));
    while answers.len() <= 1000 {
        let throw_on = |pair: usize| {
            let (a, b) = (pair / 6, pair % 6);
            let best =
                |c: usize| (&scale * prize([a + 1, b + 1, c + 1])).max(worth[6 * b + c].clone());
            (0..6).map(best).sum()
        };
        worth = (0..36).map(throw_on).collect();
        scale *= 6;
        answers.push(BigRational::new_raw(worth.iter().sum(), &scale * 36).to_f64().unwrap());
    }
    answers
}

#[test]
fn small_counts_a_seeded_sample_and_the_largest() {
    let answers = exact();
    for throws in (3..=50).chain(Random::new(1).distinct(20, 51..1000)).chain([1000]) {
        let error = (solution::best_prize(throws) / answers[throws] - 1.0).abs();
        assert!(error < 1e-12, "{throws} throws: off by {error}");
    }
}
