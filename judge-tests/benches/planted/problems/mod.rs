//! The problems. This folder is compiled into the benchmark, and copied into each workspace, so it
//! uses only `algo` and must suit editions 2021 and 2024.
//!
//! The comment on a problem has its statement, its bug, and why no smaller input fails.

mod graphs;
mod grids;
mod lists;
mod multi_test;
mod queries;
mod strings;
mod trees;

use algo::prelude::*;

const BILLION: i64 = 1_000_000_000;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

pub struct Problem {
    pub name: &'static str,
    pub generate: fn(&mut Io, &mut Random, usize),
    pub brute: fn(&mut Io),
    /// It is right when the flag is off, and has its one bug when the flag is on.
    pub solve: fn(&mut Io, bool),
    /// A failing input with the fewest words, and among those the fewest bytes.
    pub smallest: fn() -> String,
    pub setup: Setup,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Setup {
    Plain,
    /// The generator parses its own arguments, and calls `Random::new`.
    OwnSeed,
    /// The input is a count of tests, and `problem.toml` says so.
    MultiTest,
    /// `stress` gets this as `--size`.
    Size(usize),
}

pub fn all() -> impl Iterator<Item = &'static Problem> {
    let kinds = [
        lists::ALL,
        strings::ALL,
        grids::ALL,
        trees::ALL,
        graphs::ALL,
        queries::ALL,
        multi_test::ALL,
    ];
    kinds.into_iter().flatten()
}

fn read_list(io: &mut Io) -> Vec<i64> {
    let n = io.read();
    io.vec(n)
}

fn print_list(io: &mut Io, values: &[i64]) {
    io.println(values.len());
    io.print_row(values);
}

fn print_edges(io: &mut Io, edges: &[(usize, usize)]) {
    for (a, b) in edges {
        io.print_row([a + 1, b + 1]);
    }
}

fn neighbours(n: usize, edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let mut next = vec![Vec::new(); n];
    for &(a, b) in edges {
        next[a].push(b);
        next[b].push(a);
    }
    next
}

/// By breadth-first search. A vertex that cannot be reached has `None`.
fn distances(next: &[Vec<usize>], start: usize) -> Vec<Option<usize>> {
    let mut distance = vec![None; next.len()];
    let mut queue = std::collections::VecDeque::from([(start, 0)]);
    while let Some((vertex, steps)) = queue.pop_front() {
        if distance[vertex].is_none() {
            distance[vertex] = Some(steps);
            queue.extend(next[vertex].iter().map(|&to| (to, steps + 1)));
        }
    }
    distance
}
