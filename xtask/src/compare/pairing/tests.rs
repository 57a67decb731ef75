use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A line: its word, and its numbers.
type ShapedLine = (u64, Vec<f64>);
type NthLine = fn(usize) -> ShapedLine;

const ONE: Tolerance = Tolerance { absolute: Some(1.0), relative: None };

fn is_fit(got: &ShapedLine, expected: &ShapedLine, tolerance: Tolerance) -> bool {
    let is_close = |(&got, &expected)| tolerance.deviation(got, expected).within;
    (got.0, got.1.len()) == (expected.0, expected.1.len())
        && got.1.iter().zip(&expected.1).all(is_close)
}

fn pair(
    [got, expected]: [&[ShapedLine]; 2],
    tolerance: Tolerance,
    budget: &mut StepBudget,
) -> Result<Vec<(usize, usize)>, Unpaired> {
    let rows = |lines: &[ShapedLine]| {
        let mut rows = Rows::default();
        lines.iter().for_each(|(word, numbers)| rows.push(*word, numbers, 8 * numbers.len()));
        rows
    };
    let fits = &|g: usize, e: usize| is_fit(&got[g], &expected[e], tolerance);
    PairSearch { got: &rows(got), expected: &rows(expected), tolerance, fits }.find_within(budget)
}

/// The size of a largest matching, by trying every set of the answer's lines.
fn most_pairs(got: &[ShapedLine], expected: &[ShapedLine], tolerance: Tolerance) -> u32 {
    let mut is_possible = vec![false; 1 << expected.len()];
    is_possible[0] = true;
    for line in got {
        let fitting = (0..expected.len()).filter(|&e| is_fit(line, &expected[e], tolerance));
        let fitting = Vec::from_iter(fitting.map(|e| 1 << e));
        for set in (0..is_possible.len()).rev() {
            is_possible[set] |= fitting.iter().any(|bit| set & bit != 0 && is_possible[set ^ bit]);
        }
    }
    (0..is_possible.len()).filter(|&set| is_possible[set]).map(usize::count_ones).max().unwrap()
}

