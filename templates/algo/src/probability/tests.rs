use super::*;
use crate::number::{BigFraction, Fraction, Number};
use crate::random::Random;
use std::cell::Cell;

/// For each state, equally likely successors; a state with none is an end.
fn random_walk(random: &mut Random, fewest: usize) -> Vec<Vec<usize>> {
    let states = random.range(1..8);
    let successors = |_| {
        let count = random.range(fewest..4);
        random.vec(count, 0..states)
    };
    (0..states).map(successors).collect()
}

#[test]
fn a_memo_works_out_each_key_once_whatever_its_value() {
    let calls = Cell::new(0);
    let mut zero = memoize(|zero, n: u32| -> i32 {
        calls.set(calls.get() + 1);
        (0..n).map(zero).sum()
    });
    assert_eq!((zero(50), zero(20), calls.get()), (0, 0, 51));
}

#[test]
fn distributions_match_counting() {
    let mut random = Random::new(1);
    for _ in 0..100 {
        let (len, draws) = (random.range(1..5), random.range(0..5));
        let faces = random.vec(len, -3i64..4);
        let mut sums = vec![0];
        for _ in 0..draws {
            sums = sums.iter().flat_map(|sum| faces.iter().map(move |face| sum + face)).collect();
        }
        let die: Dist<i64, Fraction> = Dist::uniform(faces);
        let dist = die.sum_of(draws);
        let average = |f: &dyn Fn(i64) -> i64| {
            Fraction::ratio(sums.iter().map(|&sum| f(sum)).sum(), sums.len() as i64)
        };
        let mean = average(&|sum| sum);
        assert_eq!(dist.expectation(|&sum| sum.into()), mean);
        assert_eq!(dist.variance(|&sum| sum.into()), average(&|sum| sum * sum) - mean * mean);
        assert_eq!(dist.chance(|&sum| sum > 1), average(&|sum| (sum > 1).into()));
        let likely = |sum: &i64| *sum >= sums[0];
        assert_eq!(dist.given(likely), Dist::uniform(sums.iter().copied().filter(likely)));
    }
}

#[test]
fn stopping_matches_trying_every_path() {
    fn best(walk: &[Vec<usize>], prizes: &[i64], state: usize, left: usize) -> Fraction {
        let stop = Fraction::from(prizes[state]);
        if left == 0 {
            return stop;
        }
        let total: Fraction = walk[state].iter().map(|&to| best(walk, prizes, to, left - 1)).sum();
        stop.max(total / (walk[state].len() as i64).into())
    }
    let mut random = Random::new(2);
    for _ in 0..300 {
        let walk = random_walk(&mut random, 1);
        let (prizes, steps) = (random.vec(walk.len(), -9..9), random.range(0..6));
        let step = |&state: &usize| Dist::uniform(walk[state].clone());
        let found = optimal_stopping(&Dist::certain(0), steps, step, |&state| prizes[state].into());
        assert_eq!(best(&walk, &prizes, 0, steps), found);
    }
}

#[test]
fn chains_match_a_long_simulation_of_the_chances() {
    let mut random = Random::new(3);
    for _ in 0..300 {
        let walk = random_walk(&mut random, 0);
        let (mut at, mut cost) = (vec![0.0; walk.len()], 0.0);
        at[0] = 1.0;
        for _ in 0..3000 {
            let before = std::mem::replace(&mut at, vec![0.0; walk.len()]);
            for (from, next) in walk.iter().enumerate() {
                next.iter().for_each(|&to| at[to] += before[from] / next.len() as f64);
                match next.len() {
                    0 => at[from] += before[from],
                    _ => cost += before[from] * (from + 1) as f64,
                }
            }
        }
        let chain: Chain<usize, Fraction> = Chain::new(0, |&state| {
            (!walk[state].is_empty()).then(|| Dist::uniform(walk[state].clone()))
        });
        let mut ended = 0.0;
        for end in (0..walk.len()).filter(|&state| walk[state].is_empty()) {
            let found = chain.absorption().chance(|&state| state == end);
            assert!((found.to_f64() - at[end]).abs() < 1e-9, "{walk:?}");
            ended += at[end];
        }
        match chain.expected_cost(|&state| (state as i64 + 1).into()) {
            Some(found) => assert!((found.to_f64() - cost).abs() < 1e-6, "{walk:?}"),
            None => assert!(ended < 0.9999, "{walk:?}"),
        }
    }
}

