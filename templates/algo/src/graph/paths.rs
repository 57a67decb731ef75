//! Shortest paths.

use super::{Graph, Weight};
use crate::wide::{holds_sums, wide_sum, Wide};
use crate::{machine::overflow, number::Ordered};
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

    /// Panics unless each vertex to which a path overflowed has a shorter one.
    #[track_caller]
    fn require_reached(&self, overflowed: &[usize]) {
        if overflowed.iter().any(|&vertex| self.distance[vertex].is_none()) {
            overflow::<W>("a distance");
        }
    }
}

fn shorten<W: Weight>(best: &mut Option<W>, length: W) -> bool {
    let shorter = best.map_or(true, |best| length < best);
    if shorter {
        *best = Some(length);
    }
    shorter
}

#[track_caller]
fn fitted<W>(distances: Vec<Option<Wide<W>>>) -> Vec<Option<W>> {
    if distances.iter().flatten().any(|distance| distance.wraps != 0) {
        overflow::<W>("a distance");
    }
    distances.into_iter().map(|distance| distance.and_then(Wide::narrow)).collect()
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
        let mut overflowed = Vec::new();
        while let Some(Reverse((Ordered(length), from))) = heap.pop() {
            if paths.distance[from] < Some(length) {
                continue;
            }
            for &(to, weight) in &self[from] {
                assert!(weight >= W::default(), "a weight is negative: use bellman_ford");
                match wide_sum(length, weight).narrow() {
                    Some(total) if paths.relax(from, to, total) => heap.push(entry(total, to)),
                    Some(_) => {}
                    None => overflowed.push(to),
                }
            }
        }
        paths.require_reached(&overflowed);
        paths
    }

    /// Shortest paths where every weight is zero or one, by a BFS with two ends. O(n + m).
    /// Panics on reaching a negative weight, or two different ones that are not zero.
    #[track_caller]
    pub fn zero_one_bfs(&self, sources: impl IntoIterator<Item = usize>) -> Paths<W> {
        let (zero, mut one) = (W::default(), None);
        let mut paths = Paths::starting_at(self.vertex_count(), sources);
        let mut queue: VecDeque<_> = paths.reached().map(|source| (source, zero)).collect();
        let mut overflowed = Vec::new();
        while let Some((from, length)) = queue.pop_front() {
            if paths.distance[from] < Some(length) {
                continue;
            }
            for &(to, weight) in &self[from] {
                let is_one = weight > zero && weight == *one.get_or_insert(weight);
                assert!(is_one || weight == zero, "a weight is neither 0 nor 1: use dijkstra");
                match wide_sum(length, weight).narrow() {
                    Some(total) if !paths.relax(from, to, total) => {}
                    Some(total) if is_one => queue.push_back((to, total)),
                    Some(total) => queue.push_front((to, total)),
                    None => overflowed.push(to),
                }
            }
        }
        paths.require_reached(&overflowed);
        paths
    }

    /// Shortest paths with any weights; `None` if a negative cycle is in reach. O(nm).
    #[track_caller]
    pub fn bellman_ford(&self, sources: impl IntoIterator<Item = usize>) -> Option<Paths<W>> {
        if self.holds_walks(self.vertex_count() + 1) {
            return self.unchecked_bellman_ford(sources);
        }
        let Paths { distance, previous } = self.widened().unchecked_bellman_ford(sources)?;
        Some(Paths { distance: fitted(distance), previous })
    }

    /// The distance between every two vertices; `None` if there is a negative cycle. O(n³).
    #[track_caller]
    pub fn floyd_warshall(&self) -> Option<Vec<Vec<Option<W>>>> {
        if self.holds_walks(2 * self.vertex_count()) {
            return self.unchecked_floyd_warshall();
        }
        let table = self.widened().unchecked_floyd_warshall()?;
        Some(table.into_iter().map(fitted).collect())
    }

    /// Whether `W` holds the length of any walk of up to `edges` edges.
    fn holds_walks(&self, edges: usize) -> bool {
        let arcs = (0..self.vertex_count()).flat_map(|from| &self[from]);
        holds_sums(arcs.map(|&(_, weight)| weight), edges)
    }

    /// The same arcs, with weights whose sums are slower but never overflow.
    fn widened(&self) -> Graph<Wide<W>> {
        let arcs_from =
            |from: usize| self[from].iter().map(move |&(to, weight)| (from, to, Wide::new(weight)));
        Graph::directed(self.vertex_count(), (0..self.vertex_count()).flat_map(arcs_from))
    }

    fn unchecked_bellman_ford(&self, sources: impl IntoIterator<Item = usize>) -> Option<Paths<W>> {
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

    fn unchecked_floyd_warshall(&self) -> Option<Vec<Vec<Option<W>>>> {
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