/// An answer on a small grid, and an output that is mostly within one step of it.
fn crowded() -> impl Strategy<Value = [Vec<ShapedLine>; 2]> {
    let error = prop_oneof![15 => -1..=1, 1 => -3..=3];
    let line = (0..12, prop::collection::vec((-2..3, error), 3), 0..40);
    (prop::collection::vec(line, 0..10), 0..=3_usize).prop_map(|(lines, columns)| {
        let (mut got, mut expected) = (Vec::new(), Vec::new());
        for (word, numbers, fate) in lines {
            let values =
                |(value, error): &(i32, i32)| (f64::from(value + error), f64::from(*value));
            let (near, exact) = numbers[..columns].iter().map(values).unzip();
            got.extend((fate != 0).then_some((u64::from(word == 0), near)));
            expected.extend((fate != 1).then_some((u64::from(word == 0), exact)));
        }
        got.reverse();
        [got, expected]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(30), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn it_agrees_with_trying_every_pairing(
        [got, expected] in crowded(),
        relative in prop::option::of(prop::sample::select(&[0.5, 1.0, 2.0][..])),
    ) {
        let tolerance = Tolerance { relative, ..ONE };
        let most = most_pairs(&got, &expected, tolerance);
        let without = |lines: &[_], odd: usize| [&lines[..odd], &lines[odd + 1..]].concat();
        match pair([&got, &expected], tolerance, &mut StepBudget { done: 0, limit: STEPS }) {
            Ok(pairs) => {
                prop_assert!(pairs.iter().all(|&(g, e)| is_fit(&got[g], &expected[e], tolerance)));
                let (mut gs, mut es): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
                gs.sort();
                es.sort();
                prop_assert!(gs.into_iter().eq(0..got.len()) && es.into_iter().eq(0..expected.len()));
            }
            Err(Unpaired::Odd { extra, missing }) => {
                prop_assert!(extra.or(missing).is_some());
                if let Some(extra) = extra {
                    prop_assert_eq!(most_pairs(&without(&got, extra), &expected, tolerance), most);
                }
                if let Some(missing) = missing {
                    prop_assert_eq!(most_pairs(&got, &without(&expected, missing), tolerance), most);
                }
            }
            Err(Unpaired::Undecided(_)) => prop_assert!(false, "it gave up"),
        }
    }
}

/// A number from -1 to 1 that looks random.
fn noise(line: usize, column: usize) -> f64 {
    let hash = xxhash_rust::xxh3::xxh3_64(&(line as u64 * 64 + column as u64).to_le_bytes());
    hash as f64 / u64::MAX as f64 * 2.0 - 1.0
}

/// An answer of `count` lines, and an output whose numbers are off by up to `error`.
fn blurred(count: usize, error: f64, line: NthLine) -> [Vec<ShapedLine>; 2] {
    let blur = |index: usize| {
        let (word, numbers) = line(index);
        let errors = (32..).map(|column| error * noise(index, column));
        (word, numbers.iter().zip(errors).map(|(number, error)| number + error).collect())
    };
    [(0..count).rev().map(blur).collect(), (0..count).map(line).collect()]
}

#[test]
fn usual_outputs_take_few_steps_for_each_number() {
    const COUNT: usize = 4000;
    let shapes: [(&str, f64, NthLine); 10] = [
        ("equal", 0.9, |_| (0, vec![5.0])),
        ("nearly equal", 0.4, |i| (0, vec![0.2 * noise(i, 0), 0.2 * noise(i, 1)])),
        ("a chain", 0.9, |i| (0, vec![i as f64 / 100.0])),
        ("a chain after a constant", 0.9, |i| (0, vec![1.0, i as f64 / 100.0])),
        ("apart after a constant", 0.9, |i| (0, vec![1.0, i as f64 * 9.0])),
        ("a grid", 0.9, |i| (0, vec![(i / 63) as f64 * 9.0, (i % 63) as f64 * 9.0])),
        ("a cloud", 0.01, |i| (0, vec![20.0 * noise(i, 0), 20.0 * noise(i, 1)])),
        ("words", 0.9, |i| (i as u64 % 50, vec![0.0, i as f64 / 70.0])),
        ("few kinds", 0.9, |i| (0, vec![(i % 2) as f64 * 3.0, (i % 3) as f64 * 3.0])),
        ("bits", 0.9, |i| (0, (0..12).map(|bit| 9.0 * noise(i, bit).signum()).collect())),
    ];
    for (name, error, line) in shapes {
        let [right, expected] = blurred(COUNT, error, line);
        let mut wrong = right.clone();
        *wrong[7].1.last_mut().unwrap() = -1e6;
        let limit = STEPS_PER_NUMBER * (COUNT * expected[0].1.len()) as u64;
        let judged =
            |got: &[ShapedLine]| pair([got, &expected], ONE, &mut StepBudget { done: 0, limit });
        assert_eq!(judged(&right).map(|pairs| pairs.len()), Ok(COUNT), "{name}");
        assert!(matches!(judged(&wrong), Err(Unpaired::Odd { extra: Some(7), .. })), "{name}");
        let short = judged(&right[1..]);
        assert!(matches!(short, Err(Unpaired::Odd { extra: None, .. })), "{name}: {short:?}");
    }
}

#[test]
fn past_the_limit_nothing_is_claimed() {
    let [got, expected] = blurred(500, 0.9, |i| (0, vec![9.0 * noise(i, 0), 9.0 * noise(i, 1)]));
    let within = |limit| pair([&got, &expected], ONE, &mut StepBudget { done: 0, limit });
    assert_eq!(within(STEPS).map(|pairs| pairs.len()), Ok(500));
    for limit in [0, 1000, 50_000] {
        assert_eq!(within(limit), Err(Unpaired::Undecided(TooMuchWork { limit })));
    }
}
