//! Problems on graphs. An input starts with the counts of vertices and edges.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use algo::prelude::*;

use super::{BILLION, Problem, Setup, distances, neighbours, print_edges};

const FAR: i64 = BILLION * BILLION;

pub const ALL: &[Problem] = &[
    // The distances from vertex 1 in a simple graph. Dijkstra settles a vertex when it is first
    // seen. That takes two ways to it, so a triangle.
    Problem {
        name: "early-dijkstra",
        generate: |io, random, size| {
            let n = random.range(2..=size.max(2));
            let m = random.range(n - 1..=most_edges(n));
            io.print_row([n, m]);
            for (a, b) in random.connected_graph(n, m) {
                io.print_row([a + 1, b + 1, random.range(1..=1_000_000_000)]);
            }
        },
        brute: |io| {
            let (n, m) = io.read();
            let edges = io.weighted_edges(m);
            let both = Vec::from_iter(edges.iter().flat_map(|&(a, b, w)| [(a, b, w), (b, a, w)]));
            io.print_row(bellman_ford(n, &both));
        },
        solve: |io, bug| {
            let (n, m) = io.read();
            let mut next = vec![Vec::new(); n];
            for (a, b, weight) in io.weighted_edges::<i64>(m) {
                next[a].push((b, weight));
                next[b].push((a, weight));
            }
            let (mut best, mut heap) = (vec![FAR; n], BinaryHeap::from([(Reverse(0), 0)]));
            best[0] = 0;
            while let Some((Reverse(here), v)) = heap.pop() {
                for &(to, weight) in &next[v] {
                    if if bug { best[to] == FAR } else { here + weight < best[to] } {
                        best[to] = here + weight;
                        heap.push((Reverse(best[to]), to));
                    }
                }
            }
            io.print_row(best);
        },
        smallest: || "3 3\n1 2 1\n2 3 1\n1 3 3\n".into(),
        setup: Setup::Plain,
    },
    // Whether a simple graph is bipartite. Only vertex 1's component is looked at, and an odd cycle
    // elsewhere has three edges.
    Problem {
        name: "one-component",
        generate: |io, random, size| {
            let n = random.range(1..=size.min(10));
            let m = random.range(0..=most_edges(n));
            io.print_row([n, m]);
            print_edges(io, &random.graph(n, m));
        },
        brute: |io| {
            let (n, edges) = read_graph(io);
            let splits = |side: u32| edges.iter().all(|(a, b)| (side >> a ^ side >> b) & 1 == 1);
            io.yes_no((0..1 << n).any(splits));
        },
        solve: |io, bug| {
            let (n, edges) = read_graph(io);
            let next = neighbours(n, &edges);
            let mut searches = (0..if bug { 1 } else { n }).map(|start| distances(&next, start));
            io.yes_no(
                searches.all(|to| edges.iter().all(|&(a, b)| to[a].is_none() || to[a] != to[b])),
            );
        },
        smallest: || "4 3\n2 3\n3 4\n2 4\n".into(),
        setup: Setup::Plain,
    },
    // The longest path of a DAG, with the vertices taken in the order of their numbers. A path of
    // one edge is always found.
    Problem {
        name: "unsorted-dag",
        generate: |io, random, size| {
            let n = random.range(1..=size);
            let m = random.range(0..=most_edges(n));
            io.print_row([n, m]);
            print_edges(io, &random.dag(n, m));
        },
        brute: |io| {
            let (n, edges) = read_graph(io);
            let (mut ends, mut length) = (HashSet::<usize>::from_iter(0..n), -1);
            while !ends.is_empty() {
                ends = edges.iter().filter(|it| ends.contains(&it.0)).map(|it| it.1).collect();
                length += 1;
            }
            io.println(length);
        },
        solve: |io, bug| {
            let (n, mut edges) = read_graph(io);
            edges.sort();
            let mut longest = vec![0; n];
            for _ in 0..if bug { 1 } else { n } {
                edges.iter().for_each(|&(a, b)| longest[b] = longest[b].max(longest[a] + 1));
            }
            io.println(longest.iter().max().unwrap());
        },
        smallest: || "3 2\n3 2\n2 1\n".into(),
        setup: Setup::Plain,
    },
    // Whether a directed graph with no loop or repeated edge has a cycle. Any vertex that a search
    // meets twice counts as one. Two ways to a vertex take three edges.
    Problem {
        name: "false-cycle",
        generate: |io, random, size| {
            let n = random.range(2..=size.max(2));
            let m = random.range(1..=n);
            let mut edges = Vec::new();
            while edges.len() < m {
                let edge = (random.range(0..n), random.range(0..n));
                if edge.0 != edge.1 && !edges.contains(&edge) {
                    edges.push(edge);
                }
            }
            io.print_row([n, m]);
            print_edges(io, &edges);
        },
        brute: |io| {
            let (n, mut edges) = read_graph(io);
            for _ in 0..n {
                let entered = Vec::from_iter(edges.iter().map(|it| it.1));
                edges.retain(|it| entered.contains(&it.0));
            }
            io.yes_no(!edges.is_empty());
        },
        solve: |io, bug| {
            let (n, edges) = read_graph(io);
            io.yes_no((0..n).any(|start| {
                let (mut seen, mut stack) = (HashSet::new(), vec![start]);
                while let Some(v) = stack.pop() {
                    if seen.insert(v) {
                        stack.extend(edges.iter().filter(|it| it.0 == v).map(|it| it.1));
                    } else if bug || v == start {
                        return true;
                    }
                }
                false
            }));
        },
        smallest: || "3 3\n1 2\n2 3\n1 3\n".into(),
        setup: Setup::OwnSeed,
    },
    // The distances from vertex 1 in a directed graph. In the matrix an edge overwrites a parallel
    // one, which takes two edges.
    Problem {
        name: "parallel-edges",
        generate: |io, random, size| {
            let (n, m) = (random.range(2..=size.clamp(2, 30)), random.range(1..=size));
            io.print_row([n, m]);
            for _ in 0..m {
                let ends = random.distinct(2, 1..=n);
                io.print_row([ends[0], ends[1], random.range(1..=100_000)]);
            }
        },
        brute: |io| {
            let (n, m) = io.read();
            let edges = io.weighted_edges(m);
            io.print_row(bellman_ford(n, &edges));
        },
        solve: |io, bug| {
            let (n, m) = io.read();
            let mut cost = vec![vec![FAR; n]; n];
            cost[0][0] = 0;
            for (a, b, weight) in io.weighted_edges::<i64>(m) {
                cost[a][b] = if bug { weight } else { weight.min(cost[a][b]) };
            }
            for via in 0..n {
                for (a, b) in (0..n * n).map(|pair| (pair / n, pair % n)) {
                    cost[a][b] = cost[a][b].min(cost[a][via] + cost[via][b]);
                }
            }
            io.print_row(&cost[0]);
        },
        smallest: || "2 2\n1 2 1\n1 2 2\n".into(),
        setup: Setup::Plain,
    },
];

/// Of a sparse simple graph.
fn most_edges(n: usize) -> usize {
    (n * (n - 1) / 2).min(2 * n)
}

fn read_graph(io: &mut Io) -> (usize, Vec<(usize, usize)>) {
    let (n, m) = io.read();
    (n, io.edges(m))
}

fn bellman_ford(n: usize, edges: &[(usize, usize, i64)]) -> Vec<i64> {
    let mut best = vec![FAR; n];
    best[0] = 0;
    for &(a, b, weight) in (0..n).flat_map(|_| edges) {
        best[b] = best[b].min(best[a] + weight);
    }
    best
}
