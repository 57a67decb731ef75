//! Topological order and spanning trees.

use super::{Graph, Weight};
use crate::number::Ordered;
use std::{cmp::Reverse, collections::BinaryHeap, mem::replace};

impl<W: Weight> Graph<W> {
    /// The lexicographically first order in which every edge goes forwards; `None` if there is a
    /// cycle. O(n log n + m).
    pub fn topological_order(&self) -> Option<Vec<usize>> {
        let mut waiting = vec![0; self.vertex_count()];
        for to in (0..waiting.len()).flat_map(|from| self.neighbors(from)) {
            waiting[to] += 1;
        }
        let free = (0..waiting.len()).filter(|&vertex| waiting[vertex] == 0);
        let mut ready: BinaryHeap<_> = free.map(Reverse).collect();
        let mut order = Vec::new();
        while let Some(Reverse(from)) = ready.pop() {
            order.push(from);
            for to in self.neighbors(from) {
                waiting[to] -= 1;
                if waiting[to] == 0 {
                    ready.push(Reverse(to));
                }
            }
        }
        (order.len() == waiting.len()).then_some(order)
    }

    /// The edges of a minimum spanning tree; `None` if the graph is not connected. O(n + m log m).
    /// Panics if it is directed.
    #[track_caller]
    pub fn spanning_tree(&self) -> Option<Vec<(usize, usize, W)>> {
        let forest = self.spanning_forest();
        (forest.len() + 1 >= self.vertex_count()).then_some(forest)
    }

    /// The edges of a minimum spanning tree of each component, by Prim's algorithm. O(n + m log m).
    /// Panics if the graph is directed.
    #[track_caller]
    pub fn spanning_forest(&self) -> Vec<(usize, usize, W)> {
        assert!(!self.is_directed, "a spanning tree needs an undirected graph");
        let mut joined = vec![false; self.vertex_count()];
        let (mut forest, mut heap) = (Vec::new(), BinaryHeap::new());
        for root in 0..joined.len() {
            heap.push(Reverse((Ordered(W::default()), root, root)));
            while let Some(Reverse((Ordered(weight), from, vertex))) = heap.pop() {
                if replace(&mut joined[vertex], true) {
                    continue;
                }
                if vertex != root {
                    forest.push((from, vertex, weight));
                }
                let leaving = self[vertex].iter().filter(|edge| !joined[edge.0]);
                heap.extend(leaving.map(|&(to, weight)| Reverse((Ordered(weight), vertex, to))));
            }
        }
        forest
    }
}
