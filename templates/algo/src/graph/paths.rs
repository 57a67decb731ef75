//! Shortest paths.

use super::{Graph, Weight};
use crate::number::Ordered;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// Shortest paths from the nearest of some sources.
#[derive(Clone, Debug)]
pub struct Paths<W> {
    /// The length of the path to each vertex; `None` if there is none.
    pub distance: Vec<Option<W>>,
    /// The vertex before each on its path; `None` at the start of a path and where there is none.
    pub previous: Vec<Option<usize>>,
}

impl<W: Weight> Paths<W> {
    /// The vertices of a shortest path from a source to `target`, both included. O(its length).
    pub fn path_to(&self, target: usize) -> Option<Vec<usize>> {
        self.distance[target]?;
        let mut path: Vec<_> =
            std::iter::successors(Some(target), |&at| self.previous[at]).collect();
        path.reverse();
        Some(path)
    }

    fn starting_at(vertices: usize, sources: impl IntoIterator<Item = usize>) -> Self {
        let mut distance = vec![None; vertices];
        for source in sources {
            distance[source] = Some(W::default());
        }
        Self { distance, previous: vec![None; vertices] }
    }

    fn reached(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.distance.len()).filter(|&vertex| self.distance[vertex].is_some())
    }

    /// Takes the edge if that is shorter, and says whether it was.
    fn relax(&mut self, from: usize, to: usize, length: W) -> bool {
        let shorter = shorten(&mut self.distance[to], length);
        if shorter {
            self.previous[to] = Some(from);
        }
        shorter
    }
}

fn shorten<W: Weight>(best: &mut Option<W>, length: W) -> bool {
    let shorter = best.map_or(true, |best| length < best);
    if shorter {
        *best = Some(length);
    }
    shorter
}

impl<W: Weight> Graph<W> {
    /// Paths with the fewest edges, whatever their weights. O(n + m).
    pub fn bfs(&self, sources: impl IntoIterator<Item = usize>) -> Paths<usize> {
        let mut paths = Paths::starting_at(self.vertex_count(), sources);
        let mut queue: VecDeque<_> = paths.reached().map(|source| (source, 0)).collect();
        while let Some((from, length)) = queue.pop_front() {
            for to in self.neighbors(from) {
                if paths.relax(from, to, length + 1) {
                    queue.push_back((to, length + 1));
                }
            }
        }
        paths
    }

    /// Shortest paths. O(n + m log m). Panics on reaching a negative weight.
    #[track_caller]
    pub fn dijkstra(&self, sources: impl IntoIterator<Item = usize>) -> Paths<W> {
        let mut paths = Paths::starting_at(self.vertex_count(), sources);
        let entry = |length, vertex| Reverse((Ordered(length), vertex));
        let mut heap: BinaryHeap<_> = paths.reached().map(|at| entry(W::default(), at)).collect();
        while let Some(Reverse((Ordered(length), from))) = heap.pop() {
            if paths.distance[from] < Some(length) {
                continue;
            }
            for &(to, weight) in &self[from] {
                assert!(weight >= W::default(), "a weight is negative: use bellman_ford");
                if paths.relax(from, to, length + weight) {
                    heap.push(entry(length + weight, to));
                }
            }
        }
        paths
    }

    /// Shortest paths where every weight is zero or one, by a BFS with two ends. O(n + m).
    /// Panics on reaching a negative weight, or two different ones that are not zero.
    #[track_caller]
    pub fn zero_one_bfs(&self, sources: impl IntoIterator<Item = usize>) -> Paths<W> {
        let (zero, mut one) = (W::default(), None);
        let mut paths = Paths::starting_at(self.vertex_count(), sources);
        let mut queue: VecDeque<_> = paths.reached().map(|source| (source, zero)).collect();
        while let Some((from, length)) = queue.pop_front() {
            if paths.distance[from] < Some(length) {
                continue;
            }
            for &(to, weight) in &self[from] {
                let is_one = weight > zero && weight == *one.get_or_insert(weight);
                assert!(is_one || weight == zero, "a weight is neither 0 nor 1: use dijkstra");
                if !paths.relax(from, to, length + weight) {
                    continue;
                }
                if is_one {
                    queue.push_back((to, length + weight));
                } else {
                    queue.push_front((to, length));
                }
            }
        }
        paths
    }

    /// Shortest paths with any weights; `None` if a negative cycle is in reach. O(nm).
    /// `W` must hold n times the largest weight.
    pub fn bellman_ford(&self, sources: impl IntoIterator<Item = usize>) -> Option<Paths<W>> {
        let mut paths = Paths::starting_at(self.vertex_count(), sources);
        for _ in 0..=self.vertex_count() {
            // One edge more each round: in place, a negative cycle would sink m times as fast.
            let before = paths.distance.clone();
            for (from, length) in before.iter().enumerate() {
                let Some(length) = *length else { continue };
                for &(to, weight) in &self[from] {
                    paths.relax(from, to, length + weight);
                }
            }
            if paths.distance == before {
                return Some(paths);
            }
        }
        None
    }

    /// The distance between every two vertices; `None` if there is a negative cycle. O(n³).
    pub fn floyd_warshall(&self) -> Option<Vec<Vec<Option<W>>>> {
        let mut table = vec![vec![None; self.vertex_count()]; self.vertex_count()];
        for (from, row) in table.iter_mut().enumerate() {
            row[from] = Some(W::default());
            for &(to, weight) in &self[from] {
                shorten(&mut row[to], weight);
            }
        }
        for via in 0..table.len() {
            let onward = table[via].clone();
            // Every negative cycle shows here at its last vertex, before sums can run away.
            if onward[via] < Some(W::default()) {
                return None;
            }
            for row in &mut table {
                let Some(first) = row[via] else { continue };
                for (best, &second) in row.iter_mut().zip(&onward) {
                    if let Some(second) = second {
                        shorten(best, first + second);
                    }
                }
            }
        }
        Some(table)
    }
}