#[test]
fn a_very_unlikely_end_is_accurate_in_floats() {
    fn flips_until_200_heads<T: Number>() -> T {
        let step = |&run: &u32| (run < 200).then(|| Dist::either(T::ratio(1, 2), run + 1, 0));
        Chain::new(0, step).expected_steps().unwrap()
    }
    let exact = BigFraction::from(2).power(201) - 2.into();
    assert_eq!(flips_until_200_heads::<BigFraction>(), exact);
    assert!((flips_until_200_heads::<f64>() / exact.to_f64() - 1.0).abs() < 1e-12);
}

#[test]
fn a_long_line_is_solved_sparsely() {
    let step = |&at: &i32| (0 < at && at < 20_000).then(|| Dist::either(0.5, at - 1, at + 1));
    let ruin: Chain<i32> = Chain::new(5000, step);
    assert!((ruin.expected_steps().unwrap() / (5000.0 * 15_000.0) - 1.0).abs() < 1e-9);
    assert!((ruin.absorption().chance(|&at| at == 0) - 0.75).abs() < 1e-9);
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-10 * expected.abs(), "{found} is not {expected}");
}

#[test]
fn ends_too_unlikely_for_a_float_are_still_reached() {
    let run = Chain::new(0, |&run| (run < 1100).then(|| Dist::either(0.5, run + 1, 0)));
    assert_eq!(run.absorption(), &Dist::certain(1100));
    assert_eq!(run.expected_steps(), Some(f64::INFINITY));
    assert_eq!(run.expected_cost(|&run| if run == 1099 { -1.0 } else { 0.0 }), Some(-2.0));

    let single = Chain::new(0, |&run| (run < 200).then(|| Dist::either(0.5f32, run + 1, 0)));
    assert_eq!(single.absorption(), &Dist::certain(200));

    // One end is a step farther than the other, and so half as likely.
    let two = Chain::new(0i32, |&at| match at {
        0 => Some(Dist::either(0.5, -1, 1)),
        _ => (-1501 < at && at < 1500).then(|| Dist::either(0.5, at + at.signum(), 0)),
    });
    assert_near(two.absorption().chance(|&at| at > 0), 2.0 / 3.0);
}

#[test]
fn chains_with_tiny_chances_match_fractions() {
    fn chain<T: Number>(walk: &[Vec<(usize, u64)>]) -> Chain<usize, T> {
        let weight = |&(to, halvings): &(usize, u64)| (to, T::ratio(1, 2).power(halvings));
        Chain::new(0, |&at| walk.get(at).map(|moves| Dist::weighted(moves.iter().map(weight))))
    }
    let mut random = Random::new(4);
    for _ in 0..20 {
        // Each state is unlikely to lead to the next, or to any other. 4 and 5 are ends.
        let moves = |at| {
            let [forward, aside] = [(); 2].map(|_| random.pick(&[1, 30, 70, 600]));
            vec![
                (random.range(0..=at), 0),
                (at + 1, forward),
                (random.range(0..6).min(at + 2), aside),
            ]
        };
        let walk = Vec::from_iter((0..4).map(moves));
        let (float, exact) = (chain::<f64>(&walk), chain::<BigFraction>(&walk));
        for (end, chance) in exact.absorption().iter() {
            let (found, expected) = (float.absorption().chance(|at| at == end), chance.to_f64());
            assert_near(found.max(1e-300), expected.max(1e-300));
        }
        let expected = exact.expected_steps().unwrap().to_f64();
        assert_near(float.expected_steps().unwrap().min(f64::MAX), expected.min(f64::MAX));
    }
}

#[test]
fn tiny_weights_are_scaled_up() {
    let tiny = f64::MIN_POSITIVE / 1024.0;
    assert_eq!(Dist::weighted([(0, tiny), (1, 3.0 * tiny)]), Dist::either(0.25, 0, 1));
}

#[test]
fn the_sum_of_the_weights_need_not_fit() {
    assert_eq!(Dist::weighted([(1, 1e308), (2, 1e308)]), Dist::either(0.5, 1, 2));
    assert_eq!(Dist::weighted([1, 2, 2, 2].map(|x| (x, f64::MAX))), Dist::either(0.25, 1, 2));
    assert_eq!(Dist::weighted([(1, f32::MAX), (2, f32::MAX)]), Dist::either(0.5, 1, 2));
}

#[test]
#[should_panic(expected = "a weight is infinite or NaN")]
fn a_weight_must_be_a_number() {
    Dist::weighted([(1, f64::NAN), (2, 1.0)]);
}
