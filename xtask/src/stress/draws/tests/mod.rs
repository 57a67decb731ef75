//! The shrinker and the shapes, against generators that draw from a model of `algo`'s tape.

mod shaping;
mod shrinking;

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

fn has_repeat(values: &[i128]) -> bool {
    rustc_hash::FxHashSet::from_iter(values).len() < values.len()
}

fn list(source: &mut Source, size: i128) -> Vec<i128> {
    let n = source.number(1, 1, size);
    [vec![n], source.list(2, n, 1, 1_000_000)].concat()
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

#[test]
fn a_record_is_read_up_to_its_first_bad_line() {
    let read = |record: &str| Tape::read(1, 1, record).map(|tape| tape.draws.len());
    assert_eq!(read("7 number 1 5 3\n8 tree 0 1 1 0\n9 list 1 9 4 4"), Some(2));
    for bad in ["", "7 number 1 5 6\n", "7 number 1 5\n", "7 cube 1 5 3\n", "7 tree 0 1 1\n"] {
        assert_eq!(read(bad), None, "{bad}");
    }
}
