//! The longest path in a tree.
//!
//! ```
//! let tree = algo::graph::Graph::undirected(4, [(0, 1, 5), (1, 2, 1), (1, 3, 2)]);
//! assert_eq!(tree.diameter(), (7, vec![0, 1, 3]));
//! ```

use super::{Graph, RootedTree, Weight};
use crate::wide::wide_sum;
use std::iter::successors;

impl<W: Weight> Graph<W> {
    /// The length and the vertices of a longest path. Weights may be negative, and one vertex alone
    /// is a path. O(n). Panics unless the graph is a tree.
    #[track_caller]
    pub fn diameter(&self) -> (W, Vec<usize>) {
        let RootedTree { parent, order, .. } = RootedTree::new(self, 0);
        // The longest way down from each vertex: its length and its end.
        let mut deepest: Vec<_> = (0..order.len()).map(|vertex| (W::default(), vertex)).collect();
        let (mut length, mut top, mut ends) = (W::default(), 0, [0, 0]);
        for &vertex in order.iter().rev() {
            for &(child, weight) in self[vertex].iter().filter(|edge| edge.0 != parent[vertex]) {
                let down = wide_sum(deepest[child].0, weight).fitted("the diameter");
                let (old, new) = (deepest[vertex], (down, deepest[child].1));
                let through = wide_sum(old.0, new.0).fitted("the diameter");
                if through > length {
                    (length, top, ends) = (through, vertex, [old.1, new.1]);
                }
                if new.0 > old.0 {
                    deepest[vertex] = new;
                }
            }
        }
        let [up, down]: [Vec<_>; 2] =
            ends.map(|end| successors(Some(end), |&at| (at != top).then(|| parent[at])).collect());
        (length, up.into_iter().chain(down.into_iter().rev().skip(1)).collect())
    }
}

#[cfg(test)]
mod tests {
    use crate::{graph::Graph, grid::cells, random::Random};

    #[test]
    fn matches_measuring_every_path() {
        let mut random = Random::new(1);
        for n in (1..15).cycle().take(100) {
            let edges = random.tree(n).into_iter().map(|(a, b)| (a, b, random.range(-3..9)));
            let tree = Graph::undirected(n, edges);
            let weight = |hop: &[usize]| tree[hop[0]].iter().find(|e| e.0 == hop[1]).unwrap().1;
            let path = |(a, b)| tree.bfs([a]).path_to(b).unwrap();
            let measure = |path: Vec<usize>| path.windows(2).map(weight).sum::<i32>();
            let (length, vertices) = tree.diameter();
            assert_eq!(Some(length), cells((n, n)).map(path).map(measure).max());
            assert_eq!(vertices, path((vertices[0], vertices[vertices.len() - 1])));
            assert_eq!(measure(vertices), length);
        }
    }

    #[test]
    #[should_panic(expected = "the diameter does not fit in i32")]
    fn a_length_never_wraps() {
        Graph::undirected(3, [(0, 1, 2_000_000_000), (0, 2, 2_000_000_000)]).diameter();
    }
}
