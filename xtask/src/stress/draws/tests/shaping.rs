//! The extreme inputs that are tried.

use super::*;

/// Every input that `scale` would try, with the name of its shape.
fn extremes_of(generator: Generator, seed: u64, size: u64) -> Vec<(String, Vec<i128>)> {
    let probe = &mut |plan| {
        let (input, tape) = run(generator, seed, 97, &plan);
        Some((format!("{input:?}").len(), tape))
    };
    let lengths = Lengths::find(probe).unwrap();
    let (_, longest) = run(generator, seed, size, &lengths.pins.plan(size, None));
    let mut found = Vec::new();
    for pins in lengths.variants(probe) {
        let (_, tape) = run(generator, seed, size, &pins.plan(size, Some(&longest)));
        let shaping = pins.shaping(&tape, pins.fullness);
        let made = |bend: &Bend| {
            (bend.shape.to_string(), run(generator, seed, size, &shaping.plan(bend)).0)
        };
        found.extend(shaping.all().iter().map(made));
    }
    found
}

fn extremes(generator: Generator, size: u64) -> Vec<(String, Vec<i128>)> {
    extremes_of(generator, 1, size)
}

#[test]
fn a_sorted_list_of_the_full_size_is_tried_however_its_length_is_drawn() {
    fn with_length(source: &mut Source, n: i128) -> Vec<i128> {
        [vec![n], source.list(9, n, 1, 1_000_000_000)].concat()
    }
    let generators: [Generator; 6] = [
        |source, size| {
            let tests = source.number(3, 1, size.min(10_000));
            (0..tests).flat_map(|_| list(source, size / tests)).collect()
        },
        |source, size| {
            let n = [1, 2, size, size / 2, 3][source.number(1, 0, 4) as usize];
            with_length(source, n)
        },
        |source, size| {
            let is_small = source.number(1, 0, 1) == 1;
            let n = if is_small { source.number(2, 1, 10) } else { source.number(3, 1, size) };
            with_length(source, n)
        },
        |source, size| {
            let n = source.number(1, 0, u64::MAX.into()) % size + 1;
            with_length(source, n)
        },
        |source, size| {
            let n = size - source.number(1, 0, size - 1);
            with_length(source, n)
        },
        // A second list comes after the first one's values, and all go through one function.
        |source, size| {
            let first = source.number(1, 1, size);
            (0..first).for_each(|_| _ = source.number(1, 0, 1));
            let n = source.number(1, 1, size);
            [n].into_iter().chain((0..n).map(|_| source.number(1, 1, 1_000_000))).collect()
        },
    ];
    for (number, generator) in generators.into_iter().enumerate() {
        for seed in 1..=4 {
            let is_wanted = |(_, input): &(String, Vec<i128>)| {
                input[0] == 150 && input[1..].is_sorted() && input[1] < input[75]
            };
            assert!(
                extremes_of(generator, seed, 150).iter().any(is_wanted),
                "{number}, seed {seed}"
            );
        }
    }
}

#[test]
fn shapes_keep_the_full_length() {
    let all = extremes(list, 5);
    assert!(all.iter().all(|(_, input)| input.len() == 6));
    let named = |name: &str| &all.iter().find(|(own, _)| own.ends_with(name)).unwrap().1[1..];
    assert_eq!(named("raised lengths and values at their upper bound"), [1_000_000; 5]);
    assert_eq!(named("values equal but for the last"), [1, 1, 1, 1, 1_000_000]);
    assert!(named("values sorted").is_sorted() && !has_repeat(named("values sorted")));
    assert!(named("values sorted in reverse").iter().rev().is_sorted());
    assert!(named("values all equal").windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn a_pattern_is_tried_at_half_its_text() {
    fn matching(source: &mut Source, size: i128, origin_of_m: Origin) -> Vec<i128> {
        let n = source.number(1, 1, size);
        let m = source.number(origin_of_m, 1, n);
        [source.list(3, n, 0, 1), vec![9], source.list(4, m, 0, 1)].concat()
    }
    let name = "one length halved and values equal but for the last";
    let worst = (name.to_owned(), vec![0, 0, 0, 0, 1, 9, 0, 0, 1]);
    assert!(extremes(|source, size| matching(source, size, 2), 5).contains(&worst));
    assert!(extremes(|source, size| matching(source, size, 1), 5).contains(&worst));
}

#[test]
fn a_shape_goes_on_where_it_leads_to_more_draws() {
    let budget: Generator = |source, mut left| {
        let mut input = Vec::new();
        while left > 0 {
            input.extend(list(source, left).first().inspect(|&&n| left -= n));
        }
        input
    };
    assert!(extremes(budget, 300).iter().any(|(_, input)| input == &[1; 300]));
}

#[test]
fn every_query_spans_the_whole_list() {
    let queries: Generator = |source, size| {
        let (n, q) = (source.number(1, 1, size), source.number(2, 1, size));
        let mut query = || {
            let left = source.number(3, 1, n);
            [left, source.number(4, left, n)]
        };
        (0..q).flat_map(|_| query()).collect()
    };
    assert!(extremes(queries, 50).iter().any(|(_, input)| *input == [1, 50].repeat(50)));
}

#[test]
fn a_tree_that_is_split_at_random_becomes_a_path() {
    let depth: Generator = |source, size| {
        let (mut waiting, mut deepest) = (vec![(source.number(1, 1, size), 1)], 0);
        while let Some((nodes, depth)) = waiting.pop() {
            let left = source.number(2, 0, nodes - 1);
            waiting.extend([(left, depth + 1), (nodes - 1 - left, depth + 1)]);
            waiting.retain(|&(nodes, _)| nodes > 0);
            deepest = deepest.max(depth);
        }
        vec![deepest]
    };
    assert!(extremes(depth, 200).iter().any(|(_, input)| input == &[200]));
}

#[test]
fn lengths_are_told_from_values_of_the_same_origin_and_a_redraw_ends() {
    let pairs: Generator = |source, size| {
        let n = source.number(1, 2, size);
        let mut input = vec![n];
        while (input.len() as i128) <= 2 * n {
            let pair = [source.number(1, 1, 9), source.number(1, 1, 9)];
            input.extend(pair.iter().filter(|_| pair[0] != pair[1]));
        }
        input
    };
    let all = extremes(pairs, 40);
    assert!(all.len() > 5 && all.iter().all(|(_, input)| input.len() == 81));
}
