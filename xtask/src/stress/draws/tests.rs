//! The shrinker and the shapes, against generators that draw from a model of `algo`'s tape.

use std::collections::VecDeque;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::edges::{DrawnGraph, EdgeKind, EdgeShape};
use super::tape::{Draw, DrawKind, Origin};
use super::*;

/// Plays a plan back by the rules that `algo` has, and records.
struct Source {
    rng: Rng,
    planned: FxHashMap<Origin, VecDeque<Vec<i128>>>,
    /// Some lines are for one stretch.
    has_pins: bool,
    draws: Vec<Draw>,
}

impl Source {
    fn draw(
        &mut self,
        origin: Origin,
        kind: DrawKind,
        low: i128,
        high: i128,
        drawn: Vec<i128>,
    ) -> Vec<i128> {
        let (mut values, origin) = (drawn, origin << 32);
        let own =
            Vec::from_iter(self.draws.iter().filter(|it| it.origin == origin && self.has_pins));
        let ranges = Vec::from_iter(own.iter().map(|it| (it.low, it.high)).chain([(low, high)]));
        let of_stretch = origin + ranges.chunk_by(|a, b| a == b).count() as u64;
        let address = if self.planned.contains_key(&of_stretch) { of_stretch } else { origin };
        let queue = self.planned.entry(address).or_default();
        if let Some(line) = queue.front_mut() {
            let (made_for, planned) = (line[1], &line[2..]);
            let fitted = planned.iter().cycle().take(values.len()).map(|&it| it.clamp(low, high));
            let is_possible = match kind {
                DrawKind::Edges(_) => (made_for, planned.len()) == (high, values.len()),
                _ => !planned.is_empty(),
            };
            if is_possible {
                values = fitted.collect();
            }
            line[0] -= 1;
            queue.pop_front_if(|line| line[0] == 0);
        }
        self.draws.push(Draw { origin, kind, low, high, values: values.clone() });
        values
    }

    fn number(&mut self, origin: Origin, low: i128, high: i128) -> i128 {
        let drawn = vec![self.rng.i128(low..=high)];
        self.draw(origin, DrawKind::Number, low, high, drawn)[0]
    }

    fn list(&mut self, origin: Origin, len: i128, low: i128, high: i128) -> Vec<i128> {
        let drawn = (0..len).map(|_| self.rng.i128(low..=high)).collect();
        self.draw(origin, DrawKind::List, low, high, drawn)
    }

    fn edges(&mut self, origin: Origin, kind: EdgeKind, vertices: i128, count: i128) -> Vec<i128> {
        let mut draw =
            Draw { origin, kind: DrawKind::Edges(kind), low: 0, high: 0, values: Vec::new() };
        random_graph(&mut self.rng, kind, vertices as usize, count as usize)
            .write_to(&mut draw)
            .unwrap();
        draw.values = self.draw(origin, draw.kind, 0, vertices - 1, draw.values);
        assert!(DrawnGraph::of(kind, &draw).is_of_its_kind(), "{draw:?}");
        draw.values
    }
}

fn random_graph(rng: &mut Rng, kind: EdgeKind, vertices: usize, count: usize) -> DrawnGraph {
    let spans = matches!(kind, EdgeKind::Tree | EdgeKind::Connected);
    let mut edges = Vec::from_iter((1..vertices).filter(|_| spans).map(|it| (rng.usize(..it), it)));
    while edges.len() < count {
        let (a, b) = (rng.usize(..vertices), rng.usize(..vertices));
        if a < b && !edges.contains(&(a, b)) {
            edges.push((a, b));
        }
    }
    let mut label = Vec::from_iter(0..vertices);
    rng.shuffle(&mut label);
    rng.shuffle(&mut edges);
    DrawnGraph { kind, vertices, edges: edges.iter().map(|&(a, b)| (label[a], label[b])).collect() }
}

/// Gives the numbers of an input for a size.
type Generator = fn(&mut Source, i128) -> Vec<i128>;

fn run(generator: Generator, seed: u64, size: u64, plan: &Plan) -> (Vec<i128>, Tape) {
    let mut source = Source {
        rng: Rng::with_seed(seed),
        planned: FxHashMap::default(),
        has_pins: false,
        draws: Vec::new(),
    };
    for line in plan.text().lines() {
        let numbers = Vec::from_iter(line.split(' ').map(|word| word.parse::<i128>().unwrap()));
        source.planned.entry(numbers[0] as Origin).or_default().push_back(numbers[1..].to_vec());
    }
    source.has_pins = source.planned.keys().any(|address| address.trailing_zeros() < 32);
    (generator(&mut source, size as i128), Tape { seed, size, draws: source.draws })
}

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

fn has_repeat(values: &[i128]) -> bool {
    rustc_hash::FxHashSet::from_iter(values).len() < values.len()
}

fn list(source: &mut Source, size: i128) -> Vec<i128> {
    let n = source.number(1, 1, size);
    [vec![n], source.list(2, n, 1, 1_000_000)].concat()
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

#[test]
fn a_shaped_graph_is_of_its_kind_and_has_as_many_edges() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let vertices = rng.usize(1..9);
        let most = vertices * (vertices - 1) / 2;
        let counts =
            [vertices - 1, rng.usize(vertices - 1..=most), rng.usize(..=most), rng.usize(..=most)];
        let kinds = [EdgeKind::Tree, EdgeKind::Connected, EdgeKind::Graph, EdgeKind::Dag];
        for (kind, count) in kinds.into_iter().zip(counts) {
            let graph = random_graph(rng, kind, vertices, count);
            for shaped in EdgeShape::ALL.map(|shape| graph.shaped(shape)) {
                assert!(shaped.is_of_its_kind() && shaped.edges.len() == count, "{shaped:?}");
            }
        }
    }
}

#[test]
fn what_is_not_of_its_kind_is_known() {
    let is = |kind, edges: &[_]| {
        DrawnGraph { kind, vertices: 3, edges: edges.to_vec() }.is_of_its_kind()
    };
    let cycle = [(0, 1), (1, 2), (2, 0)];
    assert!(
        is(EdgeKind::Connected, &cycle)
            && !is(EdgeKind::Tree, &cycle)
            && !is(EdgeKind::Dag, &cycle)
    );
    assert!(is(EdgeKind::Graph, &[(0, 1)]) && !is(EdgeKind::Connected, &[(0, 1)]));
    for edges in [[(0, 1), (1, 0)], [(0, 1), (2, 2)], [(0, 1), (1, 3)]] {
        assert!(!is(EdgeKind::Graph, &edges), "{edges:?}");
    }
}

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

#[test]
fn a_record_is_read_up_to_its_first_bad_line() {
    let read = |record: &str| Tape::read(1, 1, record).map(|tape| tape.draws.len());
    assert_eq!(read("7 number 1 5 3\n8 tree 0 1 1 0\n9 list 1 9 4 4"), Some(2));
    for bad in ["", "7 number 1 5 6\n", "7 number 1 5\n", "7 cube 1 5 3\n", "7 tree 0 1 1\n"] {
        assert_eq!(read(bad), None, "{bad}");
    }
}
