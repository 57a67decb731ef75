//! What failures are shrunk to.

use super::*;

/// What the first few seeds that fail are shrunk to.
fn shrunk(generator: Generator, size: u64, fails: fn(&[i128]) -> bool) -> Vec<Vec<i128>> {
    let plain = (1..500).map(|seed| run(generator, seed, size, &Plan::default()));
    let shrink_one = |(mut input, mut tape): (Vec<i128>, Tape)| {
        let length = |input: &[i128]| (input.len(), format!("{input:?}").len());
        shrink(tape.clone(), &mut |candidates| {
            candidates.iter().enumerate().find_map(|(position, candidate)| {
                let wanted = candidate()?;
                let (other, drawn) = run(generator, wanted.seed, wanted.size, &wanted.plan());
                let order = length(&other).cmp(&length(&input));
                let is_simpler = order.is_lt() || order.is_eq() && drawn.is_simpler_than(&tape);
                (is_simpler && fails(&other)).then(|| {
                    (input, tape) = (other, drawn.clone());
                    (position, drawn)
                })
            })
        });
        input
    };
    let results = Vec::from_iter(plain.filter(|(input, _)| fails(input)).take(4).map(shrink_one));
    assert_eq!(results.len(), 4, "too few seeds fail");
    results
}

#[test]
fn two_equal_values_among_thousands_are_all_that_is_left() {
    let one_by_one: Generator = |source, size| {
        let n = source.number(1, 1, size);
        [n].into_iter().chain((0..n).map(|_| source.number(2, 1, 1_000_000))).collect()
    };
    let through_one_function: Generator = |source, size| {
        let n = source.number(1, 1, size);
        [n].into_iter().chain((0..n).map(|_| source.number(1, 1, 1_000_000))).collect()
    };
    let of_the_full_size: Generator =
        |source, size| [vec![size], source.list(1, size, 1, 1_000_000)].concat();
    let counted_from_0: Generator = |source, size| {
        let n = 1 + source.number(1, 0, size - 1);
        [vec![n], source.list(2, n, 1, 1_000_000)].concat()
    };
    for generator in [list, one_by_one, through_one_function, of_the_full_size, counted_from_0] {
        assert_eq!(shrunk(generator, 2000, |input| has_repeat(&input[1..])), [[2, 1, 1]; 4]);
    }
}

#[test]
fn a_value_is_lowered_to_its_threshold() {
    let is_large = |input: &[i128]| input[1..].iter().any(|&value| value >= 765_432);
    assert_eq!(shrunk(list, 50, is_large), [[1, 765_432]; 4]);
}

#[test]
fn a_sum_is_gathered_in_one_value() {
    let is_large = |input: &[i128]| input[1..].iter().sum::<i128>() > 1_000_000;
    for input in shrunk(list, 50, is_large) {
        assert!(input == [2, 1, 1_000_000] || input == [2, 1_000_000, 1], "{input:?}");
    }
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let grid: Generator = |source, size| {
        let (rows, columns) = (source.number(1, 1, size), source.number(2, 1, size));
        let cells = (0..rows * columns).map(|_| source.number(3, 0, 30));
        [rows, columns].into_iter().chain(cells).collect()
    };
    let has_stack = |input: &[i128]| {
        input[2..].iter().zip(&input[2 + input[1] as usize..]).any(|pair| pair == (&29, &30))
    };
    assert_eq!(shrunk(grid, 20, has_stack), [[2, 1, 29, 30]; 4]);
}

#[test]
fn a_query_keeps_to_its_item() {
    let queries: Generator = |source, size| {
        let (n, q) = (source.number(1, 1, size), source.number(2, 1, size));
        let values = source.list(3, n, 1, 1000);
        [vec![n, q], values, (0..q).map(|_| source.number(4, 1, n)).collect()].concat()
    };
    let asks_for_777 = |input: &[i128]| {
        input[2 + input[0] as usize..].iter().any(|&item| input[1 + item as usize] == 777)
    };
    assert_eq!(shrunk(queries, 200, asks_for_777), [[1, 1, 777, 1]; 4]);
}

#[test]
fn tests_are_deleted_around_the_one_that_fails() {
    let many: Generator = |source, size| {
        let tests = source.number(3, 1, 20);
        [tests].into_iter().chain((0..tests).flat_map(|_| list(source, size))).collect()
    };
    let has_rare_value = |input: &[i128]| input.iter().any(|&value| value > 999_000);
    assert_eq!(shrunk(many, 30, has_rare_value), [[1, 1, 999_001]; 4]);
}

#[test]
fn a_tree_is_contracted_and_keeps_its_weights() {
    let tree: Generator = |source, size| {
        let n = source.number(1, 1, size);
        let ends = source.edges(2, EdgeKind::Tree, n, n - 1);
        ends.chunks(2).flat_map(|edge| [edge[0], edge[1], source.number(3, 1, 100)]).collect()
    };
    let has_heavy_fork = |input: &[i128]| {
        let heavy = input.chunks(3).filter(|edge| edge[2] > 90);
        has_repeat(&Vec::from_iter(heavy.flat_map(|edge| [edge[0], edge[1]])))
    };
    for input in shrunk(tree, 100, has_heavy_fork) {
        assert_eq!((input.len(), input[2], input[5]), (6, 91, 91), "{input:?}");
    }
}

#[test]
fn a_graph_is_shrunk_to_a_triangle() {
    let graph: Generator = |source, size| {
        let n = source.number(1, 2, size.max(2));
        let m = source.number(2, n - 1, (n * (n - 1) / 2).min(n + 2));
        [vec![n, m], source.edges(3, EdgeKind::Connected, n, m)].concat()
    };
    for input in shrunk(graph, 40, |input| input[1] >= input[0]) {
        assert_eq!(input[..2], [3, 3]);
    }
}
